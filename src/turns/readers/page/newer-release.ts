// On a gateway that is newer than any release that was run, the page is the judge.

import { slice } from '../../../normalizer/scan.ts';
import type { Span } from '../../../problems/problem.ts';
import { quote } from '../../../problems/problem.ts';
import { observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Output, Remarks } from '../../receipts/output.ts';
import type { Stage } from '../../receipts/trail.ts';
import { unknownAt } from '../../receipts/trail.ts';
import { isViewStable } from './view.ts';

export function rulesDiffer(what: string, { record, release }: ObservedTurn, span?: Span): Stage {
  const effect = `The rules of ${record.settings.version} differ here from those of ${release.version}.`;
  const finding = { ...observed('turn/rules-differ', { what, effect, events: [record.view?.key] }), span };
  return { ...unknownAt('shown', 'turn/rules-differ', finding.message), findings: [finding] };
}

/** The step that says so, if the page did something else with an output than our rules predict. */
export function ruleDifference(
  { name, span, call }: Output,
  isRefused: boolean,
  isSeen: boolean,
  turn: ObservedTurn,
): Stage | undefined {
  const { isUntested, bubbles = [], raw, reader } = turn;
  if (!isUntested || reader === 'channel') return undefined;
  if (isSeen) return isRefused ? rulesDiffer(`The page shows ${quote(name)}.`, turn, span) : undefined;
  if (!span)
    return isRefused && !call
      ? rulesDiffer(`The gateway made a block for ${quote(name)} that our rules cannot read.`, turn)
      : undefined;
  if (!bubbles.length || !isViewStable(turn) || turn.recent) return undefined;
  const written = slice(raw.text, span);
  const isPrinted = bubbles.some(({ text }) => text.includes(written));
  if (isPrinted) return isRefused ? undefined : rulesDiffer(`The page prints ${quote(written)}.`, turn, span);
  return raw.reading.text.includes(written) ? rulesDiffer(`The page does not print ${quote(written)}.`, turn, span) : undefined;
}

/** Known releases can leave these out, but from a newer one that may mean that they have moved. */
export function movedFields({ record, isUntested, reader }: ObservedTurn): Remarks {
  const { endsRun, live, state, tools, rows } = record;
  if (!isUntested || reader === 'channel' || state !== 'done') return {};
  const lacking = [
    live && endsRun?.executed && !endsRun.lastMessage && rows.size > 0 && 'The model’s last message has an unrecognised format.',
    endsRun?.awaitsHistory && 'The page was not seen to fetch history after the run.',
    [...tools.values()].some(({ args, result }) => !args || !result?.tellsOutcome) &&
      'A tool’s call or result has an unrecognised format.',
  ];
  return { unknowns: lacking.flatMap((message) => (message ? { code: 'unknown/markup', message } : [])) };
}
