import path from 'node:path';
import { gatewayFunctions } from './gateway-functions.ts';
import { pageFunctions } from './page-functions.ts';

const flagsOf = ({ replyToId = null, replyToCurrent = false, audioAsVoice = false }) => ({
  replyToId,
  replyToCurrent,
  audioAsVoice,
});

function channel(real, input, { sentMedia, markdownImages = false, currentMessageId }) {
  const options = { extractMarkdownImages: markdownImages };
  if (typeof input === 'string') {
    const reply = real.parseReplyDirectives(input, { ...options, currentMessageId });
    return { text: reply.text, media: reply.mediaUrls ?? [], silent: reply.isSilent, ...flagsOf(reply) };
  }
  // In a direct chat, the oldest releases put a stock sentence in place of a silent reply.
  const [entry] = real.createOutboundPayloadPlan([input], { ...options, conversationType: 'group' });
  if (!entry) return { text: '', media: [] };
  const { mediaUrls } = entry.parts;
  if (!sentMedia) return { text: entry.payload.text, media: mediaUrls, ...flagsOf(entry.payload) };
  const [left] = real.filterMessagingToolMediaDuplicates({ payloads: [{ mediaUrls }], sentMediaUrls: sentMedia });
  return { media: left.mediaUrls ?? [] };
}

function controlUi(real, input) {
  const stored = (message) => real.applyAssistantDeliveryDirectives?.(message) ?? message;
  const message = typeof input === 'string' ? stored({ role: 'assistant', content: [{ type: 'text', text: input }] }) : input;
  const { content, replyTarget, audioAsVoice } = real.normalizeMessage(message);
  const ofType = (wanted) => content.filter(({ type }) => type === wanted);
  return {
    text: ofType('text')
      .map(({ text = '' }) => text)
      .join('\n'),
    media: ofType('attachment').map(({ attachment }) => attachment.url),
    canvases: ofType('canvas').map(({ preview }) => preview),
    ...flagsOf({ replyToId: replyTarget?.id, replyToCurrent: replyTarget?.kind === 'current', audioAsVoice }),
  };
}

const frame = (real, preview, { surfaceUrl, allowExternalEmbedUrls = false, embedSandbox = 'scripts' }) => ({
  url: real.frameUrl(preview.url, surfaceUrl, allowExternalEmbedUrls) ?? null,
  sandbox: real.sandbox(embedSandbox, preview.sandbox),
});

/** Gives a function that says what an installed release makes of a vector. It opens no socket. */
export async function realParser(folder) {
  const dist = path.join(folder, 'dist');
  const real = { ...(await gatewayFunctions(dist)), ...(await pageFunctions(dist)) };
  return ({ kind, input, options }) => ({ channel, 'control-ui': controlUi, frame })[kind](real, structuredClone(input), options);
}
