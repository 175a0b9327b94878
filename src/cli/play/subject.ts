import fs from 'node:fs';
import path from 'node:path';
import { type ParseError, parseTree } from 'jsonc-parser';
import * as z from 'zod/mini';
import { decodeText, LARGEST_FILE } from '../../files/read/bytes.ts';
import { FileError } from '../../files/read/file-error.ts';
import { isRecording, openFile } from '../../files/read/open-file.ts';
import { exportAll } from '../../files/write/export-capture.ts';
import type { Replay } from '../../files/write/replay.ts';
import { replaysOf, repliesOf } from '../../files/write/replay.ts';
import { parseJson } from '../../general/fields.ts';
import { LONGEST_TEXT, normalize } from '../../normalizer/normalize.ts';
import { parseInput } from '../../normalizer/parse-input.ts';
import { writtenCallIn } from '../../normalizer/written-call.ts';
import { releaseFor } from '../../openclaw/releases.ts';
import { documentIdOf } from '../../openclaw/routes.ts';
import { DISPLAY_TOOLS } from '../../openclaw/tools.ts';
import { ownOpenClaw, pinnedRelease } from '../../playwright/gateway/installed.ts';
import type { ScriptedCall } from '../../playwright/gateway/script.ts';
import type { Scene } from '../../playwright/open-stage.ts';
import { quote } from '../../problems/problem.ts';
import { readInput } from '../read-input.ts';
import type { AppCommand, PlayOptions } from './options.ts';
/** What the user has given to play. */
export interface Subject {
  kind: 'reply' | 'replies' | 'recording' | 'widget' | 'app';
  scenes: Scene[];
  notes: string[];
  /** The file's text, in which findings are located. */
  text?: string;
}

const MOST_TURNS = 100;
const TAKES =
  'It takes a reply as text (.txt or .md), an HTML file, a JSON list of replies, a capture, or --tool NAME -- COMMAND.';
const REPLY_FILE = /^(?:|\.txt|\.text|\.md|\.markdown|\.reply)$/;
const WIDGET_FILE = /^\.(?:html?|svg)$/;
/** The name of the user's MCP server in the gateway's settings. */
export const SERVER = 'app';

const replyList = z.array(
  z.union([
    z.string(),
    z.strictObject({
      text: z.optional(z.string()),
      thinking: z.optional(z.string()),
      error: z.optional(z.string()),
      tools: z.optional(z.array(z.strictObject({ name: z.string(), args: z._default(z.unknown(), {}) }))),
    }),
  ]),
);

/** A workspace in a state folder has the canvas documents beside it. */
export const documentFile = (workspace: string, id: string): string =>
  path.join(workspace, '../canvas/documents', id, 'index.html');

function documentsBeside(workspace: string | undefined, ids: string[]): Record<string, string> {
  const files = workspace ? ids.map((id) => [id, documentFile(workspace, id)] as const) : [];
  return Object.fromEntries(
    files.filter(([, file]) => fs.existsSync(file)).map(([id, file]) => [id, fs.readFileSync(file, 'utf8')]),
  );
}

function ofReplies(
  replies: (string | ScriptedCall)[],
  { workspace, channel, allowedTools }: PlayOptions,
): Pick<Subject, 'scenes' | 'notes'> {
  const texts = replies.map((reply) => (typeof reply === 'string' ? reply : (reply.text ?? '')));
  const ids = texts.flatMap((text) =>
    normalize(text).canvases.flatMap(({ preview }) => documentIdOf(preview?.url ?? '')?.match(/^\w[\w.-]*$/) ?? []),
  );
  const called = replies.flatMap((reply) =>
    typeof reply === 'string' ? (writtenCallIn(reply) ?? []) : (reply.tools ?? []).map(({ name }) => name),
  );
  const withheld = new Set(called.filter((tool) => ![...DISPLAY_TOOLS, ...allowedTools].includes(tool)));
  return {
    scenes: [{ replies, documents: documentsBeside(workspace, ids), channel }],
    notes: [...withheld].map((tool) => `The model was not allowed to call ${quote(tool)}. To let it, add --allow-tool ${tool}.`),
  };
}

