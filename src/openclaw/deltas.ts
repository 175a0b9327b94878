import { type Fields, fieldsOf, listOf, parseJson } from '../general/fields.ts';
import { keepNewest } from '../general/keep-newest.ts';

/** A frame with the text of a run's reply so far, and where it keeps that text. */
export interface ReplyDelta {
  runId: string;
  holder: Fields & { text: string };
}

const MOST_STREAMS = 32;

export function replyDeltaOf(frame: unknown): ReplyDelta | undefined {
  const { event, payload } = fieldsOf(frame);
  const { state, runId, message } = fieldsOf(payload);
  const holder = fieldsOf(listOf(fieldsOf(message).content)[0]);
  const isDelta = event === 'chat' && state === 'delta' && typeof runId === 'string' && typeof holder.text === 'string';
  return isDelta ? { runId, holder: holder as ReplyDelta['holder'] } : undefined;
}

/** Newer gateways send only what a delta adds. This gives such a frame the older form, less the text that came before. */
export class AddedDeltas {
  /** How long each run's text is so far. */
  readonly #lengths = new Map<string, number>();

  /** Takes every frame, and changes one of the newer form. Returns how many leading characters its text lacks. */
  convert(frame: unknown, carried: number): number {
    const payload = fieldsOf(fieldsOf(frame).payload);
    const { state, runId, message, deltaText, replace } = payload;
    const isAddition = fieldsOf(frame).event === 'chat' && state === 'delta' && !message && typeof deltaText === 'string';
    if (isAddition) payload.message = { role: 'assistant', content: [{ type: 'text', text: deltaText }] };
    const delta = replyDeltaOf(frame);
    if (!delta) return carried;
    const before = isAddition && !replace ? (this.#lengths.get(String(runId)) ?? 0) : carried;
    this.#lengths.delete(delta.runId);
    this.#lengths.set(delta.runId, before + delta.holder.text.length);
    keepNewest(this.#lengths, MOST_STREAMS);
    return before;
  }
}

/** The agent's own streams, of its reply and of its reasoning, are cumulative too. */
function cumulativeText(frame: unknown): string | undefined {
  const { event, payload } = fieldsOf(frame);
  const { stream, data } = fieldsOf(payload);
  const { text } =
    event === 'agent' && (stream === 'assistant' || stream === 'thinking') ? fieldsOf(data) : (replyDeltaOf(frame)?.holder ?? {});
  return typeof text === 'string' ? text : undefined;
}

const TEXT_FIELD = '"text":"';
const HEAD = /^\{"type":"event","event":"(chat|agent)","payload":\{.*?"runId":"([^"\\]+)"/;
const STREAM = /"stream":"\w+"/;
const LONGEST_HEAD = 512;
/** Bounded, because a regular expression's stack grows with each repeat. */
const STRING_BODY = /[^"\\]*(?:\\.[^"\\]*){0,100000}/y;
const SHORTEST_CARRIED = 256;

/**
 * Each delta repeats the whole text so far. This cuts the repeat out of the frame before it is parsed,
 * so that parsing and memory grow with the text and not with its square.
 */
export class DeltaTrimmer {
  readonly #last = new Map<string, { escaped: string; length: number }>();

  readonly #added = new AddedDeltas();

  /** `carried` leading characters are missing from the frame's cumulative text. */
  parse(raw: string): { frame: unknown; carried: number } {
    const { frame, carried: trimmed } = this.#trim(raw);
    const carried = this.#added.convert(frame, trimmed);
    // The next whole text does not follow on from the last one any more.
    if (carried !== trimmed) this.#last.clear();
    return { frame, carried };
  }

  #trim(raw: string): { frame: unknown; carried: number } {
    const opening = raw.slice(0, LONGEST_HEAD);
    const head = HEAD.exec(opening);
    if (!head) return { frame: parseJson(raw), carried: 0 };
    const stream = `${head[1]} ${head[2]} ${STREAM.exec(opening)}`;
    const start = raw.indexOf(TEXT_FIELD) + TEXT_FIELD.length;
    const last = this.#last.get(stream);
    const repeated = last && raw.slice(start, start + last.escaped.length) === last.escaped ? last : { escaped: '', length: 0 };
    const resume = start + repeated.escaped.length;
    const frame = parseJson(raw.slice(0, start) + raw.slice(resume));
    const added = cumulativeText(frame);
    if (added === undefined) return { frame: repeated.length ? parseJson(raw) : frame, carried: 0 };

    STRING_BODY.lastIndex = resume;
    STRING_BODY.test(raw);
    const end = STRING_BODY.lastIndex;
    // The first text field of a frame need not be its cumulative one.
    const isOwnField = parseJson(`"${raw.slice(resume, end)}"`) === added;
    const length = repeated.length + added.length;
    this.#last.delete(stream);
    if (!isOwnField) return { frame: parseJson(raw), carried: 0 };
    if (length >= SHORTEST_CARRIED) this.#last.set(stream, { escaped: raw.slice(start, end), length });
    keepNewest(this.#last, MOST_STREAMS);
    return { frame, carried: repeated.length };
  }
}
