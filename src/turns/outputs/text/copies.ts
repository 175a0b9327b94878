import { oncePer } from '../../../general/memoized.ts';
import type { Severity } from '../../../problems/catalogue.ts';
import { isWarningOrError } from '../../../problems/problem.ts';
import type { Absence } from '../../assemble/coverage.ts';
import { rulesDiffer } from '../../readers/page/newer-release.ts';
import { isViewStable, noRedraw } from '../../readers/page/view.ts';
import { goesOn, storageDueAt } from '../../receipts/deadlines.ts';
import { type Finding, observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { type Link, pageLinks, wireChain } from './chain.ts';
import { type Change, compare, withPunctuation, wordsOf } from './compare.ts';
import { doubled, faultOf, markedCut } from './faults.ts';
import { type CopyName, nameOfCopy } from './names.ts';
import { wordingOf } from './wording.ts';

/** One step's result. With no finding, `agrees` says whether it may count towards an all-clear. */
interface Comparison {
  names: CopyName[];
  agrees: boolean;
  finding?: Finding;
  /** A finished copy has other words than the one before it. */
  isAltered?: boolean;
  change?: Change['kind'];
  /** The page has shown this for a while. */
  isLasting?: boolean;
}

const MOST_REWRITES = 8;

function changeBetween(before: Link, after: Link, { release }: ObservedTurn): Change {
  if (before.texts.join('\n') === after.texts.join('\n')) return { kind: 'same' };
  const [from, to] = [wordingOf(before.texts, release.version), wordingOf(after.texts, release.version)];
  const change = withPunctuation(compare(from.words, to.words), [...before.texts, ...after.texts]);
  // The gateway masks secrets in some copies, which loses words by design.
  if (from.masks !== to.masks && change.kind !== 'same' && change.kind !== 'repeated') return { kind: 'masked' };
  if (change.kind !== 'same' || after.name === 'page' || before.name === 'stream' || from.embeds === to.embeds) return change;
  if (to.embeds < from.embeds) return { kind: 'lost', words: '[embed …]' };
  return from.embeds ? { kind: 'repeated', words: '[embed …]' } : { kind: 'changed' };
}

/** A command is answered without being stored, and storage can lag behind the live reply. */
function mayBeAbsent(before: Link, { record, now }: ObservedTurn): boolean {
  const wasDelivered = before.name === 'stored' || Boolean(record.run.final?.text);
  return !wasDelivered || record.state !== 'done' || record.isCommand || now < storageDueAt(record);
}

const restingOn = (absence: Absence, finding: Finding | undefined) => finding && { ...finding, absence };

/** What must not have been missed for two copies to be of the same thing, and for the later one to be the last word. */
function absenceBehind(before: Link, after: Link, { record }: ObservedTurn): Absence {
  const { omittedBy } = record;
  // A rewind rightly takes a prompt out of history, and a later listing can bring a reply back.
  if (omittedBy && !after.texts.length)
    return { of: 'frames', after: omittedBy.promptToo ? undefined : omittedBy.event, until: storageDueAt(record) };
  // A live copy holds more than the answer if the run also called a tool, or was steered.
  return { of: before.name === 'stored' ? 'reading' : 'frames' };
}

function compareOnWire(before: Link, after: Link, turn: ObservedTurn): Comparison {
  const names = [before.name, after.name];
  if (!after.texts.length && turn.record.omittedBy && mayBeAbsent(before, turn)) return { names, agrees: false };
  // The last delta can lag behind the end, and the model may repeat itself there.
  if (before.name === 'stream' && after.texts.join('\n').startsWith(before.texts.join('\n'))) return { names, agrees: true };
  const change = changeBetween(before, after, turn);
  if (before.name === 'stream' && (change.kind === 'extended' || change.kind === 'repeated')) return { names, agrees: true };
  return {
    names,
    agrees: change.kind === 'same',
    change: change.kind,
    isAltered: change.kind === 'changed' && (before.name === 'stored' || before.name === 'end of run'),
    finding: restingOn(absenceBehind(before, after, turn), faultOf(change, before, after, turn)),
  };
}

/** With no earlier copy to go by, the first part of a message is the measure of the rest. */
function compareWithin(link: Link, turn: ObservedTurn): Comparison[] {
  const first = { ...link, texts: link.texts.slice(0, 1) };
  const change = link.texts.length > 1 ? changeBetween(first, link, turn) : undefined;
  // A gateway stores its notice once for each failed attempt.
  if (change?.kind !== 'repeated' || turn.record.state === 'failed') return [];
  // With a prompt between them, they would be two answers.
  const absence = { of: link.repeatedBy ? 'reading' : 'messages' } as const;
  return [{ names: [link.name], agrees: false, finding: restingOn(absence, doubled(first, link, change.words, turn)) }];
}

function wireComparisons(turn: ObservedTurn): Comparison[] {
  const chain = wireChain(turn);
  const whole = chain.filter(({ cut }) => !cut);
  const cut = chain.findLast((link) => link.cut);
  return [
    ...(whole[0] ? compareWithin(whole[0], turn) : []),
    ...whole.slice(1).map((after, index) => compareOnWire(whole[index] as Link, after, turn)),
    ...(cut ? [{ names: [cut.name], agrees: false, finding: markedCut(cut, whole.at(-1), turn) }] : []),
  ];
}

/** A delta that repeats the text so far, and that a later one takes back. */
function streamRepeat({ record }: ObservedTurn): Comparison[] {
  const stream = record.endsRun?.stream;
  if (!stream || stream.versions.length < 2) return [];
  const undone = [...stream.deltas.entries()].filter(
    ([index, { version }]) => (stream.deltas[index + 1]?.version ?? -1) > version,
  );
  for (const [index, { event }] of undone.slice(-MOST_REWRITES)) {
    if (compare(wordsOf(stream.textAt(index - 1)), wordsOf(stream.textAt(index))).kind !== 'repeated') continue;
    const what = 'One delta repeated the text so far, and a later delta removed the repeat.';
    const finding = observed('turn/doubled', {
      what,
      effect: 'It showed twice only while it streamed.',
      events: [event],
      severity: 'info',
    });
    return [{ names: ['stream'], agrees: false, finding }];
  }
  return [];
}

/** The page may rightly draw what it was given in frames that were missed. */
export const sinceGiven = (turn: ObservedTurn): Absence => ({ of: 'messages', until: noRedraw(turn).until });

function pageComparison(turn: ObservedTurn): Comparison[] {
  const { record, bubbles = [] } = turn;
  const [given, page] = pageLinks(turn) ?? [];
  if (!given || !page || page.cut || given.cut) return [];
  const change = changeBetween(given, page, turn);
  const names = [page.name];
  const answer = { ...given, texts: wireChain(turn).findLast(({ texts }) => texts.length)?.texts ?? given.texts };
  // The page folds away what was said before a tool call.
  const agrees = change.kind === 'same' || changeBetween(answer, page, turn).kind === 'same';
  const isLasting = page.event > given.event && isViewStable(turn);
  if (agrees) return [{ names, agrees, isLasting }];
  if (record.view?.folded && change.kind !== 'repeated') return [];

  const hasAllRows = !record.tools.size || [...record.rows.values()].some((row) => row.history);
  const repeats = change.kind === 'repeated' && hasAllRows && (isLasting || record.state === 'running');
  // Older pages show only rendered text, which lacks the words of links and images.
  const isMarkdown = bubbles.length > 0 && bubbles.every(({ entryId }) => entryId);
  // The list draws only the rows that are near the screen.
  const isWhole = bubbles.length ? isMarkdown && !record.tools.size && record.rows.size === 1 : record.view?.followed;
  const canLose = isLasting && !turn.recent && isWhole;
  const loses = canLose && record.state === 'done' && !record.omittedBy && (change.kind === 'cut' || change.kind === 'lost');
  const finding = repeats || loses ? faultOf(change, given, page, turn) : undefined;
  // Texts are compared less their directives, so a directive that is new to us looks like lost or added words.
  if (turn.isUntested && finding && !repeats)
    return [
      { names, agrees, finding: rulesDiffer('The page shows different text from what the parser predicts.', turn).findings?.[0] },
    ];
  return [{ names, agrees, change: change.kind, finding: restingOn(sinceGiven(turn), finding) }];
}

/** Each copy of the answer compared with the one before it. The findings, the text's receipt and Journey's verdict all come from this. */
export const comparisonsOf = oncePer((turn: ObservedTurn) => {
  const all = [...wireComparisons(turn), ...streamRepeat(turn), ...pageComparison(turn)];
  // A fault that one step made is handed on by the next, and is named once.
  const byCode = new Map(all.toReversed().flatMap((each) => (each.finding ? [[each.finding.code, each]] : [])));
  return { all, faults: [...byCode.values()].reverse() };
});

/** Whether the page has shown the right words for a while, and nothing before it went wrong. */
export function pageAgreesAndIsStable(turn: ObservedTurn): boolean {
  const { all, faults } = comparisonsOf(turn);
  return all.some(({ isLasting }) => isLasting) && !faults.some(({ finding }) => finding && isWarningOrError(finding));
}

/** Whether the gateway or the page lost, doubled or cut the text. */
export interface Verdict {
  /** The event of the first copy that has the problem. */
  event?: number;
  status: Severity | 'ok' | 'waiting' | 'unknown';
  text: string;
}

export function verdictOf(turn: ObservedTurn): Verdict {
  const { record, now } = turn;
  if (turn.reader === 'channel')
    return { status: 'unknown', text: 'This reply went to a channel, so these copies do not show what its reader got.' };
  const { all: comparisons, faults } = comparisonsOf(turn);
  const findings = faults.flatMap(({ finding }) => finding ?? []);
  const worst = findings.find(isWarningOrError) ?? findings[0];
  const gap = worst?.absence && turn.gapBehind(worst.absence);
  if (worst)
    return gap
      ? { status: 'unknown', text: `${gap.what}, so this may be wrong: ${worst.message}` }
      : { status: worst.severity, text: worst.message, event: worst.events.at(-1) };
  if (goesOn(record, now)) return { status: 'waiting', text: 'Still running.' };
  if (record.state === 'running') return { status: 'unknown', text: 'The end of the run was not seen.' };
  const differing = comparisons.find(({ agrees }) => !agrees);
  if (differing)
    return {
      status: 'unknown',
      text: `The text changed ${differing.names.length > 1 ? 'between' : 'in'} ${differing.names.map(nameOfCopy).join(' and ')}. See the diff below.`,
    };
  const names = [...new Set(comparisons.flatMap((comparison) => comparison.names))];
  if (!names.length) return { status: 'unknown', text: 'No two copies of this answer can be compared.' };
  const claim = names.includes('page')
    ? 'Neither the gateway nor the page lost, doubled or cut the text'
    : 'The page’s copy was not compared. The gateway did not lose, double or cut the text';
  return { status: 'ok', text: `${claim} in these copies: ${names.map(nameOfCopy).join(', ')}.` };
}
