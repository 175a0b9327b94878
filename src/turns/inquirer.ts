import type { Ask } from '../events/ask.ts';
import { statusOf } from './receipts/trail.ts';
import type { Turn } from './turn.ts';
import type { TurnLog } from './turn-log.ts';

/** A panel that opens on a long day asks only about its end. */
const NEWEST_TURNS = 5;
/** Besides the log. */
const MOST_CHECKS = 3;

function questionsOf({ findings, tools, attachments, channel, sessionKey }: Turn): Ask[] {
  const undecided = attachments.filter(({ checkable, trail }) => checkable && statusOf(trail, 'gateway') === 'unknown');
  const all = [
    ...[...findings, ...tools].flatMap(({ questions = [] }) => questions),
    ...(channel?.questions ?? []),
    ...undecided.map(({ source }): Ask => ({ ask: 'check-file', sessionKey, source })),
  ];
  return [...all.filter(({ ask }) => ask !== 'log').slice(0, MOST_CHECKS), ...all.filter(({ ask }) => ask === 'log').slice(0, 1)];
}

/** Decides what to ask the gateway unprompted, about turns that have ended with something unexplained. */
export class Inquirer {
  /** For each turn that was asked about, the time for which. A channel's reply can need a second reading of the log. */
  readonly #asked = new WeakMap<object, number>();

  readonly #afterwards?: number;

  /** `afterwards`: it is asked to judge that many turns, although it did not see them run. */
  constructor(afterwards?: number) {
    this.#afterwards = afterwards;
  }

  /** The questions that have come up since the last call. Of a turn that was not seen to run, only a channel's log can still tell. */
  due(log: TurnLog): Ask[] {
    const questions = log.judged.slice(-(this.#afterwards ?? NEWEST_TURNS)).flatMap((turn) => {
      const record = log.record(turn.id);
      const dueAt = turn.channel?.readAt ?? 0;
      if (!record || !turn.settled || (this.#asked.get(record) ?? -1) >= dueAt) return [];
      const own = record.live || this.#afterwards ? questionsOf(turn) : (turn.channel?.questions ?? []);
      if (own.length) this.#asked.set(record, dueAt);
      return own;
    });
    return [...new Map(questions.map((question) => [JSON.stringify(question), question])).values()];
  }
}
