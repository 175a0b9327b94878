import { type Fields, fieldsOf, listOf } from '../general/fields.ts';

/** Where a streaming frame keeps its cumulative text, and the addition beside it. */
export interface Delta {
  stream: string;
  holder: Fields & { text: string };
  addition: { holder: Fields; field: string };
}

export function deltaOf(frame: unknown): Delta | undefined {
  const { event, payload } = fieldsOf(frame);
  const fields = fieldsOf(payload);
  const isChat = event === 'chat' && fields.state === 'delta';
  if (!isChat && !(event === 'agent' && fields.stream === 'assistant')) return undefined;
  const holder = fieldsOf(isChat ? listOf(fieldsOf(fields.message).content)[0] : fields.data);
  if (typeof holder.text !== 'string' || typeof fields.runId !== 'string') return undefined;
  return {
    stream: `${event} ${fields.runId}`,
    holder: holder as Delta['holder'],
    addition: isChat ? { holder: fields, field: 'deltaText' } : { holder, field: 'delta' },
  };
}

const TEXT_FIELD = '"text":"';
const HEAD = /^\{"type":"event","event":"(chat|agent)","payload":\{.*?"runId":"([^"\\]+)"/;
const STRING_BODY = /[^"\\]*(?:\\.[^"\\]*)*/y;
const SHORTEST_CARRIED = 256;
const MOST_STREAMS = 32;

/**
 * Each delta repeats the whole reply so far. This cuts the repeat out of the frame before it is parsed,
 * so that parsing and memory grow with the reply and not with its square.
 */
export class DeltaTrimmer {
  readonly #last = new Map<string, { escaped: string; length: number }>();

  /** `keep` makes this frame, whose whole text has the given length, the one that the next is trimmed against. */
  trim(raw: string): { json: string; carried: number; keep?: (length: number) => void } {
    const start = raw.indexOf(TEXT_FIELD) + TEXT_FIELD.length;
    const head = start >= TEXT_FIELD.length ? HEAD.exec(raw.slice(0, Math.min(start, 512))) : null;
    if (!head) return { json: raw, carried: 0 };
    const stream = `${head[1]} ${head[2]}`;
    const last = this.#last.get(stream);
    const repeated = last && raw.slice(start, start + last.escaped.length) === last.escaped ? last : { escaped: '', length: 0 };
    const resume = start + repeated.escaped.length;
    const keep = (length: number) => {
      this.#last.delete(stream);
      if (length < SHORTEST_CARRIED) return;
      STRING_BODY.lastIndex = resume;
      STRING_BODY.test(raw);
      this.#last.set(stream, { escaped: raw.slice(start, STRING_BODY.lastIndex), length });
      for (const oldest of this.#last.keys()) if (this.#last.size > MOST_STREAMS) this.#last.delete(oldest);
    };
    return { json: raw.slice(0, start) + raw.slice(resume), carried: repeated.length, keep };
  }
}
