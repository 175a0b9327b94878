import type * as z from 'zod/mini';
import type { FrameEvent, Logged } from '../../events/event.ts';
import { fieldsOf } from '../../general/fields.ts';
import { textsOf } from '../../openclaw/blocks.ts';
import type { payloads } from '../../openclaw/gateway-frames.ts';
import { copyOf, type TurnRecord } from './record.ts';
import { noteTool } from './rows.ts';

export function readChat(
  turn: TurnRecord,
  { state, message, errorMessage }: z.infer<typeof payloads.chat>,
  event: Logged<FrameEvent>,
): void {
  const copy = message && copyOf(message, event);
  if (state === 'delta' && copy) turn.stream.add(copy.text, event.carried ?? 0, event.key, event.time);
  if (state !== 'final' && state !== 'aborted' && state !== 'error') return;
  turn.final = copy ?? turn.final;
  turn.finish(state === 'final' ? 'done' : state === 'error' ? 'failed' : 'aborted', event.time);
  if (state !== 'final') turn.ending = { event: event.key, error: errorMessage, ...turn.ending };
}

export function readAgent(turn: TurnRecord, { stream, data }: z.infer<typeof payloads.agent>, event: Logged<FrameEvent>): void {
  if (stream === 'assistant') {
    const named = [...(data.mediaUrls ?? []), ...(data.mediaUrl ? [data.mediaUrl] : [])];
    if (named.length) turn.announced = [...new Set([...turn.announced, ...named])];
  } else if (stream === 'tool' && data.toolCallId && data.phase !== 'update') {
    const result = data.phase === 'result' ? textsOf(fieldsOf(data.result)).join('\n') : undefined;
    noteTool(turn, data.toolCallId, { name: data.name ?? '', args: data.args, result, failed: data.isError, event: event.key });
  } else if (stream === 'lifecycle') {
    const text = data.terminalReply?.text;
    if (text)
      turn.endOfRun = {
        text,
        blocks: [],
        event: event.key,
        time: event.time,
        truncated: text.length > 4000 && text.endsWith('…'),
        reading: event.reading,
      };
    // The provider's own words are only here.
    if (data.fallbackStepFromFailureDetail) turn.ending = { event: event.key, detail: data.fallbackStepFromFailureDetail };
    // Runs of other clients send no chat events, so this can be the only sign that one has ended.
    if (data.phase === 'end' && !turn.stream.steps.length && turn.prompt === undefined)
      turn.finish(data.aborted ? 'aborted' : 'done', event.time);
  }
}
