import { escaped } from '../../general/inert.ts';
import { counted, type Problem } from '../../problems/problem.ts';
import type { Report, ReportedProblem, ReportedTurn } from './report.ts';
import type { Paint } from './terminal.ts';

const MARKS = { delivered: '✓', shown: '✓', rejected: '✖', failed: '✖', unknown: '?' };

export function tally(problems: Pick<Problem, 'severity'>[]): string {
  const count = (severity: Problem['severity']) => problems.filter((found) => found.severity === severity).length;
  return problems.length
    ? `${counted(count('error'), 'error')}, ${counted(count('warning'), 'warning')}, ${counted(count('info'), 'note')}`
    : 'no problems';
}

function itemLine(name: string, { outcome, trail }: ReportedTurn['attachments' | 'embeds'][number], paint: Paint): string {
  const stopped = trail.find(({ status }) => status === 'failed');
  const doubt = outcome === 'unknown' ? trail.find(({ status }) => status === 'unknown' || status === 'waiting') : undefined;
  const fate = stopped ? `${outcome} at “${stopped.name}”` : [outcome, doubt?.note].filter(Boolean).join(': ');
  return `  ${MARKS[outcome]} ${escaped(name)} ${paint('faint', escaped(fate))}`;
}

const problemLines = ({ code, severity, evidence, message, advice }: ReportedProblem, paint: Paint) => [
  `  ${paint(severity, `${severity}[${code}]`)} (${evidence}): ${escaped(message)}`,
  `    help: ${escaped(advice)}`,
];

export function turnText(turn: ReportedTurn, paint: Paint): string {
  const opening = turn.text.trim().split('\n')[0]?.slice(0, 60) ?? '';
  return [
    paint('bold', `${turn.time} ${escaped(turn.sessionKey)} “${escaped(opening.toWellFormed())}”`),
    ...turn.attachments.map((attachment) => itemLine(attachment.source, attachment, paint)),
    ...turn.embeds.map((embed) =>
      itemLine(`embed ${embed.preview?.viewId ?? embed.preview?.url ?? embed.preview?.title ?? ''}`.trim(), embed, paint),
    ),
    ...turn.problems.flatMap((found) => problemLines(found, paint)),
  ].join('\n');
}

export function reportText({ version = 'version unknown', notes, turns }: Report, paint: Paint): string {
  const summary = `${counted(turns.length, 'turn')}; ${tally(turns.flatMap(({ problems }) => problems))} (OpenClaw ${escaped(version)})`;
  return `${[...turns.map((turn) => `${turnText(turn, paint)}\n`), ...notes.map((note) => `note: ${escaped(note)}`), summary].join('\n')}\n`;
}
