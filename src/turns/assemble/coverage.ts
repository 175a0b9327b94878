import { isUnreadable } from '../../events/describe-event.ts';
import type { EventOf, Logged } from '../../events/event.ts';
import { lastAtOrBefore } from '../../general/sorted.ts';
import { METHODS } from '../../openclaw/methods.ts';
import { counted } from '../../problems/problem.ts';
import type { ReadonlyRecord } from './record.ts';

/** A stretch in which some evidence could have passed unseen. */
export interface Gap {
  /** The event that tells of it. */
  event: number;
  since: number;
  time: number;
  /** A sentence without its full stop. */
  what: string;
  /** `reading`: the frame came, and could not be read. */
  hides: 'everything' | 'frames' | 'reading';
}

/** What a claim needs not to have happened. */
export interface Absence {
  /**
   * `page` is what the page draws and requests, and what its widgets say. `messages` are frames that history makes up
   * for. With `reading`, the claim needs only that the turn's own frames could be read.
   */
  of: 'frames' | 'messages' | 'page' | 'reading';
  /** The stretch begins after this event. Default: with the turn. */
  after?: number;
  /** The time at which it ends. Default: when the turn settled. */
  until?: number;
}

/** The gateway's clock and the browser's can differ by this much. */
export const CLOCK_SKEW = 5000;

const CAUSES = {
  evicted: 'left the page’s buffer before DevTools read them',
  paused: 'passed while recording was paused',
  invalid: 'were not valid',
};

const FILE_LACKS = {
  har: 'A HAR file does not hold what the page drew, or what a widget did.',
  transcript: 'A transcript holds what was stored, and not what a page or a channel showed.',
  'raw-stream': 'A raw-stream log holds what the model wrote, and neither tool calls nor what was delivered.',
};

const hides = (gap: Gap, of: Absence['of']) =>
  of === 'page' ? gap.hides === 'everything' : of !== 'reading' || gap.hides === 'reading';

/** Every way of not having seen. It answers one question: could this evidence have passed unseen in this stretch? */
export class Coverage {
  /** The parts of frames and of the page's markup that are not as any known release has them. */
  readonly unreadable = new Set<string>();
  /** False when no part of the transcript's markup can be read. */
  markupKnown = true;
  form: EventOf<'file'>['form'] = 'page';
  #gaps: Gap[] = [];
  /** The newest gap of each kind that came while a turn had not settled. */
  readonly #ofTurns = new WeakMap<ReadonlyRecord, Map<Gap['hides'], Gap>>();
  /** The newest pause in which an embed's document reported trouble. */
  readonly #ofEmbeds = new Map<string, Gap>();
  #lastTime = 0;

  get last(): Gap | undefined {
    return this.#gaps.at(-1);
  }

  /** Why these events cannot show what a reader saw, if they are from such a file. */
  get lacksPage(): string | undefined {
    return this.form === 'page' ? undefined : FILE_LACKS[this.form];
  }

  /** The same for the socket's frames. */
  get lacksFrames(): string | undefined {
    return this.form === 'har' ? undefined : this.lacksPage;
  }

  /** Takes every event, and gives the gap that it tells of. */
  note(event: Logged): Gap | undefined {
    const since = Math.min(this.#lastTime || event.time, event.time);
    this.#lastTime = event.time;
    if (event.kind === 'file') this.form = event.form;
    if (event.kind === 'markup' || event.kind === 'page') this.markupKnown = event.kind === 'page' || event.known;
    if (event.kind === 'view' && event.unreadable) this.unreadable.add(`the markup of ${event.unreadable}`);
    if (event.kind === 'gap') return this.#noteMissed(event, since);
    if (event.kind !== 'frame') return undefined;
    const at = { event: event.key, since, time: event.time, hides: 'frames' } as const;
    if (event.skipped) return this.#add({ ...at, what: `The socket’s sequence numbers skip ${counted(event.skipped, 'event')}` });
    if (event.type === 'too-large' && METHODS.has(event.name))
      return this.#add({
        ...at,
        since: event.time,
        what: `A frame of ${counted(event.size, 'character')} was over the size limit`,
      });
    const isOdd = isUnreadable(event) && event.type !== 'binary' && event.type !== 'too-large';
    return isOdd ? this.noteUnreadable('frame.type', event) : undefined;
  }

  /** A frame that could be any turn's. */
  noteUnreadable(part: string, event: Pick<Logged, 'key' | 'time'>): Gap {
    return this.#add(this.unreadableIn(part, event));
  }

  /** A part of a frame whose turn is known, so that it bears on no other. */
  unreadableIn(part: string, { key, time }: Pick<Logged, 'key' | 'time'>): Gap {
    this.unreadable.add(part);
    return { event: key, since: time, time, what: `A frame’s ${part} could not be read`, hides: 'reading' };
  }

  /** Notes that some of a turn's evidence could lie in a gap. */
  touch(turn: ReadonlyRecord, gap: Gap): void {
    this.#ofTurns.set(turn, (this.#ofTurns.get(turn) ?? new Map()).set(gap.hides, gap));
  }

  gapsOf(turn: ReadonlyRecord): Gap[] {
    const own = [...(this.#ofTurns.get(turn)?.values() ?? [])];
    if (turn.live) return own;
    // Only the times of its stored messages tell whether it ran while we were not looking.
    const gap = this.#gaps[lastAtOrBefore(this.#gaps, turn.lastStoredAt + CLOCK_SKEW, ({ since }) => since)];
    return gap && gap.time >= turn.time - CLOCK_SKEW ? [...own, gap] : own;
  }

  /** The gap, if any, in which such evidence of a turn could lie. */
  gapIn(turn: ReadonlyRecord, { of, after, until }: Absence): Gap | undefined {
    const own = this.gapsOf(turn).filter((gap) => hides(gap, of));
    const unread = own.find((gap) => gap.hides === 'reading');
    if (unread || of === 'reading') return unread;
    const from = Math.max(after ?? -1, of === 'messages' ? turn.listedIn : -1);
    const whileOpen = own.find(({ event }) => event > from);
    if (until === undefined || (whileOpen && after === undefined)) return whileOpen;
    for (let at = lastAtOrBefore(this.#gaps, after ?? Math.max(from, turn.firstEvent), ({ event }) => event) + 1; ; at++) {
      const gap = this.#gaps[at];
      if (!gap || gap.since > until) return undefined;
      if (hides(gap, of)) return gap;
    }
  }

  /** A pause after this event in which an embed's document is known to have reported trouble. */
  troubleOf(embed: string, after: number): Gap | undefined {
    const gap = this.#ofEmbeds.get(embed);
    return gap && gap.event > after ? gap : undefined;
  }

  forgetBefore(event: number): void {
    this.#gaps = this.#gaps.slice(
      Math.max(
        0,
        lastAtOrBefore(this.#gaps, event, (gap) => gap.event),
      ),
    );
  }

  #noteMissed({ key, time, cause, count, since, embeds = [], unreadable }: Logged<EventOf<'gap'>>, lastTime: number): Gap {
    if (unreadable) return this.noteUnreadable(unreadable, { key, time });
    // A pause is noted as its events come. Any other gap can reach back to the last event that was seen.
    const start = since ?? (cause === 'paused' ? time : lastTime);
    const gap = this.#add({
      event: key,
      since: start,
      time,
      what: `${counted(count, 'event')} ${CAUSES[cause]}`,
      hides: 'everything',
    });
    for (const embed of embeds) this.#ofEmbeds.set(embed, gap);
    return gap;
  }

  #add(gap: Gap): Gap {
    this.#gaps.push(gap);
    return gap;
  }
}
