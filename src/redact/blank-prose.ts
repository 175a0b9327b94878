import { toolResultPreview } from '../normalizer/embeds/canvas-blocks.ts';
import { normalize } from '../normalizer/normalize.ts';
import { rulesFor } from '../openclaw/releases.ts';

/** Fields that say how a reply is built, not what it says. Every other string counts as prose. */
const STRUCTURE = new Set(
  `type event id method runId sessionKey key state stream phase role model provider name toolName toolCallId parentToolCallId
  messageId idempotencyKey itemId kind surface render url openUrl viewId docId artifactId alt fileName label mimeType code
  mediaUrl mediaUrls media path filePath replyToId stopReason disposition version canvas canvasHostUrl sandboxUrl sandbox
  action mainKey mainSessionKey title entryId promptId src`.split(/\s+/),
);
const GATEWAY_MARKS = /(NO_REPLY|HEARTBEAT_OK|Media failed|\.\.\.\(truncated\)\.\.\.)/;

const blank = (text: string) =>
  text
    .split(GATEWAY_MARKS)
    .map((part, index) =>
      index % 2
        ? part
        : part
            .replace(/\p{N}/gu, (digit) => '0'.repeat(digit.length))
            .replace(/[\p{L}\p{M}\p{So}]/gu, (letter) => 'x'.repeat(letter.length)),
    )
    .join('');

/** Blanks the words round directives. Lengths and Markdown structure stay, so the findings do too. */
export function blankProse(text: string, key: string): string {
  if (STRUCTURE.has(key)) return text;
  if (key === 'html') return '<p>The document was left out with the prose.</p>';
  const preview = toolResultPreview(text, rulesFor());
  if (preview)
    return JSON.stringify({
      kind: 'canvas',
      view: { id: preview.viewId, url: preview.url },
      presentation: { title: preview.title, sandbox: preview.sandbox },
    });
  let blanked = '';
  for (const { span } of /[[:]/.test(text) ? normalize(text).directives : []) {
    if (span && span.start >= blanked.length)
      blanked += blank(text.slice(blanked.length, span.start)) + text.slice(span.start, span.end);
  }
  return blanked + blank(text.slice(blanked.length));
}
