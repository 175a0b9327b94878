import { fileName, localPath } from '../../normalizer/media/file-name.ts';
import { attachmentBlocks, pairBlocks } from './attachment-blocks.ts';
import { checkOf, traceAttachment } from './attachment-fate.ts';
import type { Case } from './case.ts';
import { type Attachment, step } from './model.ts';

const unwritten = (source: string, where: string): Attachment => ({
  source,
  outcome: 'unknown',
  findings: [],
  trail: [step('written', 'ok', where), step('parsed', 'ok', 'The gateway accepted it.')],
});

/** Each attachment once, from wherever it was named: the text, a tool call, the gateway's own list or a stored block. */
export function traceAttachments(written: Attachment[], context: Case): Attachment[] {
  const { turn, raw } = context;
  const named = new Set(written.filter(({ outcome }) => outcome !== 'rejected').map(({ source }) => localPath(source)));
  const onDisk = [...turn.rows.values()].flatMap((row) => row.asked?.delivery?.mediaUrls ?? []);
  // The gateway's list comes from the channel parser and can misread a line, so it only stands in for missing lines.
  const listed =
    raw.hasAllLines && written.length
      ? []
      : [...new Set([...turn.announced, ...onDisk])].filter((source) => !named.has(localPath(source)));
  const references = [
    ...written,
    ...listed.map((source) => unwritten(source, 'Its line was removed before it reached the browser.')),
  ];

  // Older gateways copy a relative file although their Control UI prints its line as text.
  const mayArrive = ({ outcome, findings }: Attachment) =>
    outcome !== 'rejected' || findings.some(({ code }) => code === 'media/shown-as-text');
  const open = references.filter(mayArrive);
  const { paired, spare } = pairBlocks(
    open,
    attachmentBlocks(turn),
    ({ source }) => checkOf(source, context)?.available === false,
  );
  const unpaired = open.filter((reference) => !paired.has(reference));
  // The gateway renames a file that it converts or downloads.
  if (unpaired.length === spare.length)
    for (const reference of unpaired) paired.set(reference, spare.shift() as (typeof spare)[number]);

  const traced = references.map((reference) => {
    const block = paired.get(reference);
    if (reference.outcome !== 'rejected') return traceAttachment(reference, block, context);
    if (!block?.drawn) return reference;
    return traceAttachment({ ...reference, trail: unwritten('', 'In the reply.').trail }, block, context);
  });
  const pairedNames = new Set([...paired.keys()].map(({ source }) => fileName(source)));
  const others = spare.filter(({ name }) => !pairedNames.has(name));
  return [
    ...traced,
    ...others.map((block) => traceAttachment(unwritten(block.name, 'Only its stored block was seen.'), block, context)),
  ];
}
