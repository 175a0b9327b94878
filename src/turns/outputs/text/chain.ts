import type { Author } from '../../../openclaw/messages.ts';
import { type Copy, latest, type Row } from '../../assemble/record.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { compare } from './compare.ts';
import type { CopyName } from './names.ts';
import { wordingOf } from './wording.ts';

/** A turn's answer as one step handed it on. */
export interface Link {
  name: CopyName;
  texts: string[];
  event: number;
  cut?: Copy['cut'];
  /** Who added a row that repeats the model's. */
  repeatedBy?: Author;
}

function linkOf(name: CopyName, copies: (Copy | undefined)[]): Link | undefined {
  const seen = copies.filter((copy) => copy !== undefined);
  if (!seen.length) return undefined;
  const event = Math.max(...seen.map((copy) => copy.event));
  return { name, texts: seen.flatMap(({ texts }) => texts), event, cut: seen.find(({ cut }) => cut)?.cut };
}

function historyLink(answers: Row[], { record, release }: ObservedTurn): Link | undefined {
  if (record.omittedBy) return { name: 'history', texts: [], event: record.omittedBy.event };
  // A response that lists only changes says nothing of the other rows.
  const link = answers.some((row) => row.history) ? linkOf('history', answers.map(latest)) : undefined;
  const others = [...record.rows.values()].filter(
    ({ author, history }) => history && (author === 'mirror' || author === 'media'),
  );
  if (!link || !others.length) return link;
  const { words } = wordingOf(link.texts, release.version);
  const isRepeat = ({ history }: Row) =>
    words && compare(words, wordingOf(history?.texts ?? [], release.version).words).kind === 'same';
  const { author, history } = others.find(isRepeat) ?? {};
  return history ? { ...link, texts: [...link.texts, ...history.texts], event: history.event, repeatedBy: author } : link;
}

/** A stopped reply can be pushed twice, by the gateway and by the model, and yet be listed once. */
function answersOf({ record: { rows, state } }: ObservedTurn): Row[] {
  const answers = [...rows.values()].filter(({ author }) => author === 'model');
  if (state !== 'aborted') return answers;
  const lastListing = Math.max(...answers.map(({ listedAt = -1 }) => listedAt));
  const listed = answers.filter(({ listedAt }) => listedAt === lastListing);
  return listed.length ? listed : answers.slice(-1);
}

/** The copies that reached the socket and hold this turn's answer alone, in the order in which they are made. */
export function wireChain(turn: ObservedTurn): Link[] {
  const { tools, sharesRun, run, endsRun, final, state } = turn.record;
  const [stream, endOfRun] = [run.stream, endsRun?.lastMessage];
  const answers = answersOf(turn);
  const pushed = answers.flatMap((row) => row.updated ?? row.pushed ?? []);
  // A run's stream and final also hold what it said before tool calls, and to other prompts.
  const isOneMessage = state === 'done' && !tools.size && !sharesRun;
  const lastDelta = stream.deltas.at(-1);
  return [
    isOneMessage && lastDelta && !stream.missedOpening
      ? { name: 'stream' as const, texts: [stream.text], event: lastDelta.event }
      : undefined,
    isOneMessage && final?.text ? linkOf('final', [final]) : undefined,
    endOfRun && !endOfRun.cut && pushed.length < 2 ? linkOf('end of run', [endOfRun]) : undefined,
    linkOf('stored', pushed),
    historyLink(answers, turn),
  ].filter((link) => link !== undefined);
}

/** The page's bubbles, and all that it was given to draw them from. */
export function pageLinks({ record, bubbles }: ObservedTurn): [given: Link, page: Link] | undefined {
  const { view, rows, final } = record;
  const stored = linkOf(
    'history',
    [...rows.values()].map((row) => (latest(row)?.cut && row.full) || latest(row)),
  );
  const given = stored ?? linkOf('final', [final]);
  if (!view || !bubbles || !given) return undefined;
  const cut = bubbles.some(({ shortened }) => shortened) ? 'shortened' : undefined;
  return [given, { name: 'page', texts: bubbles.map(({ text }) => text), event: view.key, cut }];
}
