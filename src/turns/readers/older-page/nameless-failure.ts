import { PHRASES } from '../../../openclaw/phrases.ts';
import { latest } from '../../assemble/record.ts';
import { observed } from '../../receipts/finding.ts';
import type { Check } from '../../receipts/observed-turn.ts';
import { statusOf } from '../../receipts/trail.ts';
import type { Attachment } from '../../turn.ts';

const isExplained = ({ trail, findings }: Attachment) =>
  statusOf(trail, 'parsed') === 'ok' && findings.some(({ basis, severity }) => basis === 'observed' && severity === 'error');

/** Older releases add one warning for any number of failed files. */
export const namelessFailure: Check = {
  name: 'The gateway’s warning',
  only: 'page',
  run({ record }, { attachments }) {
    const warned = [...record.rows.values()]
      .map((row) => (row.author === 'media' ? latest(row) : undefined))
      .find((copy) => copy && PHRASES.mediaFailed.test(copy.text));
    if (!warned || attachments.some(isExplained)) return {};
    const finding = observed('delivery/failed', {
      what: 'At least one attachment failed; this gateway does not say which.',
      effect: 'Do not trust its hint about size or format.',
      events: [warned.event],
    });
    return { findings: [finding] };
  },
};
