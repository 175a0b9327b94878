import fs from 'node:fs';
import path from 'node:path';
import { defu } from 'defu';
import { decodeText, LARGEST_FILE } from '../../files/read/bytes.ts';
import { FileError } from '../../files/read/file-error.ts';
import { isRecording, openFile } from '../../files/read/open-file.ts';
import { exportAll } from '../../files/write/export-capture.ts';
import { type Replay, replaysOf, repliesOf } from '../../files/write/replay.ts';
import { LONGEST_TEXT, normalize } from '../../normalizer/normalize.ts';
import { parseInput } from '../../normalizer/parse-input.ts';
import { writtenCallIn } from '../../normalizer/written-call.ts';
import { documentIdOf } from '../../openclaw/routes.ts';
import { DISPLAY_TOOLS, toolPolicy } from '../../openclaw/tools.ts';
import type { Scene } from '../../playwright/stage.ts';
import { quote } from '../../problems/problem.ts';
import { isFolder } from '../check/paths.ts';
import { type Output, refuse } from '../output.ts';
import { readInput } from '../read-input.ts';
import { readConfig } from './config.ts';
import { type VerdictOptions, verdict } from '../verdict.ts';
import { withStage } from '../with-stage.ts';

export interface PlayOptions extends VerdictOptions {
  workspace?: string;
  config?: string;
  channel?: string;
  release?: string;
  headed: boolean;
  trustConfig: boolean;
  /** The tools that the model may call besides those that show output. */
  allowedTools: string[];
}

const MOST_TURNS = 100;

/** A workspace in a state folder has the canvas documents beside it. */
function documentsBeside(workspace: string | undefined, ids: string[]): Record<string, string> {
  const files = workspace ? ids.map((id) => [id, path.join(workspace, '../canvas/documents', id, 'index.html')] as const) : [];
  return Object.fromEntries(
    files.filter(([, file]) => fs.existsSync(file)).map(([id, file]) => [id, fs.readFileSync(file, 'utf8')]),
  );
}

function sceneOfReply(text: string, { workspace, channel, allowedTools }: PlayOptions): { scenes: Scene[]; notes: string[] } {
  if (!text.trim()) throw new FileError('It is empty.');
  if (text.length > LONGEST_TEXT) throw new FileError('It is larger than the limit of 2 MB for one reply.');
  if (parseInput(text).inputs[0]?.input !== text) throw new FileError('It is JSON, but no recording. run takes a reply as text.');
  const ids = normalize(text).canvases.flatMap(({ preview }) => documentIdOf(preview?.url ?? '')?.match(/^\w[\w.-]*$/) ?? []);
  const tool = writtenCallIn(text);
  const isWithheld = tool !== undefined && ![...DISPLAY_TOOLS, ...allowedTools].includes(tool);
  return {
    scenes: [{ replies: [text], documents: documentsBeside(workspace, ids), onTelegram: channel !== undefined }],
    notes: isWithheld ? [`The model was not allowed to call ${quote(tool)}. To let it, add --allow-tool ${tool}.`] : [],
  };
}

function replayed(replays: Replay[], { workspace, channel }: PlayOptions): { scenes: Scene[]; notes: string[] } {
  if (!replays.length) throw new FileError('It has no turn to play.');
  if (replays.length > MOST_TURNS)
    throw new FileError(`It has ${replays.length} turns, and run plays up to ${MOST_TURNS}. Export fewer.`);
  const notes: string[] = [];
  const scenes = replays.map((replay, index) => {
    const documents = { ...documentsBeside(workspace, replay.lackedDocuments), ...replay.documents };
    const lacked = replay.lackedDocuments
      .filter((id) => !Object.hasOwn(documents, id))
      .map((id) => `The file does not hold the document ${quote(id)}.`);
    notes.push(...[...replay.leftOut, ...lacked].map((note) => `Turn ${index + 1}: ${note}`));
    return { replies: repliesOf(replay), documents, onTelegram: replay.onTelegram || channel !== undefined };
  });
  return { scenes, notes: [...notes, 'The prompts are left out, and the page could load nothing but what the gateway serves.'] };
}

/** `rich-output run`. */
export async function play(file: string, options: PlayOptions): Promise<Output> {
  const { workspace, channel, release, headed, allowedTools } = options;
  if (channel !== undefined && channel !== 'telegram')
    return refuse(`run has a stand-in only for telegram, not for “${channel}”.`);
  if (workspace !== undefined && !isFolder(workspace)) return refuse(`--workspace takes a folder, and “${workspace}” is none.`);
  const own = options.config === undefined ? { config: {}, notes: [] } : await readConfig(options.config, options.trustConfig);
  const bytes = await readInput(file, LARGEST_FILE);
  const isReplay = isRecording(bytes);
  const { scenes, notes } = isReplay
    ? replayed(replaysOf(exportAll(openFile(bytes)), allowedTools), options)
    : sceneOfReply(decodeText(bytes), options);
  const config = defu(toolPolicy([...DISPLAY_TOOLS, ...allowedTools]), own.config);
  return withStage('run', async (stage) => {
    const telegram = scenes.some(({ onTelegram }) => onTelegram);
    const { page, log, play: playScene } = await stage.open({ workspace, config, release, headed, telegram, offline: isReplay });
    const prompts: string[] = [];
    for (const scene of scenes) {
      stage.progress(`Playing turn ${prompts.length + 1} of ${scenes.length}…`);
      prompts.push((await playScene(scene)).prompt);
    }
    const whole = await log.report();
    const report = { ...whole, turns: whole.turns.filter(({ prompt }) => prompts.includes(prompt)) };
    if (headed) {
      stage.progress('Close the browser to get the report.');
      await page.waitForEvent('close', { timeout: 0 });
    }
    const lacksFiles =
      !workspace && report.turns.some(({ problems }) => problems.some(({ code }) => code === 'delivery/file-not-found'));
    const hint = lacksFiles ? ['The workspace was empty. Give yours with --workspace.'] : [];
    return verdict({ ...report, notes: [...report.notes, ...own.notes, ...notes, ...hint] }, options);
  });
}
