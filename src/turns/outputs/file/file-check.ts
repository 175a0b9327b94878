import { codeFor } from '../../../openclaw/file-codes.ts';
import { counted, quote } from '../../../problems/problem.ts';
import type { Load } from '../../assemble/evidence.ts';
import type { Finding } from '../../receipts/finding.ts';
import { observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { FileOutput } from './file.ts';
import { spellingsOf } from './file.ts';

/** The gateway's response to “can you serve this file?”. */
export interface FileCheck {
  available: boolean;
  code?: string;
  reason?: string;
  mimeType?: string;
  sizeBytes?: number;
  event: number;
}

function checkIn(load: Load | undefined): FileCheck | undefined {
  return load?.kind === 'http' && load.check ? { ...load.check, event: load.key } : undefined;
}

export function pageCheckOf(attachment: FileOutput, turn: ObservedTurn): FileCheck | undefined {
  const loads = spellingsOf(attachment).flatMap((source) => turn.evidence({ name: 'check', source }));
  return checkIn(loads.findLast(checkIn));
}

/** The page's own check was made when it mattered, so the panel's only stands in for it. */
export const checkOf = (attachment: FileOutput, turn: ObservedTurn): FileCheck | undefined =>
  pageCheckOf(attachment, turn) ?? checkIn(turn.asked({ name: 'check', source: attachment.source }));

export function describeAskedCheck({ source }: FileOutput, turn: ObservedTurn): string | undefined {
  const load = turn.asked({ name: 'check', source });
  if (load?.kind !== 'http') return undefined;
  if (!load.check) return `The check got ${load.status || 'no response'}, which says nothing of the file.`;
  const { available, code, reason, sizeBytes } = load.check;
  return available
    ? `The gateway can read this file now${sizeBytes === undefined ? '' : `, and it has ${counted(sizeBytes, 'byte')}`}.`
    : `The gateway cannot serve this file now: ${[code, reason].filter(Boolean).join(', ')}.`;
}

/** A check that is not the reader's own request speaks only of now: the file may have come or gone since the reply. */
export function missingNow(output: FileOutput, turn: ObservedTurn): Finding[] {
  const check = checkIn(turn.asked({ name: 'check', source: output.source })) ?? pageCheckOf(output, turn);
  if (check?.available !== false || codeFor(check.code) !== 'delivery/file-not-found') return [];
  return [observed('delivery/missing-now', { what: `${quote(output.source)} does not exist now.`, events: [check.event] })];
}
