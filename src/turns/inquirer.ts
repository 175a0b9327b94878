import type { Ask } from '../events/ask.ts';
import { groupBy } from '../general/group-by.ts';
import { MOST_RUNS_ASKED } from '../openclaw/receipts.ts';
import type { TurnLog } from './turn-log.ts';

/** A panel that opens on a long day asks only about its end. */
const NEWEST_TURNS = 5;
/** Besides the log. */
const MOST_CHECKS = 3;

/** Each question once, and those for receipts together. */
function merged(questions: Ask[]): Ask[] {
  const runIds = [...new Set(questions.flatMap((question) => (question.ask === 'receipts' ? question.runIds : [])))];
  const ofPlugin: Ask[] = [];
  while (runIds.length) ofPlugin.push({ ask: 'receipts', runIds: runIds.splice(0, MOST_RUNS_ASKED) });
  const others = questions.filter(({ ask }) => ask !== 'receipts');
  return [...ofPlugin, ...new Map(others.map((question) => [JSON.stringify(question), question])).values()];
}

/** Decides what to ask the gateway unprompted, about turns that have ended with something unexplained. */
export class Inquirer {
  /** What has been asked about each turn. */
  readonly #asked = new WeakMap<object, Set<number | 'settled'>>();

  readonly #afterwards?: number;

  /** `afterwards`: it is asked to judge that many turns, although it did not see them run. */
  constructor(afterwards?: number) {
    this.#afterwards = afterwards;
  }

  /** The questions that have come up since the last call. Of a turn that was not seen to run, only a channel's records can still tell. */
  due(log: TurnLog): Ask[] {
    const turns = log.judged.slice(-Math.max(MOST_RUNS_ASKED, this.#afterwards ?? 0));
    const firstNewest = turns.length - (this.#afterwards ?? NEWEST_TURNS);
    const questions = turns.flatMap((turn, index) => {
      const record = (index >= firstNewest || (turn.channel && turn.inquiries.length > 0)) && log.record(turn.id);
      if (!record) return [];
      const asked = this.#asked.get(record) ?? new Set();
      this.#asked.set(record, asked);
      const due = turn.inquiries.filter(({ at }) => !asked.has(at));
      for (const { at } of due) asked.add(at);
      const asksNow =
        index >= firstNewest &&
        turn.settled &&
        (record.live || this.#afterwards) &&
        turn.questions.length &&
        !asked.has('settled') &&
        asked.add('settled');
      const { log: ofLog = [], ...checks } = Object.fromEntries(groupBy(asksNow ? turn.questions : [], ({ ask }) => ask));
      return [...Object.values(checks).flat().slice(0, MOST_CHECKS), ...ofLog, ...due.flatMap(({ asks }) => asks)];
    });
    return merged(questions);
  }
}
