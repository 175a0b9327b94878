import { escaped, escapedLines } from '../../general/inert.ts';
import { channelRulesOf, channelTitle } from '../../normalizer/channels/channel-rules.ts';
import type { Send } from '../../normalizer/types.ts';
import { embedNameOf } from '../../openclaw/embed-target.ts';
import { counted, type Problem, quote } from '../../problems/problem.ts';
import type { Report, ReportedProblem, ReportedTurn } from './report.ts';
import type { Paint } from './terminal.ts';

const MARKS = { delivered: '✓', shown: '✓', rejected: '✖', failed: '✖', unknown: '?' };

const CODES_PAGE = 'Each code is explained in this package’s docs/problems.md.';

export function tally(problems: Pick<Problem, 'severity'>[]): string {
  const count = (severity: Problem['severity']) => problems.filter((found) => found.severity === severity).length;
  return problems.length
    ? `${counted(count('error'), 'error')}, ${counted(count('warning'), 'warning')}, ${counted(count('info'), 'note')}`
    : 'no problems';
}

function itemLine(name: string, item: ReportedTurn['attachments' | 'embeds'][number], paint: Paint): string {
  const { outcome, trail } = item;
  if ('broken' in item) return `  ${MARKS.failed} ${escaped(name)} ${paint('faint', 'shown, and then broken')}`;
  const stopped = trail.find(({ status }) => status === 'failed');
  const doubt = outcome === 'unknown' ? trail.find(({ status }) => status === 'unknown' || status === 'waiting') : undefined;
  const fate = stopped ? `${outcome} at “${stopped.name}”` : [outcome, doubt?.note].filter(Boolean).join(': ');
  return `  ${MARKS[outcome]} ${escaped(name)} ${paint('faint', escaped(fate))}`;
}

const LONGEST_LOOK = 500;

function lookLines({ look, console }: ReportedTurn['embeds'][number], paint: Paint): string[] {
  if (!look) return console ? [paint('faint', '    What was visible in it was not recorded.')] : [];
  const text = look.text.length > LONGEST_LOOK ? `${look.text.slice(0, LONGEST_LOOK).toWellFormed()}…` : look.text;
  return [
    `    ${paint('faint', `visible, ${look.width} × ${look.height} px${look.partial ? ', first part only' : ''}:`)} ${text ? `“${escaped(text)}”` : 'no text'}`,
  ];
}

const MOST_CONSOLE_LINES = 10;

/** The console's errors and warnings that no finding quotes. */
function consoleLines({ console }: ReportedTurn['embeds'][number], { problems }: ReportedTurn, paint: Paint): string[] {
  const isQuoted = (text: string) => problems.some(({ message }) => message.includes(text.slice(0, 60)));
  const entries = (console?.entries ?? []).filter(
    ({ type, text }) => /^(?:warn|error|exception|rejection)$/.test(type) && !isQuoted(text),
  );
  const lines = entries
    .slice(0, MOST_CONSOLE_LINES)
    .map(({ type, text }) => `    ${paint('faint', `console ${type}:`)} ${escaped(text)}`);
  return entries.length > lines.length
    ? [...lines, paint('faint', `    ${entries.length - lines.length} more are in --json.`)]
    : lines;
}

const problemLines = ({ code, severity, evidence, message, advice, file, line }: ReportedProblem, paint: Paint) => [
  `  ${paint(severity, `${severity}[${code}]`)} (${evidence}): ${escaped(message)}`,
  ...(file ? [`    --> ${escaped(file)}${line ? `:${line}` : ''}`] : []),
  `    help: ${escaped(advice)}`,
];

/** The messages that a channel's reader should get, a line each. */
export function sendLines(sends: Send[], channel: string, paint: Paint): string[] {
  const { title, assumes } = channelRulesOf(channel) ?? {};
  const lines = sends.map(({ kind, text = '', files, replyTo, buttons }) => {
    const words = text && `${quote(text)}${text.length > 120 ? ` (${counted(text.length, 'character')})` : ''}`;
    return `    ${escaped([kind, files.join(', '), words, buttons && `with the buttons ${buttons.join(', ')}`, replyTo && `in reply to ${replyTo}`].filter(Boolean).join(' '))}`;
  });
  return [
    `  Predicted for ${title}: ${counted(sends.length, 'message')}`,
    ...lines,
    `    ${paint('faint', `This assumes that ${assumes}.`)}`,
  ];
}

export function turnText(turn: ReportedTurn, paint: Paint): string {
  const opening = turn.text.trim().split('\n')[0]?.slice(0, 60) ?? '';
  return [
    paint('bold', `${turn.time} ${escaped(turn.sessionKey)} “${escaped(opening.toWellFormed())}” ${turn.status}`),
    ...(turn.channel ? [`  To ${escaped(channelTitle(turn.channel.name))}: ${turn.channel.outcome}`] : []),
    ...(turn.channel && turn.sends ? sendLines(turn.sends, turn.channel.name, paint) : []),
    ...turn.attachments.map((attachment) => itemLine(attachment.source, attachment, paint)),
    ...turn.embeds.flatMap((embed) => [
      itemLine(`embed ${embedNameOf(embed.preview) ?? ''}`.trim(), embed, paint),
      ...lookLines(embed, paint),
      ...consoleLines(embed, turn, paint),
    ]),
    ...turn.outputs.flatMap(({ kind, name, outcome, facts = [] }) =>
      /^(?:text|file|embed|tag)$/.test(kind)
        ? []
        : [`  ${MARKS[outcome]} ${escaped(name)} ${paint('faint', outcome)}`, ...facts.map((fact) => `    ${escaped(fact)}`)],
    ),
    ...turn.tools.flatMap(({ name, note }) => (note ? `  · ${escaped(name)} ${paint('faint', note)}` : [])),
    ...turn.problems.flatMap((found) => problemLines(found, paint)),
    ...(turn.status === 'unknown' ? (turn.unknowns ?? []) : []).flatMap(({ code, message, advice }) => [
      `  ? ${code}: ${escaped(message)}`,
      paint('faint', `    help: ${advice}`),
    ]),
  ].join('\n');
}

function summaryOf(turns: ReportedTurn[]): string {
  const problems = turns.flatMap((turn) => turn.problems);
  const unknown = turns.filter(({ status }) => status === 'unknown').length;
  if (!unknown) return `${counted(turns.length, 'turn')}; ${turns.length ? tally(problems) : 'nothing was judged'}`;
  return `${counted(turns.length, 'turn')}, ${unknown} unknown${problems.length ? `; ${tally(problems)}` : ''}`;
}

export function reportText({ version = 'version unknown', notes, turns }: Report, paint: Paint): string {
  const summary = `${summaryOf(turns)} (OpenClaw ${escaped(version)})`;
  return `${[...turns.map((turn) => `${turnText(turn, paint)}\n`), ...notes.map((note) => `note: ${escapedLines(note).replaceAll('\n', '\n      ')}`), ...(turns.some(({ problems }) => problems.length) ? [paint('faint', CODES_PAGE)] : []), summary].join('\n')}\n`;
}
