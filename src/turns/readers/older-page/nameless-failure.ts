import { PHRASES } from '../../../openclaw/phrases.ts';
import { latest } from '../../assemble/record.ts';
import type { Finding } from '../../receipts/finding.ts';
import { observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Judged } from '../../receipts/output.ts';

const isExplained = ({ accepted, findings }: Judged) =>
  accepted && findings.some(({ basis, severity }) => basis === 'observed' && severity === 'error');

/** Older releases add one warning for any number of failed files. */
export function namelessFailure(files: readonly Judged[], { record, reader }: ObservedTurn): Finding | undefined {
  const copies = [...record.rows.values()].map((row) =>
    row.author === 'media' && reader !== 'channel' ? latest(row) : undefined,
  );
  const warned = copies.find((copy) => copy && PHRASES.mediaFailed.test(copy.text));
  if (!warned || files.some(isExplained)) return undefined;
  return observed('delivery/failed', {
    what: 'At least one attachment failed; this gateway does not say which.',
    effect: 'The gateway’s hint about size or format may be wrong.',
    events: [warned.event],
  });
}
