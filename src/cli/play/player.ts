import { defu } from 'defu';
import type { Report, ReportedProblem, ReportedTurn } from '../../files/write/report.ts';
import { stringsOf } from '../../general/fields.ts';
import { DISPLAY_TOOLS, toolPolicy } from '../../openclaw/tools.ts';
import type { McpRelay } from '../../playwright/mcp-relay.ts';
import type { OpenStage } from '../../playwright/open-stage.ts';
import { saveReply } from '../../playwright/screenshot.ts';
import type { Stage, StageOptions } from '../../playwright/stage.ts';
import { quote } from '../../problems/problem.ts';
import { notesOn } from '../../turns/notes.ts';
import type { RunConfig } from './config.ts';
import { readConfig } from './config.ts';
import { byQuotation, inWidget, movedTo, sourcesIn } from './locate.ts';
import type { PlayOptions } from './options.ts';
import { scriptsOf } from './options.ts';
import type { Subject } from './subject.ts';
import { appSubject, readSubject, SERVER } from './subject.ts';
/** A stage that is set up for what the user gave. */
export interface Player extends OpenStage {
  relay?: McpRelay;
  /** The report of some turns, whose findings point into the user's own files. It saves the screenshot too. */
  reportOn(turns: ReportedTurn[], subject: Subject): Promise<Report>;
}

export const subjectOf = async (options: PlayOptions): Promise<Subject> =>
  options.app ? appSubject(options.app, options) : readSubject(options.file ?? '-', options);

export const settingsOf = async ({ config, trustConfig }: PlayOptions): Promise<RunConfig> =>
  config === undefined ? { config: {}, notes: [] } : readConfig(config, trustConfig);

/** Why the server's tool cannot be called, if it cannot. */
export function serverFault(relay: McpRelay | undefined, { app }: PlayOptions): string | undefined {
  const names = stringsOf(relay?.tools.map(({ name }) => name));
  if (!app || relay?.failure || names.includes(app.tool)) return relay?.failure;
  return `The MCP server has no tool ${quote(app.tool)}. ${names.length ? `It has: ${names.join(', ')}.` : 'It lists none.'}`;
}

/** The user named this tool, so its failure is the failure of the whole run. */
function withCallRequired(turn: ReportedTurn): ReportedTurn {
  if (!turn.tools.some(({ failed }) => failed)) return turn;
  const problems = turn.problems.map((found) =>
    found.code === 'delivery/tool-error' ? { ...found, severity: 'error' as const } : found,
  );
  return { ...turn, status: 'error', problems };
}

export async function openPlayer(
  stage: Stage,
  options: PlayOptions,
  settings: RunConfig,
  subject: Subject,
  more: StageOptions & { relay?: McpRelay },
): Promise<Player> {
  const { app, file = '-', workspace, release, theme, width, allowedTools, screenshot } = options;
  const { relay, ...browser } = more;
  const ofApp = relay ? { mcp: { apps: { enabled: true }, servers: { [SERVER]: await relay.listen() } } } : {};
  const config = defu(toolPolicy([...DISPLAY_TOOLS, ...allowedTools, ...(app ? [`${SERVER}__*`] : [])]), ofApp, settings.config);
  const channels = Object.fromEntries(subject.scenes.flatMap(({ channel }) => (channel ? [[channel, true]] : [])));
  const opened = await stage.open({
    ...browser,
    workspace,
    config,
    release,
    theme,
    width,
    ...channels,
    offline: subject.kind === 'recording',
  });

  function located(turn: ReportedTurn, { kind, text = '' }: Subject): ReportedTurn {
    if (kind === 'recording' || !turn.problems.length) return turn;
    const sources = kind === 'app' ? sourcesIn([...scriptsOf(app), ...options.watch]) : [{ file, text }];
    const html =
      kind === 'app' ? opened.log.shownTurns().findLast(({ runId }) => runId === turn.runId)?.embeds[0]?.html?.html : undefined;
    const placeOf = (found: ReportedProblem) =>
      kind === 'widget' ? inWidget(found, { file, text }) : byQuotation(found, turn, html, sources);
    return { ...turn, problems: turn.problems.map((found) => movedTo(found, placeOf(found))) };
  }

  async function reportOn(played: ReportedTurn[], shown: Subject): Promise<Report> {
    if (screenshot) await saveReply(opened.page, screenshot, width);
    const turns = played.map((turn) => located(app ? withCallRequired(turn) : turn, shown));
    const lacksFiles =
      !workspace && turns.some(({ problems }) => problems.some(({ code }) => code === 'delivery/file-not-found'));
    const notes = [
      ...notesOn(opened.log.log),
      ...settings.notes,
      ...shown.notes,
      ...(lacksFiles ? ['The workspace was empty. Give yours with --workspace.'] : []),
      ...(relay?.failure ? [relay.failure] : []),
    ];
    return { version: opened.gateway.release, notes, turns };
  }
  return { ...opened, relay, reportOn };
}
