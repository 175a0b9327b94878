import { digestOf } from '../general/digest.ts';
import { type Fields, fieldsOf, stringOf } from '../general/fields.ts';
import { timeOf } from '../general/time.ts';
import { blocksOf, FILE_BLOCKS, isToolBlock, textsOf } from './blocks.ts';
import { BLOCK_TYPES, type messageShape } from './message-shape.ts';
import { PHRASES } from './phrases.ts';
import type { Kept } from './shape.ts';

type Stored = Kept<typeof messageShape>;

/** What the gateway put in a message in place of a reference. */
export interface FileBlock {
  kind: string;
  /** Only ever the last part of the path. */
  label?: string;
  url?: string;
  artifactId?: string;
  /** The gateway's code, if it refused the file. */
  error?: string;
  /** It has its bytes with it. */
  inline: boolean;
}

export interface ToolResult {
  text: string;
  failed: boolean;
  /** It says whether it failed. */
  tellsOutcome: boolean;
  hasImage: boolean;
  /** The types of its blocks besides text. */
  blockTypes: string[];
  /** All but the content. */
  fields: Fields;
}

/** A tool's call, its result, or both. */
export interface ToolUse {
  id: string;
  name: string;
  args?: unknown;
  result?: ToolResult;
}

export interface Content {
  /** One for each text block. */
  texts: string[];
  files: FileBlock[];
  /** `canvas` and `present_view` blocks, for the normalizer. */
  canvases: Fields[];
  /** The types of the blocks that nothing reads. */
  otherBlocks?: string[];
  /** `placeholder`: history put a notice in place of the whole message. */
  cut?: 'shortened' | 'placeholder';
  delivery?: Stored['openclawDelivery'];
  isSpeechOfAnswer?: boolean;
  /** The field that is not as any known release has it, so that the rest may be only a part. */
  unreadable?: string;
}

/** The model, as its answer or before a tool call; or the gateway, as its record of a delivery, a file or an error. */
export type Author = 'model' | 'commentary' | 'mirror' | 'media' | 'notice';

/** Where a prompt came from, and where its reply goes. */
export interface Channel {
  name: string;
  /** The channel's own id of the prompt. */
  messageId?: string;
}

export interface StoredMessage extends Content {
  /** A `boundary` marks a reset or a compaction. */
  kind: 'prompt' | 'reply' | 'boundary' | 'other';
  /** Its id, or a stand-in where an older release gives none. */
  key: string;
  id?: string;
  /** Tells apart the pieces of one message that history lists as rows of their own. */
  part: string;
  runId?: string;
  time?: number;
  author: Author;
  tools: ToolUse[];
  /** For the gateway's record of an answer's files: which of the run's messages that answer is, from 1. */
  filesOf?: number;
  /** For a prompt sent during a run: that run, which answers it. */
  steers?: string;
  /** For a prompt that did not come from the web chat. */
  channel?: Channel;
  /** It does not answer the prompt before it. */
  startsTurn: boolean;
  ended?: 'aborted' | 'failed';
  error?: string;
}

const ROW_SUFFIX = /:(?:user|assistant|assistant-media(?::\d+)?|terminal-error|message-tool:.*)$/;

export function fileOf(block: Fields): FileBlock {
  const type = stringOf(block.type) ?? '';
  const fields = type.startsWith('attachment') ? fieldsOf(block.attachment) : block;
  const source = fieldsOf(block.source);
  const url = stringOf(fields.url) ?? stringOf(source.url);
  const label = stringOf(fields.label) ?? stringOf(fields.fileName) ?? stringOf(fields.alt);
  return {
    kind: stringOf(fields.kind) ?? type,
    label: label && withoutCopyMark(label),
    url,
    artifactId: stringOf(fields.artifactId),
    error: type === 'attachment_error' ? (stringOf(fields.code) ?? 'delivery-failed') : undefined,
    inline: Boolean(block.data ?? source.data) || url?.startsWith('data:') === true,
  };
}

/** The gateway adds a UUID to the name of a file that it has copied. */
export const withoutCopyMark = (name: string): string => name.replace(/---[\da-f-]{36}(?=\.\w+$|$)/, '');

export function toolResultOf(result: Fields, isError: unknown): ToolResult {
  const { details, media, mediaUrl, mediaUrls } = result;
  return {
    text: textsOf(result).join('\n'),
    failed: isError === true,
    tellsOutcome: isError !== undefined,
    hasImage: blocksOf(result).some(({ type }) => type === 'image'),
    blockTypes: blocksOf(result).flatMap(({ type }) => (type === 'text' ? [] : String(type))),
    fields: { details, media, mediaUrl, mediaUrls },
  };
}

function toolUseOf(holder: Fields): ToolUse {
  if (/result/i.test(stringOf(holder.type ?? holder.role) ?? '')) {
    const result = toolResultOf(holder, holder.isError);
    return { id: stringOf(holder.toolCallId) ?? '', name: stringOf(holder.toolName) ?? '', result };
  }
  return { id: stringOf(holder.id) ?? '', name: stringOf(holder.name) ?? '', args: holder.arguments ?? holder.input };
}

