import { describeEvent } from '../events/describe-event.ts';
import type { TraceEvent } from '../events/event.ts';
import { LARGEST_FILE } from '../files/read/bytes.ts';
import { openFile } from '../files/read/open-file.ts';
import { groupBy } from '../general/group-by.ts';
import { mapStrings } from '../general/json.ts';
import { rulesNotice } from '../openclaw/releases.ts';
import { counted, isError } from '../problems/problem.ts';
import { Scrubber } from '../redact/mask.ts';
import type { Turn } from '../turns/checks/turn.ts';
import { replay } from '../turns/turn-log.ts';
import { tally } from './diagnostics.ts';
import type { Output } from './output.ts';
import { readInput } from './read-input.ts';
import { escaped, type Paint, safeJson } from './terminal.ts';

const MARKS = { delivered: '✓', shown: '✓', rejected: '✖', failed: '✖', unknown: '?' };

const summaryOf = (turn: Turn) => ({
  sessionKey: turn.sessionKey,
  runId: turn.runId,
  time: new Date(turn.time).toISOString(),
  state: turn.state,
  text: turn.raw.text,
  textSource: turn.raw.source,
  attachments: turn.attachments.map(({ source, outcome, trail }) => ({ source, outcome, trail })),
  embeds: turn.embeds.map(({ preview, outcome, trail }) => ({ preview, outcome, trail })),
  tags: turn.tags.map(({ name, id, accepted }) => ({ name, id, accepted })),
  problems: turn.findings.map(({ code, severity, basis, message, advice, span }) => ({
    code,
    severity,
    evidence: basis,
    message,
    advice,
    span,
  })),
});
type Summary = ReturnType<typeof summaryOf>;

function turnLines(turn: Summary, paint: Paint): string[] {
  const item = (name: string, { outcome, trail }: Summary['attachments' | 'embeds'][number]) => {
    const stopped = trail.find(({ status }) => status === 'failed');
    return `  ${MARKS[outcome]} ${escaped(name)} ${paint('faint', stopped ? `${outcome} at “${stopped.name}”` : outcome)}`;
  };
  return [
    paint('bold', `${turn.time} ${escaped(turn.sessionKey)} “${escaped(turn.text.trim().split('\n')[0]?.slice(0, 60) ?? '')}”`),
    ...turn.attachments.map((attachment) => item(attachment.source, attachment)),
    ...turn.embeds.map((embed) => item(`embed ${embed.preview?.viewId ?? embed.preview?.url ?? ''}`.trim(), embed)),
    ...turn.problems.flatMap(({ code, severity, evidence, message, advice }) => [
      `  ${paint(severity, `${severity}[${code}]`)} (${evidence}): ${escaped(message)}`,
      `    help: ${escaped(advice)}`,
    ]),
    '',
  ];
}

/** What could not be read, so that nothing is dropped unsaid. */
function unreadNotes(events: TraceEvent[]): string[] {
  const unread = events
    .filter((event) => event.kind === 'gap' || (event.kind === 'frame' && !event.name && event.type !== 'res'))
    .map(describeEvent);
  return [...groupBy(unread, (what) => what)].map(([what, all]) => (all.length > 1 ? `${what} (${all.length} times)` : what));
}

export async function inspect(path: string, json: boolean, paint: Paint): Promise<Output> {
  const events = openFile(await readInput(path, LARGEST_FILE));
  const log = replay(events);
  const scrubber = new Scrubber();
  const turns = mapStrings(log.turns().map(summaryOf), (text) => scrubber.scrub(text)) as Summary[];
  const problems = turns.flatMap((turn) => turn.problems);
  const exitCode = problems.some(isError) ? 1 : 0;
  const { version } = log.gateway.settings;
  const notes = [...[(version && rulesNotice(version)) || []].flat(), ...unreadNotes(events)];
  if (json) return { stdout: safeJson({ version, notes, turns }), exitCode };
  const lines = [...turns.flatMap((turn) => turnLines(turn, paint)), ...notes.map((note) => `note: ${escaped(note)}`)];
  return {
    stdout: `${[...lines, `${counted(turns.length, 'turn')}; ${tally(problems)} (OpenClaw ${escaped(version ?? 'version unknown')})`].join('\n')}\n`,
    exitCode,
  };
}
