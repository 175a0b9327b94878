import { compact, type Fields, fieldsOf, listOf, parseJson, stringOf } from '../general/fields.ts';
import { isTooDeep } from '../general/json.ts';
import { isToolBlock } from './blocks.ts';
import type { Fact } from './facts.ts';
import { messageShape } from './message-shape.ts';
import type { StoredMessage } from './messages.ts';
import { decodeMessage } from './messages.ts';
import type { Body, RequestSummary } from './method.ts';
import { METHODS } from './methods.ts';
import { otherEvent } from './run-events.ts';
import type { Rewrite } from './shape.ts';
import { keep, oneOf, type Shape } from './shape.ts';

/** A frame's place in the protocol. `name` is the event's, or the method of a request or of the one that it answers. */
export interface FrameHead {
  type: string;
  name: string;
}

const errorShape = { code: 'id', message: 'error', details: { type: 'id' } } as const;
const envelope = { type: oneOf('req', 'res', 'event'), id: 'id', method: 'id', event: 'id', seq: 'number', ok: 'flag' } as const;

function bodyOf({ type, name }: FrameHead): Body | undefined {
  if (type === 'event') return METHODS.get(name)?.event ?? otherEvent;
  return type === 'req' || type === 'res' ? METHODS.get(name)?.[type] : undefined;
}

/** The fields that are kept of a whole frame, or nothing if it is not read. */
export function shapeOf(head: FrameHead): Shape | undefined {
  const shape = bodyOf(head)?.shape;
  return shape && (head.type === 'req' ? { ...envelope, params: shape } : { ...envelope, payload: shape, error: errorShape });
}

const subjectShape = {
  sessionKey: 'id',
  key: 'id',
  docId: 'id',
  viewId: 'id',
  artifactId: 'id',
  offset: 'number',
  messageId: 'id',
} as const;

export function summarizeRequest(params: unknown, rewrite?: Rewrite): RequestSummary {
  const { key, sessionKey = key, offset, messageId, ...ids } = keep(subjectShape, params, rewrite) ?? {};
  return compact({ sessionKey, ...ids, older: Boolean(offset || messageId) || undefined });
}

/** The gateway's words, if a response is a refusal. */
export function errorOf(frame: Fields): string | undefined {
  const error = keep(errorShape, frame.error);
  // One method refuses inside a response that says it succeeded.
  return frame.ok === false ? error?.message || error?.code || 'refused' : stringOf(fieldsOf(frame.payload).unavailableReason);
}

type Frame = FrameHead & { id?: string; request?: RequestSummary };

export function decodeParsed(frame: Frame, fields: Fields): Fact[] {
  const exchange = {
    id: frame.id,
    request: frame.request ?? {},
    error: errorOf(fields),
    errorType: keep(errorShape, fields.error)?.details?.type,
  };
  return bodyOf(frame)?.decode(frame.type === 'req' ? fields.params : fields.payload, exchange) ?? [];
}

export function decodeFrame(frame: Frame & { text: string }): Fact[] {
  const json = bodyOf(frame) && parseJson(frame.text);
  return json && !isTooDeep(json) ? decodeParsed(frame, fieldsOf(json)) : [];
}

/** A response names no method, but the hello can be told by its type when its request was not seen. */
export const methodOfUnpaired = (response: Fields): string => (fieldsOf(response.payload).type === 'hello-ok' ? 'connect' : '');

/** The few words that tell one event of a name from another, read from the start of its text. */
export function gistOf({ name, text }: { name: string; text: string }): string[] {
  const fields = name === 'session.message' ? ['role'] : ['state', 'stream', 'phase'];
  return fields.flatMap((field) => new RegExp(`"${field}":"([\\w-]+)"`).exec(text.slice(0, 400))?.[1] ?? []);
}

/**
 * Removes from a history response, in place, the messages that are not wanted. `isComplete`: no wanted message is older
 * than the page, which its first row no longer shows.
 */
export function narrowHistory(frame: Fields, isWanted: (message: StoredMessage) => boolean, isComplete: boolean): void {
  const payload = fieldsOf(fieldsOf(fieldsOf(frame.payload).initialHistory).payload ?? frame.payload);
  const isKept = (entry: unknown) => isWanted(decodeMessage(keep(messageShape, fieldsOf(entry).message ?? entry) ?? {}));
  const [first] = listOf(payload.messages);
  if (first && !isKept(first) && (isComplete || payload.hasMore === undefined)) payload.hasMore = !isComplete;
  payload.messages = listOf(payload.messages).filter(isKept);
}

export const bringsHistory = (head: FrameHead & { text: string }): boolean =>
  head.type === 'res' && head.text.includes('"messages":[{');

export const bringsDashboard = ({ type, name }: FrameHead): boolean => type === 'res' && name === 'board.get';

/** A frame or a message without the arguments and results of some tool calls. Their names and whether they failed stay. */
export function withoutTools(shape: Shape, frame: Fields, isLeftOut: (callId: string) => boolean): Fields {
  const callOf = (holder: Fields) => stringOf(holder.toolCallId ?? (isToolBlock(holder) ? holder.id : undefined));
  const rewrite: Rewrite = (leaf, value, holders) => {
    const call = leaf === 'id' || leaf === 'flag' || typeof leaf !== 'string' ? undefined : holders.map(callOf).find(Boolean);
    return call !== undefined && isLeftOut(call) ? undefined : value;
  };
  return fieldsOf(keep(shape, frame, rewrite));
}
