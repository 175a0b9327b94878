import type { Bubble, Config, Logged, ViewEvent } from '../../events/event.ts';
import type { Reading } from '../../events/reading.ts';
import { UNNAMED_CHANNEL } from '../../normalizer/channels/channel-rules.ts';
import type { Options, Surface } from '../../normalizer/types.ts';
import type { Author, Channel, Content, ToolUse } from '../../openclaw/messages.ts';
import { Run, type RunState } from './run.ts';

export interface Settings {
  version?: string;
  config?: Config;
  /** The gateway gave the page no address for canvas documents. */
  lacksCanvasHost?: boolean;
  /** Set for a file of replies that went to a channel. */
  surface?: Surface;
  channel?: string;
  markdownImages?: boolean;
}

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

/** `isFromHistory`: its result was seen only as the page is given it, which can lack its details. */
export type ToolRecord = ToolUse & { event: number; isFromHistory?: boolean };

/** Everything seen of one answer and its prompt, before any judgement. */
export class TurnRecord {
  readonly id: string;
  readonly sessionKey: string;
  readonly time: number;
  readonly firstSeen: Seen;
  settings: Settings;
  /** The run that answers it, which is not its own if the prompt steered a run or waited in a queue. */
  run: Run = new Run(this);
  prompt?: string;
  promptId?: string;
  /** The stored prompt's key, which stands in for the id that older releases do not give. */
  promptKey?: string;
  /** The first event that may say how this turn loaded in the present page. */
  drawnFrom: Seen;
  socket?: string;
  /** It was seen while it ran, and not only in history. */
  live = false;
  /** This page sent its prompt. */
  sentHere = false;
  /** Its prompt was sent while another run went on. */
  queued = false;
  /** Its messages as a raw-stream log has them, by their time. */
  readonly modelTexts = new Map<number, Copy>();
  readonly rows = new Map<string, Row>();
  readonly tools = new Map<string, ToolRecord>();
  /** Documents that history has put in its reply, although another turn's tool call shows them. */
  strayWidgets: readonly string[] = [];
  view?: Logged<ViewEvent>;
  /** Every embed that its bubbles have held. A later view can lack one only because of what is on screen. */
  readonly framesSeen = new Map<string, Bubble['frames'][number]>();
  /** The names of the cards and pictures that have loaded. One that scrolls back into view is drawn as loading again. */
  readonly loadedFiles = new Set<string | undefined>();
  /** The last drawing of each of its messages, by the message's id. A later view lacks those that are off screen. */
  readonly bubblesSeen = new Map<string, Bubble>();
  /** The streams and events that named its run and that nothing reads, with the first event of each. */
  readonly signals = new Map<`${'stream' | 'event'} ${string}`, number>();
  /** When the page, or the session in it, that showed `view` was left. */
  viewLeft?: Seen;
  /** Its error cards have stood since the page was without a connection, when any card can fail. */
  cardsFailedOffline = false;
  /** When the page drew it anew: the last time before its end was seen, and the first few after. */
  redrawnAt: readonly number[] = [];
  /** When its embeds were made to load again, as `dev` does after a save. */
  reloadedAt?: number;
  /** A page of history that should have held the reply and did not. */
  omittedBy?: Seen & { promptToo: boolean };
  /** The last history that listed all of it. */
  listedIn = -1;
  /** When its prompt was stored, by the gateway's clock. */
  promptedAt?: number;
  /** Where its stored prompt says that it came from. */
  promptedBy?: Channel;
  /** When the model began its first and its last message, by the gateway's clock. */
  modelTimes?: { first: number; last: number };
  /** The time of its newest stored message, by the gateway's clock. */
  lastStoredAt: number;
  /** The turn whose background task started this run, and which lists its outputs. */
  follows?: TurnRecord;
  followUps: readonly TurnRecord[] = [];
  readonly events: number[] = [];

  constructor(id: string, sessionKey: string, time: number, firstSeen: Seen, settings: Settings) {
    this.id = id;
    this.sessionKey = sessionKey;
    this.time = this.lastStoredAt = time;
    this.firstSeen = this.drawnFrom = firstSeen;
    this.settings = settings;
  }

  get firstEvent(): number {
    return this.firstSeen.event;
  }

  /** The channel that its reply goes to, if that is not the page. */
  get channel(): Channel | undefined {
    const { surface, channel: name = surface === 'channel' ? UNNAMED_CHANNEL : undefined } = this.settings;
    return this.promptedBy ?? (name === undefined ? undefined : { name });
  }

  /** How its texts are to be read. */
  get options(): Options {
    const { version, config, markdownImages } = this.settings;
    const { name, messageId } = this.channel ?? {};
    const allowExternalEmbedUrls = config?.allowExternalEmbedUrls === true;
    return { release: version, allowExternalEmbedUrls, markdownImages, channel: name, currentMessageId: messageId };
  }

  get sharesRun(): boolean {
    return this.run.shares.length > 1;
  }

  /** Its run, if it is the last turn of that run. How a run ends says nothing of its earlier answers. */
  get endsRun(): Readonly<Run> | undefined {
    return this.run.current === this ? this.run : undefined;
  }

  get state(): RunState {
    return this.endsRun?.state ?? 'done';
  }

  /** The live reply, if it holds this turn's answer alone. */
  get final(): Copy | undefined {
    return this.sharesRun ? undefined : this.run.final;
  }

  /** The model's answer has been stored. */
  get hasAnswer(): boolean {
    return [...this.rows.values()].some(({ author }) => author === 'model');
  }

  /** The gateway answers a command by itself, with no run, and stores nothing. */
  get isCommand(): boolean {
    return !this.run.executed && /^\/[a-z][\w-]*(?:[\s:@]|$)/i.test(this.prompt ?? '');
  }

  get hasText(): boolean {
    if (this.rows.size + this.modelTexts.size > 0 || this.final || this.endsRun?.lastMessage) return true;
    return this.sharesRun ? this.run.streamedFor(this) !== '' : this.run.stream.deltas.length > 0;
  }

  /** This page sent its prompt, or a channel did and no run is known. History holds nothing of a channel's run that failed. */
  get expectsAnswer(): boolean {
    return this.sentHere || (this.promptedBy !== undefined && !this.run.executed);
  }

  /** A prompt that nothing answers, or that another turn answers, gets no row in the list. */
  get isListed(): boolean {
    if (this.follows) return false;
    if (this.hasText || this.state !== 'done') return true;
    return this.tools.size > 0 || (this.expectsAnswer && !this.queued && !this.sharesRun);
  }
}

/** A turn as checks see it. */
export type ReadonlyRecord = Readonly<Omit<TurnRecord, 'run' | 'rows' | 'tools' | 'events'>> & {
  readonly run: Readonly<Omit<Run, 'finish'>>;
  readonly rows: ReadonlyMap<string, Readonly<Row>>;
  readonly tools: ReadonlyMap<string, Readonly<ToolRecord>>;
  readonly events: readonly number[];
};

export const latest = (row: Readonly<Row>): Copy | undefined => row[row.newest];

export function copyOf(
  { texts, files, canvases, otherBlocks, cut, delivery, isSpeechOfAnswer }: Content,
  { event, time }: Seen,
  reading?: Reading,
): Copy {
  return { text: texts.join('\n'), texts, files, canvases, otherBlocks, cut, delivery, isSpeechOfAnswer, event, time, reading };
}
