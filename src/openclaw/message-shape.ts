import { oneOf } from './shape.ts';

const preview = {
  kind: oneOf('canvas'),
  surface: oneOf('assistant_message', 'tool_card', 'node_panel'),
  render: oneOf('url'),
  url: 'reference',
  viewId: 'id',
  title: 'name',
  preferredHeight: 'number',
  className: 'prose',
  style: 'prose',
  sandbox: oneOf('strict', 'scripts'),
  boardWidgetName: 'name',
  mcpApp: { viewId: 'id', serverName: 'id', toolName: 'id', toolCallId: 'id' },
} as const;

export const BLOCK_TYPES = oneOf(
  ...['text', 'input_text', 'output_text', 'thinking', 'canvas', 'present_view'],
  ...['image', 'audio', 'video', 'attachment', 'attachment_error'],
  ...['toolCall', 'toolUse', 'toolResult', 'tool_call', 'tool_use', 'tool_result'],
);

const fileFields = {
  type: BLOCK_TYPES,
  text: 'message',
  url: 'address',
  artifactId: 'id',
  alt: 'reference',
  fileName: 'reference',
  data: 'presence',
  omitted: 'flag',
  source: { url: 'address', data: 'presence' },
  attachment: {
    url: 'address',
    artifactId: 'id',
    kind: oneOf('image', 'audio', 'video', 'document'),
    label: 'reference',
    code: 'id',
  },
} as const;

/** `mediaUrl` and its like are not read by the gateway. They are kept so that their author can be told. */
export const toolResultShape = {
  content: [fileFields, 'message'],
  details: 'free',
  isError: 'flag',
  media: 'free',
  mediaUrl: 'free',
  mediaUrls: 'free',
} as const;

const block = {
  ...fileFields,
  ...toolResultShape,
  preview,
  id: 'id',
  name: 'id',
  arguments: 'free',
  input: 'free',
  toolCallId: 'id',
  toolName: 'id',
} as const;

export const ROLES = oneOf('user', 'assistant', 'toolResult', 'custom', 'system');

export const messageShape = {
  role: ROLES,
  content: [block, 'message'],
  text: 'message',
  model: oneOf('delivery-mirror', 'gateway-injected'),
  timestamp: 'number',
  stopReason: oneOf('stop', 'toolUse', 'aborted', 'error'),
  errorMessage: 'error',
  idempotencyKey: 'id',
  customType: oneOf('run-failed-before-reply'),
  provenance: { kind: oneOf('internal_system', 'inter_session') },
  toolCallId: 'id',
  toolName: 'id',
  isError: 'flag',
  details: 'free',
  openclawAbort: {},
  openclawTtsSupplement: {},
  openclawStreamFallback: { itemId: 'id' },
  openclawDelivery: { replyToId: 'id', replyToCurrent: 'flag', audioAsVoice: 'flag', mediaUrls: ['reference'], tts: {} },
  __openclaw: {
    id: 'id',
    runId: 'id',
    steerTargetRunId: 'id',
    turnBoundary: 'flag',
    transport: { channel: 'id', messageId: 'id' },
    truncated: 'flag',
    reason: oneOf('oversized'),
    kind: oneOf('reset', 'compaction'),
  },
} as const;
