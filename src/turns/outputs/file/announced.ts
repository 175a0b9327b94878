import type { Check } from '../../receipts/observed-turn.ts';
import { step } from '../../receipts/trail.ts';
import { identityOf } from '../../receipts/written.ts';
import type { Attachment } from '../../turn.ts';

export const unwritten = (source: string, where: string): Attachment => ({
  source,
  outcome: 'unknown',
  findings: [],
  trail: [step('written', 'ok', where), step('parsed', 'ok', 'The gateway accepted it.')],
});

/** The gateway's own list comes from the channel parser and can misread a line, so it only stands in for missing lines. */
export const announced: Check = {
  name: 'The gateway’s list of files',
  run({ record, raw }, { attachments, examples }) {
    if (raw.hasAllLines && attachments.length && !record.tools.size) return {};
    const onDisk = [...record.rows.values()].flatMap((row) => (row.disk ?? row.file)?.delivery?.mediaUrls ?? []);
    const named = new Set([...attachments.map(({ source }) => source), ...examples.map(({ label }) => label)].map(identityOf));
    const own = record.run.announced.filter(({ event }) => record.run.turnAt(event)?.id === record.id);
    const listed = new Map([...own.map(({ source }) => source), ...onDisk].map((source) => [identityOf(source), source]));
    const others = [...listed].filter(([identity]) => !named.has(identity));
    return {
      attachments: [
        ...attachments,
        ...others.map(([, source]) => unwritten(source, 'Its line was removed before it reached the browser.')),
      ],
    };
  },
};
