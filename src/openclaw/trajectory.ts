import { type Fields, fieldsOf, listOf, stringOf, stringsOf } from '../general/fields.ts';
import { timeOf } from '../general/time.ts';
import type { Entry } from './own-files.ts';

type Placed = { message: Fields; path: (string | number)[] };

/** The snapshot holds the whole conversation, and is left out when that is long. The texts are then all there is. */
function messagesOfRun({ messagesSnapshot, assistantTexts }: Fields): Placed[] {
  const all = listOf(messagesSnapshot).map((message, at) => ({
    message: fieldsOf(message),
    path: ['data', 'messagesSnapshot', at],
  }));
  const prompt = all.findLastIndex(({ message }) => message.role === 'user');
  const own = prompt < 0 ? [] : all.slice(prompt + 1).filter(({ message }) => typeof message.role === 'string');
  if (own.some(({ message }) => message.role === 'assistant')) return own;
  return stringsOf(assistantTexts).map((content, at) => ({
    message: { role: 'assistant', content },
    path: ['data', 'assistantTexts', at],
  }));
}

/** Reads the lines of a trajectory, in order, as the rows of a transcript. */
export class TrajectoryReader {
  /** The runs whose reply was too large for the file. */
  cut = 0;
  readonly #channels = new Map<unknown, string | undefined>();

  /** Nothing, if the line is not one of a trajectory. */
  read({ type, data: written, ts, seq, runId, sessionId, sessionKey = sessionId }: Fields): Entry[] | undefined {
    if (typeof type !== 'string') return undefined;
    const [data, time] = [fieldsOf(written), timeOf(ts)];
    if (type === 'session.started') this.#channels.set(runId, stringOf(data.messageChannel ?? data.messageProvider));
    const transport = { channel: this.#channels.get(runId) };
    const prompt = { message: { role: 'user', content: stringOf(data.prompt) ?? '', __openclaw: { transport } }, path: [] };
    const messages = type === 'prompt.submitted' ? [prompt] : type === 'model.completed' ? messagesOfRun(data) : [];
    if (type === 'model.completed' && !messages.length && data.truncated) this.cut++;
    const rows = messages.map(({ message, path }, at): Entry => {
      const meta = { ...fieldsOf(message.__openclaw), id: `${runId}-${seq}-${at}`, runId };
      return { kind: 'message', time, path, message: { timestamp: time, ...message, __openclaw: meta } };
    });
    return typeof sessionKey === 'string' ? [{ kind: 'session', id: sessionKey }, ...rows] : rows;
  }
}
