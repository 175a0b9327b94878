import { digestOf } from '../general/digest.ts';
import { type Kept, oneOf } from './shape.ts';

// What our gateway plugin records of a send, and what reads it. The plugin is built with this file.

export const PLUGIN_ID = 'rich-output';
export const RECEIPTS_METHOD = `${PLUGIN_ID}.receipts`;
/** A receipt is also written to the gateway's log, as JSON after these words. */
export const RECEIPT_LINE = `${PLUGIN_ID} receipt `;
export const MOST_RUNS_ASKED = 500;

/** The gateway's words for each cause, in the line that a reader gets in place of a file. */
export const DROP_REASONS = {
  'file-not-found': 'File not found. Check the path and try again.',
  'unsupported-format': 'Rejected by the local attachment allowlist. Send a supported file type.',
  'delivery-failed': 'Delivery failed. Try sending this file again.',
};

export const receiptShape = {
  /** By the gateway's clock. */
  time: 'number',
  runId: 'id',
  channel: 'id',
  success: 'flag',
  /** A digest, since some channels put the chat's id in a message's. */
  messageId: 'id',
  error: 'error',
  letters: 'number',
  /** The channel answered an upload with 413 during this send. */
  uploadRefused: 'flag',
  /** `name` is a digest. Releases that write one warning for all files give none. */
  dropped: [{ name: 'id', code: oneOf(...Object.keys(DROP_REASONS)) }],
} as const;

type KeptReceipt = Kept<typeof receiptShape>;
export type SendReceipt = KeptReceipt & Required<Pick<KeptReceipt, 'time' | 'runId' | 'success'>>;

export const isReceipt = (kept: KeptReceipt | undefined): kept is SendReceipt =>
  Boolean(kept?.time && kept.runId && kept.success !== undefined);

const lettersOf = (text: string) => text.replace(/[^\p{L}\p{M}\p{N}\p{So}]+/gu, '');

/** The gateway takes some punctuation out of a name before it prints it. */
export const nameDigest = (name: string): string => digestOf(lettersOf(name).slice(0, 100));

function dropIn(line: string): NonNullable<SendReceipt['dropped']>[number] | undefined {
  if (!line.startsWith('⚠️ ')) return undefined;
  if (line.startsWith('⚠️ Media failed.')) return { code: 'delivery-failed' };
  const [code, words] = Object.entries(DROP_REASONS).find(([, reason]) => line.endsWith(`: ${reason}`)) ?? [];
  return words ? { name: nameDigest(line.slice(3, -words.length)), code } : undefined;
}

/**
 * All that a receipt keeps of a text: the files that it says were dropped, and how many letters the rest has.
 * The count tells a reply from a notice in the same run, and an export without prose does not change it.
 */
export function measure(text: string): Required<Pick<SendReceipt, 'letters' | 'dropped'>> {
  const lines = text.split('\n').map((line) => ({ line, drop: dropIn(line) }));
  return {
    letters: lines.reduce((sum, { line, drop }) => sum + (drop ? 0 : lettersOf(line).length), 0),
    dropped: lines.flatMap(({ drop }) => drop ?? []),
  };
}
