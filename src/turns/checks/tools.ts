import { fieldsOf, listOf, parseJson, stringOf, stringsOf } from '../../general/fields.ts';
import { toolResultPreview } from '../../normalizer/embeds/canvas-blocks.ts';
import { normalize } from '../../normalizer/normalize.ts';
import type { Preview } from '../../normalizer/types.ts';
import { quote } from '../../problems/problem.ts';
import type { ToolUse } from '../assemble/record.ts';
import type { Case } from './case.ts';
import { type Attachment, type Finding, observed, step } from './model.ts';
import { type Written, writtenIn } from './written.ts';

const MAKES_OUTPUT = /^(?:show_widget|canvas|tts|(?:image|video|music)_generate)$/;

/** `tool_call` wraps a tool that is not offered directly. */
function unwrap(use: ToolUse): ToolUse {
  const { id, args } = fieldsOf(use.args);
  return use.name === 'tool_call' && typeof id === 'string' ? { ...use, name: id.split(':').at(-1) ?? id, args } : use;
}

function mediaArguments({ name, args }: ToolUse): string[] {
  if (name !== 'message') return [];
  const fields = fieldsOf(args);
  const holders = [fields, ...listOf(fields.attachments).map(fieldsOf)];
  return stringsOf([
    ...holders.flatMap((holder) => [holder.media, holder.mediaUrl, holder.path, holder.filePath]),
    ...listOf(fields.mediaUrls),
  ]);
}

/** What tool calls add to a turn: the files that they send, the widgets that they make, and how they failed. */
export function readTools({ turn, rules, raw }: Case): Written & { previews: { preview: Preview; event: number }[] } {
  const uses = [...turn.tools.values()].map(unwrap);
  const attachments = new Map<string, Attachment>();
  const errors = new Map<string, Finding>();
  const found: ReturnType<typeof readTools> = { attachments: [], embeds: [], tags: [], general: [], previews: [] };

  for (const use of uses) {
    const { name, result = '', event } = use;
    const mediaUrls = mediaArguments(use);
    const reason = stringOf(fieldsOf(parseJson(result)).error) ?? result;
    const failure = use.failed
      ? observed(
          'delivery/tool-error',
          `The ${name} tool failed: ${quote(reason.replace(/\s+/g, ' '))}`,
          'Nothing from this call is shown.',
          [event],
        )
      : undefined;
    if (mediaUrls.length || MAKES_OUTPUT.test(name)) {
      // A later call that works is the model's retry.
      if (failure) errors.set(name, failure);
      else if (use.result !== undefined) errors.delete(name);
    }
    const sent = mediaUrls.length
      ? writtenIn(normalize({ mediaUrls }, { release: rules.release }), [event], `In a call of the ${name} tool.`).attachments
      : [];
    for (const attachment of sent) {
      const trail = [...attachment.trail, step('gateway', 'failed', failure?.message ?? '')];
      attachments.set(attachment.source, failure ? { ...attachment, outcome: 'rejected', trail } : attachment);
    }

    const preview = toolResultPreview(result, rules);
    if (preview) found.previews.push({ preview, event });
    // A file that was only read may well quote directives.
    if (preview || name === 'read' || !/media:|\[embed\s/i.test(result)) continue;
    const printed = writtenIn(
      normalize({ role: 'toolResult', content: result }, { release: rules.release }),
      [event],
      `In the result of the ${name} tool.`,
    );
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
    found.embeds.push(
      ...printed.embeds.filter((embed) => !raw.text.includes(embed.preview?.viewId ?? embed.preview?.url ?? '')).map(unplaced),
    );
  }
  return { ...found, attachments: [...attachments.values()], general: [...errors.values()] };
}