function cutOf({ __openclaw }: Stored, lastText = ''): Content['cut'] {
  if (__openclaw?.reason === 'oversized' || PHRASES.placeholder.test(lastText.slice(0, 60))) return 'placeholder';
  return __openclaw?.truncated || PHRASES.truncated.test(lastText.slice(-17)) ? 'shortened' : undefined;
}

/** Blocks of known releases that hold nothing of an answer. */
const UNREAD_BLOCKS = /^(?:clawhub|openclaw_pairing_qr|(?:redacted_)?thinking|reasoning)$/;

function isReadable(block: Fields): boolean {
  const type = stringOf(block.type) ?? '';
  if (!BLOCK_TYPES.has(type)) return UNREAD_BLOCKS.test(type);
  if (type.endsWith('text')) return block.text !== undefined;
  return !type.startsWith('attachment') || block.attachment !== undefined;
}

export function unreadablePartOf(message: Stored): string | undefined {
  if (message.role !== 'assistant') return undefined;
  if (message.content === undefined && message.text === undefined) return 'message.content';
  return blocksOf(message).every(isReadable) ? undefined : 'message.content[]';
}

export function contentOf(message: Stored): Content {
  const blocks = blocksOf(message);
  const texts = textsOf(message);
  return {
    texts,
    files: blocks.filter((block) => FILE_BLOCKS.has(String(block.type)) && isReadable(block)).map(fileOf),
    canvases: blocks.filter(({ type }) => type === 'canvas' || type === 'present_view'),
    otherBlocks: blocks.flatMap(({ type }) => (BLOCK_TYPES.has(String(type)) ? [] : String(type))),
    cut: cutOf(message, texts.at(-1)),
    delivery: message.openclawDelivery,
    isSpeechOfAnswer: message.openclawTtsSupplement && true,
    unreadable: unreadablePartOf(message),
  };
}

const failedBeforeReply = (message: Stored) => message.customType === 'run-failed-before-reply';

/** Input from cron or another session is labelled as the assistant's, though the model did not write it. */
export const isByAssistant = ({ role, provenance }: Fields): boolean => role === 'assistant' && !provenance;

function kindOf(message: Stored): StoredMessage['kind'] {
  if (isByAssistant(message) || failedBeforeReply(message)) return 'reply';
  if (message.role === 'user' || message.role === 'assistant') return 'prompt';
  return message.role === 'system' && message.__openclaw?.kind ? 'boundary' : 'other';
}

function authorOf(message: Stored, callsTools: boolean): Author {
  if (failedBeforeReply(message) || message.idempotencyKey?.endsWith(':terminal-error')) return 'notice';
  if (message.model === 'delivery-mirror') return 'mirror';
  if (message.openclawTtsSupplement || message.idempotencyKey?.includes(':assistant-media')) return 'media';
  return message.openclawStreamFallback || callsTools ? 'commentary' : 'model';
}

function endOf(message: Stored): StoredMessage['ended'] {
  if (message.openclawAbort || message.stopReason === 'aborted') return 'aborted';
  return message.stopReason === 'error' || failedBeforeReply(message) ? 'failed' : undefined;
}

/** The run that a message names: directly, or in the key of a row that the gateway added for it. */
function runOf({ __openclaw, idempotencyKey = '' }: Stored): string | undefined {
  const id = __openclaw?.runId ?? (ROW_SUFFIX.test(idempotencyKey) ? idempotencyKey.replace(ROW_SUFFIX, '') : undefined);
  // The gateway masks an id that happens to look like a secret.
  return id && /\*{3}|…/.test(id) ? undefined : id;
}

function channelOf({ __openclaw }: Stored): Channel | undefined {
  const { channel: name, messageId } = __openclaw?.transport ?? {};
  return name && name !== 'webchat' ? { name, messageId } : undefined;
}

/** A message of a transcript, whether a frame or a file brought it. */
export function decodeMessage(message: Stored): StoredMessage {
  const { role, timestamp, __openclaw: meta } = message;
  const content = contentOf(message);
  const tools = (role === 'toolResult' ? [message] : blocksOf(message).filter(isToolBlock)).map(toolUseOf);
  return {
    ...content,
    kind: kindOf(message),
    key: meta?.id ?? `${role} ${timestamp ?? digestOf(content.texts.join())}`,
    id: meta?.id,
    part: message.openclawStreamFallback?.itemId ?? '',
    runId: runOf(message),
    time: timeOf(timestamp),
    author: authorOf(message, tools.length > 0),
    tools,
    filesOf: Number(/:assistant-media:(\d+)$/.exec(message.idempotencyKey ?? '')?.[1]) || undefined,
    steers: meta?.steerTargetRunId,
    channel: channelOf(message),
    startsTurn: meta?.turnBoundary === true,
    ended: endOf(message),
    error: message.errorMessage,
  };
}
