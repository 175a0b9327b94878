import { counted } from '../../../problems/problem.ts';
import type { Load } from '../../assemble/evidence.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Attachment } from '../../turn.ts';

/** The gateway's response to “can you serve this file?”. */
export interface FileCheck {
  available: boolean;
  code?: string;
  reason?: string;
  mimeType?: string;
  sizeBytes?: number;
  event: number;
  /** The panel asked, not the page. */
  asked: boolean;
}

export const spellingsOf = ({ source, spellings = [] }: Attachment): string[] => [source, ...spellings];

function checkIn(load: Load | undefined): FileCheck | undefined {
  return load?.kind === 'http' && load.check ? { ...load.check, event: load.key, asked: load.asked === true } : undefined;
}

export function pageCheckOf(attachment: Attachment, turn: ObservedTurn): FileCheck | undefined {
  const loads = spellingsOf(attachment).flatMap((source) => turn.evidence({ name: 'check', source }));
  return checkIn(loads.findLast(checkIn));
}

/** The page's own check was made when it mattered, so the panel's only stands in for it. */
export const checkOf = (attachment: Attachment, turn: ObservedTurn): FileCheck | undefined =>
  pageCheckOf(attachment, turn) ?? checkIn(turn.asked({ name: 'check', source: attachment.source }));

export function describeAskedCheck({ source }: Attachment, turn: ObservedTurn): string | undefined {
  const load = turn.asked({ name: 'check', source });
  if (load?.kind !== 'http') return undefined;
  if (!load.check) return `The check got ${load.status || 'no response'}, which says nothing of the file.`;
  const { available, code, reason, sizeBytes } = load.check;
  return available
    ? `The gateway can read this file now${sizeBytes === undefined ? '' : `, and it has ${counted(sizeBytes, 'byte')}`}.`
    : `The gateway cannot serve this file now: ${[code, reason].filter(Boolean).join(', ')}.`;
}
