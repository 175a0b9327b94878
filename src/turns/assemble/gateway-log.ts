import { fileName } from '../../normalizer/media/file-name.ts';
import type { LogFact } from '../../openclaw/facts.ts';
import { type LogKind, type LogLine, withoutQueries } from '../../openclaw/log-lines.ts';
import { withoutCopyMark } from '../../openclaw/messages.ts';
import { serverOf } from '../../openclaw/tools.ts';
import { CLOCK_SKEW } from './coverage.ts';
import type { ReadonlyRecord, Seen } from './record.ts';
import { SendReceipts } from './send-receipts.ts';
import type { TurnIndex } from './turn-index.ts';

/** A line, and the event that brought it. `isShared`: it fits a turn of another session as well. */
export type Quoted = LogLine & { event: number; isShared?: boolean };

/** An answer to a question about the log. */
export type LogReading = Omit<LogFact, 'entries' | 'receipts' | 'kind'> & Seen;

/** The gateway settles a reply's files within this time after its run. */
const AFTER_RUN = 15_000;
/** Allowed for the model's last message and the sending of it, where the run was not seen. */
const LONGEST_MESSAGE = 120_000;

/** A send that gets a 429 is tried three times, and logged only after the last. */
export const RATE_LIMIT_RETRIES = 180_000;

const nameOf = (source: string) => withoutCopyMark(fileName(source));

/** The log masks the middle of a name that looks like a key. */
function isLoggedAs(name: string, logged: string): boolean {
  const [start = '', end] = logged.split(/…|\*{3}/);
  return end === undefined ? name === logged : name.startsWith(start) && name.endsWith(end);
}

/** A line names a file as it was written, by its whole path, or by its last part. */
function namesFile({ kind, subject }: LogLine, source: string): boolean {
  if (kind === 'file-dropped') return isLoggedAs(withoutQueries(source), subject);
  return (kind === 'file-skipped' || kind === 'audio-denied') && isLoggedAs(nameOf(source), nameOf(subject));
}

/** In a tool's name, a server's has a dash for each character that cannot stand there. */
const namesAppOf = ({ kind, subject }: LogLine, toolName: string) =>
  kind === 'app-not-made' && serverOf(toolName) === subject.replace(/[^\w-]/g, '-');

/** The lines of the gateway's log that were understood. They name no run, so they are joined by subject and time. */
export class GatewayLog {
  readonly receipts = new SendReceipts();
  readonly #index: TurnIndex;
  #lines: Quoted[] = [];
  #readings: LogReading[] = [];
  readonly #known = new Set<string>();

  constructor(index: TurnIndex) {
    this.#index = index;
  }