function ofRecording(replays: Replay[], { workspace, channel }: PlayOptions): Subject {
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
    return { replies: repliesOf(replay), documents, channel: channel ?? replay.channel };
  });
  return {
    kind: 'recording',
    scenes,
    notes: [...notes, 'The prompts are left out, and the page could load nothing but what the gateway serves.'],
  };
}

function ofWidget(html: string, title: string, { release, channel }: PlayOptions): Subject {
  const hasTool = releaseFor(release ?? pinnedRelease() ?? ownOpenClaw()?.version).wire.storesOutcomes;
  const scene = hasTool
    ? { replies: [{ tools: [{ name: 'show_widget', args: { title, widget_code: html } }] }, 'Here it is.'] }
    : { replies: ['[embed ref="widget" /]'], documents: { widget: html.trim() } };
  return { kind: 'widget', text: html, notes: [], scenes: [{ ...scene, channel }] };
}

function listIn(text: string): (string | ScriptedCall)[] {
  const errors: ParseError[] = [];
  parseTree(text, errors, { disallowComments: true });
  if (errors[0]) throw new FileError(`It is not valid JSON, at line ${text.slice(0, errors[0].offset).split('\n').length}.`);
  const json = parseJson(text);
  if (!Array.isArray(json) || !json.length)
    throw new FileError(`It is JSON, but neither a recording nor a list of replies. ${TAKES}`);
  const { data, error } = replyList.safeParse(json);
  if (data) return data;
  throw new FileError(
    `Its reply ${Number(error.issues[0]?.path[0]) + 1} is neither a text nor an object of text, thinking, error and tools: [{ name, args }].`,
  );
}

/** Reads a file as what it is. Throws a FileError for one that is nothing that can be played. */
export async function readSubject(file: string, options: PlayOptions): Promise<Subject> {
  const extension = path.extname(file).toLowerCase();
  const bytes = await readInput(file, LARGEST_FILE);
  const isKnown = [REPLY_FILE, WIDGET_FILE, /^\.(?:jsonl?|har|log)$/].some((pattern) => pattern.test(extension));
  if (!isKnown) {
    const hint = /^\.(?:[cm]?[jt]s|py)$/.test(extension) ? 'To start it as an MCP server, write: --tool NAME -- COMMAND.' : TAKES;
    throw new FileError(`A ${extension} file cannot be played. ${hint}`);
  }
  if (!WIDGET_FILE.test(extension) && isRecording(bytes))
    return ofRecording(replaysOf(exportAll(openFile(bytes)), options.allowedTools), options);
  const text = decodeText(bytes);
  if (!text.trim()) throw new FileError('It is empty.');
  if (text.length > LONGEST_TEXT) throw new FileError('It is larger than the limit of 2 MB for one reply.');
  if (WIDGET_FILE.test(extension) || /^\s*<(?:!doctype html|html)\b/i.test(text))
    return ofWidget(text, file === '-' ? 'Widget' : path.basename(file), options);
  if (extension === '.json' || (text.trimStart().startsWith('[') && parseJson(text)))
    return { kind: 'replies', text, ...ofReplies(listIn(text), options) };
  if (!REPLY_FILE.test(extension) || parseInput(text).inputs[0]?.input !== text)
    throw new FileError(`It is no recording and no reply. ${TAKES}`);
  return { kind: 'reply', text, ...ofReplies([text], options) };
}

/** The model knows an MCP tool by its server's name and its own, with a dash for each character that cannot stand there. */
export const appToolName = (tool: string): string => `${SERVER}__${tool.replace(/[^\w-]/g, '-')}`;

export const appSubject = ({ tool, args }: AppCommand, { channel }: PlayOptions): Subject => ({
  kind: 'app',
  notes: [],
  scenes: [{ replies: [{ tools: [{ name: appToolName(tool), args }] }, 'Here it is.'], channel }],
});
