import type { Config, Logged, ViewEvent } from '../../events/event.ts';
import type { Reading } from '../../events/reading.ts';
import { Stream } from '../../events/stream.ts';
import type { Surface } from '../../normalizer/types.ts';
import type { Author, Content, ToolUse } from '../../openclaw/messages.ts';

export interface Settings {
  version?: string;
  config?: Config;
  /** Set for a file of replies that went to a channel. */
  surface?: Surface;
}

export type TurnState = 'running' | 'done' | 'aborted' | 'failed';

/** The event that something was seen in. */
export interface Seen {
  event: number;
  time: number;
}

/** A message's content as one event had it. */
export interface Copy extends Content, Seen {
  /** Its texts, joined by line feeds. */
  text: string;
  reading?: Reading;
}

/**
 * `pushed` is the first push, which is the closest to what the model wrote, and `updated` a later one. `full` was
 * fetched whole after history cut it. `disk` is the stored form that the panel asked for, and `file` that of a transcript.
 */
export type Form = 'pushed' | 'updated' | 'history' | 'full' | 'disk' | 'file';

/** One row of the transcript, and each form in which it has been seen. */
export interface Row extends Partial<Record<Form, Copy>> {
  id?: string;
  author: Author;
  /** The form that the page was given last. */
  newest: Form;
  /** For a stopped reply, whose rows can replace one another: the last history that listed this one. */
  listedAt?: number;
}

export type ToolRecord = ToolUse & { event: number };

/** Everything seen of one answer and its prompt, before any judgement. */
export class TurnRecord {
  readonly id: string;
  readonly sessionKey: string;
  readonly time: number;
  readonly firstSeen: Seen;
  settings: Settings;
  /** The run that answers it, which is not its own if the prompt steered a run or waited in a queue. */
  runId?: string;
  prompt?: string;
  promptId?: string;
  /** The stored prompt's key, which stands in for the id that older releases do not give. */
  promptKey?: string;
  /** The first event that may say how this turn loaded in the present page. */
  drawnFrom: Seen;
  socket?: string;
  state: TurnState = 'done';
  /** It was seen while it ran, and not only in history. */
  live = false;
  /** The last event of its run. */
  lastHeard = -1;
  /** When frames began to be missed, if its run has not been heard since. Its end may be among them. */
  unheardSince?: number;
  /** This page sent its prompt. */
  sentHere = false;
  /** The model worked under this turn's own run id. */
  executed = false;
  /** Its prompt was sent while another run went on. */
  queued = false;
  /** It shares its run with another turn, so the run's stream and final hold the answers of both. */
  sharesRun = false;
  /** How much of the run's stream belongs to earlier turns. */
  streamFrom = 0;
  endedAt?: number;
  ending?: { event: number; error?: string; providerError?: string };
  stream = new Stream();
  /** Its messages as a raw-stream log has them, by their time. */
  readonly modelTexts = new Map<number, Copy>();
  endOfRun?: Copy;
  final?: Copy;
  /** The event in which the gateway said that it could not show the reply's files. */
  mediaLost?: number;
  readonly rows = new Map<string, Row>();
  readonly tools = new Map<string, ToolRecord>();
  /** The references that the gateway's own parser found. */
  announced: string[] = [];
  /** Documents that history has put in its reply, although another turn's tool call shows them. */
  strayWidgets: readonly string[] = [];
  view?: Logged<ViewEvent>;
  /** When the page, or the session in it, that showed `view` was left. */
  viewLeft?: Seen;
  /** Its error cards have stood since the page was without a connection, when any card can fail. */
  cardsFailedOffline = false;
  /** When the page drew it anew: the last time before its end was seen, and the first few after. */
  redrawnAt: readonly number[] = [];
  /** A page of history that should have held the reply and did not. */
  omittedBy?: Seen & { promptToo: boolean };
  gap?: { event: number; what: string };
  /** Messages may have been stored during a gap, and no history has listed them since. */
  mayLackMessages = false;
  readonly events: number[] = [];

  constructor(id: string, sessionKey: string, time: number, firstSeen: Seen, settings: Settings) {
    this.id = id;
    this.sessionKey = sessionKey;
    this.time = time;
    this.firstSeen = this.drawnFrom = firstSeen;
    this.settings = settings;
  }

  get firstEvent(): number {
    return this.firstSeen.event;
  }

  /** The model's answer has been stored. */
  get hasAnswer(): boolean {
    return [...this.rows.values()].some(({ author }) => author === 'model');
  }

  /** The gateway answers a command by itself, with no run, and stores nothing. */
  get isCommand(): boolean {
    return this.prompt?.startsWith('/') === true;
  }

  get hasText(): boolean {
    return (
      this.rows.size + this.modelTexts.size > 0 ||
      this.final !== undefined ||
      this.endOfRun !== undefined ||
      this.stream.deltas.length > 0
    );
  }

  /** A prompt that nothing answers, or that another turn answers, gets no row in the list. */
  get isListed(): boolean {
    if (this.hasText || this.state !== 'done') return true;
    return this.tools.size > 0 || (this.sentHere && !this.queued && !this.sharesRun);
  }

  finish(state: TurnState, time: number): void {
    // A run can end twice, and a later end is never the better one.
    if (this.state === 'running' || this.state === 'done' || state === 'failed') this.state = state;
    this.endedAt ??= time;
  }
}

/** A turn as checks see it. */
export type ReadonlyRecord = Readonly<Omit<TurnRecord, 'finish' | 'rows' | 'tools' | 'stream' | 'events' | 'announced'>> & {
  readonly rows: ReadonlyMap<string, Readonly<Row>>;
  readonly tools: ReadonlyMap<string, Readonly<ToolRecord>>;
  readonly stream: Omit<Stream, 'add'>;
  readonly events: readonly number[];
  readonly announced: readonly string[];
};

export const latest = (row: Readonly<Row>): Copy | undefined => row[row.newest];

export function copyOf({ texts, files, canvases, cut, delivery }: Content, { event, time }: Seen, reading?: Reading): Copy {
  return { text: texts.join('\n'), texts, files, canvases, cut, delivery, event, time, reading };
}