  add({ entries, receipts, hasDebug, since, error }: LogFact, { event, time }: Seen): void {
    this.receipts.add(receipts, event, true);
    for (const line of entries) {
      const key = `${line.kind} ${line.time} ${line.subject} ${line.id}`;
      if (!this.#known.has(key)) this.#lines.push({ ...line, event });
      this.#known.add(key);
    }
    this.#readings.push({ hasDebug, since, error, event, time });
  }

  forgetBefore(event: number): void {
    this.#lines = this.#lines.filter((line) => line.event >= event);
    this.#readings = this.#readings.filter((reading) => reading.event >= event);
    this.#known.clear();
    this.receipts.forgetBefore(event);
  }

  /** The first reading that was made after a turn had run. */
  readingAfter({ run, firstEvent }: ReadonlyRecord): LogReading | undefined {
    return this.#readings.find(({ event }) => event > Math.max(firstEvent, run.lastEvent));
  }

  /** The readings that can speak of a turn, oldest first: from the one that brought its first line, or else since it began. */
  readingsOf({ firstEvent }: ReadonlyRecord, [first]: Quoted[]): LogReading[] {
    return this.#readings.filter(({ event }) => event >= (first?.event ?? firstEvent));
  }

  /** What a channel's part of the gateway wrote from a turn's prompt until its reply had gone. */
  aboutChannel(turn: ReadonlyRecord): Quoted[] {
    const { channel, modelTimes, promptedAt = Infinity, sessionKey } = turn;
    if (!modelTimes) return [];
    const lines = this.#lines.filter(({ kind, subject }) => subject === channel?.name && kind.startsWith('channel-'));
    const isPrompt = ({ kind }: LogLine) => kind === 'channel-prompt';
    const prompt = lines.findLast(
      (line) => isPrompt(line) && line.time >= promptedAt - CLOCK_SKEW && line.time <= modelTimes.first,
    );
    const own = lines.filter(this.#isWhileSending(turn));
    const others = own.length
      ? [...this.#index.all.values()].filter((other) => other.channel && other.sessionKey !== sessionKey)
      : [];
    // The page is not told of every chat, but the log has a line for each message that comes in.
    const isShared = (line: LogLine) =>
      own.some((other) => isPrompt(other) && other.time <= line.time) ||
      others.some((other) => this.#isWhileSending(other)(line));
    return [...(prompt ? [prompt] : []), ...own.map((line) => ({ ...line, isShared: isShared(line) }))];
  }

  /** A prompt bears the channel's time, and can come while the reply before it is being sent. So the model's times are the limits. */
  #isWhileSending({ sessionKey, modelTimes, run, live, firstSeen }: ReadonlyRecord): (line: LogLine) => boolean {
    if (!modelTimes) return () => false;
    const { first, last } = modelTimes;
    const end = live && run.endedAt ? first + run.endedAt - firstSeen.time + AFTER_RUN : last + LONGEST_MESSAGE;
    return ({ time, words }) =>
      time >= first &&
      time <= end + (/\b429\b/.test(words) ? RATE_LIMIT_RETRIES : 0) &&
      ![...this.#index.all.values()].some(
        (other) =>
          other.sessionKey === sessionKey && other.modelTimes && other.modelTimes.first > last && other.modelTimes.first <= time,
      );
  }

  /** The first line about a file within a turn's time. */
  aboutFile(source: string, turn: ReadonlyRecord): Quoted | undefined {
    const concerns = (line: LogLine, { run }: ReadonlyRecord) => run.announced.some((named) => namesFile(line, named.source));
    return this.#first((line) => namesFile(line, source), turn, concerns);
  }

  /** The same for an App of an MCP server. */
  aboutApp(toolName: string, turn: ReadonlyRecord): Quoted | undefined {
    const concerns = (line: LogLine, { tools }: ReadonlyRecord) => [...tools.values()].some(({ name }) => namesAppOf(line, name));
    return this.#first((line) => namesAppOf(line, toolName), turn, concerns);
  }

  about(kind: LogKind, subject: string): Quoted | undefined {
    return this.#lines.find((line) => line.kind === kind && line.subject === subject);
  }

  /** The lines of a kind up to a turn's end, newest first. What they tell of lasts beyond one turn. */
  before(kind: LogKind, turn: ReadonlyRecord): Quoted[] {
    return this.#lines.filter((line) => line.kind === kind && line.time <= this.#endOf(turn)).reverse();
  }

  #first(isIt: (line: LogLine) => boolean, turn: ReadonlyRecord, concerns: (line: LogLine, other: ReadonlyRecord) => boolean) {
    const line = this.#lines.find((each) => isIt(each) && this.#isDuring(each, turn));
    if (!line) return undefined;
    const fitsToo = (other: ReadonlyRecord) =>
      other.sessionKey !== turn.sessionKey && concerns(line, other) && this.#isDuring(line, other);
    return { ...line, isShared: [...this.#index.all.values()].some(fitsToo) };
  }

  #isDuring({ time }: LogLine, turn: ReadonlyRecord): boolean {
    return time >= (turn.run.turns[0]?.promptedAt ?? turn.time - CLOCK_SKEW) && time <= this.#endOf(turn);
  }

  /** By the gateway's clock, and no later than the session's next run. */
  #endOf({ run, sessionKey, promptedAt, time, lastStoredAt }: ReadonlyRecord): number {
    const start = promptedAt ?? time;
    const end = Math.max(lastStoredAt, start + (run.endedAt ?? time) - time) + AFTER_RUN;
    const isNext = (other: ReadonlyRecord) => other.run !== run && !other.queued && (other.promptedAt ?? 0) > start;
    return Math.min(end, this.#index.session(sessionKey).live.find(isNext)?.promptedAt ?? Infinity);
  }
}
