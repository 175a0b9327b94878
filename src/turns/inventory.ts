import { goesElsewhere } from './calls/calls.ts';
import { isNotForReader } from './not-for-reader.ts';
import type { Part } from './parts.ts';
import { partsOf } from './parts.ts';
import { inferred } from './receipts/finding.ts';
import type { ObservedTurn } from './receipts/observed-turn.ts';
import type { Judged, OutputKind, Remarks } from './receipts/output.ts';
import { receiptOf } from './receipts/receipt.ts';
import { unknownAt } from './receipts/trail.ts';

const DESCRIPTIONS: Record<Part['type'], (part: Part) => string> = {
  text: () => 'the reply’s text',
  directive: ({ name }) => `a directive (${name})`,
  block: ({ name }) => `a message block of the type ${name}`,
  call: ({ name }) => `the ${name} call`,
  argument: ({ name, call }) => `${name} in the ${call?.name} call`,
  result: ({ name, call }) => `${name} in the result of ${call?.name}`,
  stream: ({ name }) => `the ${name} stream`,
  event: ({ name }) => `the ${name} event`,
};

function unrecognised(part: Part, turn: ObservedTurn): Judged {
  const name = DESCRIPTIONS[part.type](part);
  const stoppedAt =
    part.type === 'result' && part.name === 'details'
      ? unknownAt(
          'gateway',
          'unknown/tool-details',
          `History has the result of ${part.call?.name} without its details, so a file in them would be missed.`,
        )
      : unknownAt('shown', 'unknown/unrecognised', `Rich Output Inspector does not track ${name}.`);
  const output = { name, where: 'In the turn.', predictions: [], stoppedAt };
  return { ...output, ...receiptOf(output, () => ({ stages: [] }), turn), kind: 'unknown', noun: 'unrecognised output' };
}

/** A fault of ours leaves what it would have judged unknown, and stops nothing else. */
export function guarded(what: string, remarks: () => Remarks): Remarks {
  try {
    return remarks();
  } catch (error) {
    const message = `${what} could not be checked (${error}).`;
    return {
      findings: [inferred('turn/unchecked', { what: message, events: [] })],
      unknowns: [{ code: 'turn/unchecked', message }],
    };
  }
}

/** Everything that a turn meant its reader to get, each with its receipt, and what the kinds say of the turn as a whole. */
export function inventoryOf(turn: ObservedTurn, kinds: readonly OutputKind[]): { outputs: Judged[]; remarks: Remarks[] } {
  const outputs: Judged[] = [];
  const claimed = new Set<Part>();
  const remarks = kinds.map((kind) =>
    guarded(`The ${kind.noun}s`, () => {
      const found = kind.find(partsOf(turn), turn);
      const judged = found.outputs.map((output) => {
        const trace = kind.trace[output.call?.message && goesElsewhere(output.call, turn) ? 'channel' : turn.reader];
        const { details, ...receipt } = receiptOf(output, () => trace?.(output, turn) ?? { stages: [] }, turn);
        return { ...output, ...details, ...receipt, kind: kind.name, noun: kind.noun };
      });
      outputs.push(...judged);
      for (const part of found.claims) claimed.add(part);
      return kind.remarks?.(turn, judged) ?? {};
    }),
  );
  // A call that is still running has yet to give what a kind would claim.
  const listUnclaimed = () => {
    const unclaimed =
      turn.record.state === 'running' ? [] : partsOf(turn).filter((part) => !claimed.has(part) && !isNotForReader(part));
    outputs.push(...new Map(unclaimed.map((part) => unrecognised(part, turn)).map((output) => [output.name, output])).values());
    return {};
  };
  return { outputs, remarks: [...remarks, guarded('The turn', listUnclaimed)] };
}
