import { fieldsOf, listOf, parseJson, stringOf, stringsOf } from '../../general/fields.ts';
import { toolResultPreview } from '../../normalizer/embeds/canvas-blocks.ts';
import { normalize } from '../../normalizer/normalize.ts';
import { unwrapped } from '../../openclaw/tools.ts';
import { quote } from '../../problems/problem.ts';
import type { ToolRecord } from '../assemble/record.ts';
import type { Check, ObservedTurn } from './check.ts';
import { embedsIn, withNewEmbeds } from './embeds/carried.ts';
import type { Finding } from './finding.ts';
import { observed } from './finding.ts';
import { step } from './trail.ts';
import type { Attachment, Embed, Results } from './turn.ts';
import { writtenIn } from './written.ts';

const MAKES_OUTPUT = /^(?:show_widget|canvas|tts|(?:image|video|music)_generate)$/;

function mediaArguments({ name, args }: ToolRecord): string[] {
  if (name !== 'message') return [];
  const fields = fieldsOf(args);
  const holders = [fields, ...listOf(fields.attachments).map(fieldsOf)];
  return stringsOf([
    ...holders.flatMap((holder) => [holder.media, holder.mediaUrl, holder.path, holder.filePath]),
    ...listOf(fields.mediaUrls),
  ]);
}

/** What tool calls add to a turn: the files that they send, the widgets that they make, and how they failed. */
function readTools(observedTurn: ObservedTurn, results: Readonly<Results>) {
  const {
    record: turn,
    release: { rules },
    raw,
  } = observedTurn;
  const uses = [...turn.tools.values()].map(unwrapped);
  const attachments = new Map<string, Attachment>();
  const errors = new Map<string, Finding>();
  const embeds: Embed[] = [];

  for (const use of uses) {
    const { name, event } = use;
    const result = use.result?.text ?? '';
    const mediaUrls = mediaArguments(use);
    const reason = stringOf(fieldsOf(parseJson(result)).error) ?? result;
    const failure = use.result?.failed
      ? observed('delivery/tool-error', {
          what: `The ${name} tool failed: ${quote(reason.replace(/\s+/g, ' '))}`,
          effect: 'Nothing from this call is shown.',
          events: [event],
        })
      : undefined;
    if (mediaUrls.length || MAKES_OUTPUT.test(name)) {
      // A later call that works is the model's retry.
      if (failure) errors.set(name, failure);
      else if (use.result !== undefined) errors.delete(name);
    }
    const sent = mediaUrls.length
      ? writtenIn(normalize({ mediaUrls }, { release: rules.release }), {
          events: [event],
          where: `In a call of the ${name} tool.`,
        }).attachments
      : [];
    for (const attachment of sent) {
      const trail = [...attachment.trail, step('gateway', 'failed', failure?.message ?? '')];
      attachments.set(attachment.source, failure ? { ...attachment, outcome: 'rejected', trail } : attachment);
    }

    const preview = toolResultPreview(result, rules);
    if (preview)
      embeds.push(...embedsIn([{ type: 'canvas', preview }], { events: [event], where: 'In a tool result.' }, observedTurn));
    // A file that was only read may well quote directives.
    if (preview || name === 'read' || !/media:|\[embed\s/i.test(result)) continue;
    const printed = writtenIn(normalize({ role: 'toolResult', content: result }, { release: rules.release }), {
      events: [event],
      where: `In the result of the ${name} tool.`,
    });
    const unplaced = <T extends { findings: Finding[] }>(item: T): T => ({
      ...item,
      span: undefined,
      findings: item.findings.map((finding) => ({ ...finding, span: undefined })),
    });
    for (const attachment of rules.readsToolMedia ? [] : printed.attachments) {
      const handled =
        raw.text.includes(attachment.source) || turn.announced.includes(attachment.source) || MAKES_OUTPUT.test(name);
      if (!handled && !attachments.has(attachment.source)) attachments.set(attachment.source, unplaced(attachment));
    }
    embeds.push(
      ...printed.embeds.filter((embed) => !raw.text.includes(embed.preview?.viewId ?? embed.preview?.url ?? '')).map(unplaced),
    );
  }
  for (const { source } of results.attachments) attachments.delete(source);
  return {
    attachments: [...results.attachments, ...attachments.values()],
    embeds: withNewEmbeds(results.embeds, embeds),
    findings: [...errors.values()],
  };
}

export const tools: Check = { name: 'Tools', run: readTools };
