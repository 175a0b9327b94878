import { type Fields, fieldsOf, listOf, stringOf } from '../general/fields.ts';
import { isToolBlock } from '../openclaw/blocks.ts';
import { codeFor } from '../openclaw/file-codes.ts';
import { fileOf } from '../openclaw/messages.ts';
import type { Rules } from '../openclaw/releases.ts';
import { quote } from '../problems/problem.ts';
import type { Report } from './report.ts';
import type { MediaDirective } from './types.ts';

/** The Control UI takes a message with any trace of a tool for a tool result, whatever its role. */
export function isToolMessage(message: Fields): boolean {
  const named = ['toolCallId', 'tool_call_id', 'toolUseId', 'tool_use_id', 'toolName', 'tool_name'].some(
    (name) => typeof message[name] === 'string',
  );
  return named || listOf(message.content).some((block) => isToolBlock(fieldsOf(block)));
}

export function isTextBlock(block: Fields, role: unknown, rules: Rules): boolean {
  if (typeof block.text !== 'string') return false;
  if (block.type === 'text') return true;
  return (
    rules.responseBlocks &&
    (block.type === 'input_text' ? role === 'user' || role === 'assistant' : block.type === 'output_text' && role === 'assistant')
  );
}

/** The source of a block that the Control UI shows as an attachment. */
export function attachmentSource(block: Fields, fromAssistant: boolean, rules: Rules): string | undefined {
  if (block.type === 'attachment') {
    const { url, label, kind } = fieldsOf(block.attachment);
    return typeof label === 'string' && /^(?:image|audio|video|document)$/.test(stringOf(kind) ?? '') ? stringOf(url) : undefined;
  }
  if (!fromAssistant) return undefined;
  if (rules.richBlocks && (block.type === 'audio' || block.type === 'video') && stringOf(block.url)?.trim())
    return stringOf(block.url)?.trim();
  if (block.type !== 'audio' || !rules.audioBlocks) return undefined;
  const source = fieldsOf(block.source);
  const data = source.type === 'base64' ? stringOf(source.data)?.trim() : undefined;
  if (!data) return (source.type === 'url' && stringOf(source.url)?.trim()) || undefined;
  const type = stringOf(source.media_type)?.trim();
  return data.startsWith('data:')
    ? data
    : `data:${type?.toLowerCase().startsWith('audio/') ? type : 'audio/mpeg'};base64,${data}`;
}

/** The page draws these by other code than attachments: a picture, and the gateway's refusal of a file. */
export function reportOutcomeBlock(block: Fields, report: Report): void {
  if (block.type !== 'image' && block.type !== 'attachment_error') return;
  const { label, url, error, kind } = fileOf(block);
  const source = label ?? (url && !url.startsWith('data:') ? url : kind);
  const faults = error
    ? [
        {
          code: codeFor(error),
          what: `The gateway refused ${quote(source)} (${error}).`,
          effect: 'The page shows an error card.',
        },
      ]
    : [];
  report.add<MediaDirective>(undefined, { kind: 'media', form: 'block', source, accepted: !error }, faults);
}
