import { groupBy } from '../general/group-by.ts';
import { channelTitle } from '../normalizer/channels/channel-rules.ts';
import { catalogue } from '../problems/catalogue.ts';
import { counted, isError, isWarningOrError } from '../problems/problem.ts';
import type { Judged } from './receipts/output.ts';
import { statusAt } from './receipts/trail.ts';
import type { Turn } from './turn.ts';

/** How many of a turn's outputs of each kind fit a test, as in “the file” or “2 of 3 files”. */
function shares({ outputs }: Turn, fits: (output: Judged) => boolean): string[] {
  return [...groupBy(outputs, ({ noun }) => noun)].flatMap(([noun, all]) => {
    const { length } = all.filter(fits);
    return length ? (all.length === 1 ? `the ${noun}` : `${length} of ${counted(all.length, noun)}`) : [];
  });
}

function faultsOf(turn: Turn): string[] {
  const { channel, findings } = turn;
  const isLost = ({ outcome, kind, findings: own }: Judged) =>
    outcome === 'failed' && kind !== 'text' && kind !== 'tag' && own.some(isWarningOrError);
  const isRefused = channel?.outcome === 'refused';
  const told = new Set(
    turn.outputs
      .filter((output) => isLost(output) || statusAt(output.trail, 'sent') === 'failed')
      .flatMap((output) => output.findings),
  );
  const others = findings.filter(
    (finding) => isWarningOrError(finding) && !told.has(finding) && finding.message !== channel?.step.note,
  );
  const worst = others.find(isError) ?? others[0];
  return [
    ...(isRefused ? [`${channelTitle(channel.name)} refused a message`] : []),
    ...shares(turn, isLost).map((share) => `${share} failed`),
    ...(worst ? [catalogue[worst.code].title] : []),
  ];
}

function successOf({ outputs, channel }: Turn): string {
  const delivered = outputs.filter(({ outcome }) => outcome === 'delivered');
  const rich = [
    ...groupBy(
      delivered.filter(({ kind }) => kind !== 'text' && kind !== 'tag'),
      ({ noun }) => noun,
    ),
  ];
  if (!delivered.length) return 'nothing was meant for the reader';
  const what = rich.map(([noun, { length }]) => counted(length, noun)).join(' and ') || 'reply';
  return `${what} delivered${channel ? ` to ${channelTitle(channel.name)}` : ''}`;
}

/** A turn's status in a few words. */
export function headlineOf(turn: Turn): string {
  const faults = faultsOf(turn);
  const unknown = shares(turn, ({ outcome, kind }) => outcome === 'unknown' && kind !== 'tag').join(' or ');
  const otherwise =
    turn.status === 'ok'
      ? successOf(turn)
      : turn.status === 'waiting'
        ? (turn.outputs.flatMap(({ stages }) => stages).find(({ awaits }) => awaits)?.awaits ??
          (turn.goesOn ? 'still running' : 'waiting for the outcome'))
        : `not known whether the reader got ${unknown || 'everything'}`;
  return (faults.join('; ') || otherwise).replace(/^./, (letter) => letter.toUpperCase());
}
