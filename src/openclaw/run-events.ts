import { fieldsOf } from '../general/fields.ts';
import { textsOf } from './blocks.ts';
import { type RunFact, type Unreadable, unreadable } from './facts.ts';
import { messageShape, toolResultShape } from './message-shape.ts';
import { type Content, contentOf, toolResultOf, unreadablePartOf } from './messages.ts';
import { body } from './method.ts';
import { oneOf } from './shape.ts';

const ENDINGS = new Map<string | undefined, 'done' | 'aborted' | 'failed'>([
  ['final', 'done'],
  ['aborted', 'aborted'],
  ['error', 'failed'],
]);

const STATES = oneOf('status', 'delta', 'final', 'aborted', 'error');

export const chatEvent = body(
  {
    runId: 'id',
    sessionKey: 'id',
    state: STATES,
    message: messageShape,
    errorMessage: 'error',
  },
  ({ runId, sessionKey, state, message, errorMessage }) => {
    if (!runId || !state || !STATES.has(state)) return unreadable(runId ? 'chat.state' : 'chat.runId');
    // A message that is added with chat.inject has no run, and is pushed as a stored message too.
    if (runId.startsWith('inject-')) return undefined;
    const fault = message && unreadablePartOf(message);
    if (fault && state === 'delta') return unreadable(fault);
    const run = { runId, sessionKey };
    const ending = ENDINGS.get(state);
    if (ending) return { ...run, kind: 'run-ended', state: ending, content: message && contentOf(message), error: errorMessage };
    if (state === 'delta' && message) return { ...run, kind: 'run-delta', text: textsOf(message).join('\n') };
    return { ...run, kind: 'run-active', starts: state === 'status' };
  },
);

/** The gateway cuts the last message at about 4,096 characters, and marks that only with an ellipsis. */
const lastMessage = (text: string): Content => ({
  texts: [text],
  files: [],
  canvases: [],
  cut: text.length > 4000 && text.endsWith('…') ? 'shortened' : undefined,
});

/** The streamed text and the reasoning in these events are not kept: `chat` has the one, and nothing reads the other. */
export const agentEvent = body(
  {
    runId: 'id',
    sessionKey: 'id',
    stream: 'id',
    data: {
      phase: oneOf('start', 'update', 'result', 'end', 'error'),
      mediaUrl: 'reference',
      mediaUrls: ['reference'],
      aborted: 'flag',
      fallbackStepFromFailureDetail: 'error',
      terminalReply: { text: 'message' },
      name: 'id',
      toolCallId: 'id',
      args: 'free',
      isError: 'flag',
      result: toolResultShape,
    },
  },
  ({ runId, sessionKey, stream, data = {} }): RunFact | Unreadable => {
    if (!runId || !stream) return unreadable(runId ? 'agent.stream' : 'agent.runId');
    if (stream === 'tool' && !(data.toolCallId && data.phase && data.name)) return unreadable('agent.data');
    const run = { runId, sessionKey };
    const { phase, toolCallId, mediaUrl, mediaUrls = [], fallbackStepFromFailureDetail: error } = data;
    if (stream === 'assistant' && (mediaUrl || mediaUrls.length))
      return { ...run, kind: 'run-media', references: mediaUrl ? [...mediaUrls, mediaUrl] : mediaUrls };
    if (stream === 'tool' && toolCallId && phase !== 'update') {
      const result = phase === 'result' ? toolResultOf(fieldsOf(data.result), data.isError) : undefined;
      return { ...run, kind: 'run-tool', use: { id: toolCallId, name: data.name ?? '', args: data.args, result } };
    }
    if (stream === 'lifecycle' && phase === 'end') {
      const text = data.terminalReply?.text;
      return { ...run, kind: 'run-model-done', content: text ? lastMessage(text) : undefined, aborted: data.aborted === true };
    }
    // The provider's own words are only here.
    if (error) return { ...run, kind: 'run-provider-error', error };
    if (stream === 'lifecycle' && phase === 'error' && data.aborted === false) return { ...run, kind: 'run-model-failed' };
    return {
      ...run,
      kind: 'run-active',
      stream,
      starts: stream === 'run_status' || (stream === 'lifecycle' && phase === 'start'),
    };
  },
);

/** Of any other event, only the run that it names is kept. */
export const otherEvent = body({ runId: 'id' }, ({ runId }) => runId && { kind: 'other-event', runId });
