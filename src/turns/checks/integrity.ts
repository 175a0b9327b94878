import { normalize } from '../../normalizer/normalize.ts';
import { isSilent } from '../../normalizer/silence.ts';
import type { ProblemCode, Severity } from '../../problems/catalogue.ts';
import { counted, quote } from '../../problems/problem.ts';
import { latest } from '../assemble/record.ts';
import type { Check, ObservedTurn } from './check.ts';
import type { Finding } from './finding.ts';
import { observed } from './finding.ts';
import { storageDueAt } from './patience.ts';
import type { Embed } from './turn.ts';

/** Shorter repeats happen by chance. */
const SHORTEST_REPEAT = 20;
const MEDIA_WARNING = /⚠️? ?Media failed[^\n]*/;

const squeeze = (text: string) => text.replace(/\s+/g, '');
const length = (text: string) => counted(text.length, 'character');

function doubledByGateway({ record: turn, release: { rules } }: ObservedTurn): Finding | undefined {
  const drawn = [...turn.rows.values()].flatMap(({ author, history }) => (history ? { author, ...history } : []));
  for (const { texts = [], event } of drawn) {
    const squeezed = texts.map(squeeze);
    const repeat = squeezed.findIndex(
      (text, index) =>
        text.length >= SHORTEST_REPEAT &&
        squeezed
          .slice(Math.max(0, index - 8), index)
          .join('')
          .includes(text),
    );
    if (repeat >= 0)
      return claim(
        'turn/doubled',
        `The stored message holds ${quote(texts[repeat] ?? '')} twice; the model wrote it once.`,
        'The page shows both.',
        [event],
      );
  }
  const copies = drawn.filter(({ author }) => author === 'mirror' || author === 'media');
  if (!copies.length) return undefined;
  const visible = (text: string) =>
    squeeze(normalize(text.replace(MEDIA_WARNING, ''), { release: rules.release, surface: 'channel' }).text);
  const originals = new Set(drawn.filter(({ author }) => author === 'model').map(({ text }) => visible(text)));
  const copy = copies.find(({ text }) => visible(text) && originals.has(visible(text)));
  const kind = copy?.author === 'mirror' ? 'delivery record' : 'media copy';
  return (
    copy &&
    claim(
      'turn/doubled',
      `History has two rows for one reply: the model’s, and the gateway’s ${kind} of it.`,
      'The model wrote it once.',
      [copy.event],
    )
  );
}

function doubledByPage({ record: turn, bubbles = [] }: ObservedTurn, embeds: Embed[]): Finding | undefined {
  const events = turn.view ? [turn.view.key] : [];
  const texts = bubbles.map(({ text }) => squeeze(text)).filter(Boolean);
  const repeats = (list: string[]) => list.length - new Set(list).size;
  const storedRepeats = repeats([...turn.rows.values()].map((row) => squeeze(latest(row)?.text ?? '')).filter(Boolean));
  if (repeats(texts) > storedRepeats) {
    const why =
      turn.state === 'running'
        ? 'The stored copy overtook its stream, and the page draws both.'
        : 'The page draws it twice; the gateway sent it once.';
    return claim('turn/doubled', 'Two bubbles hold the same text.', why, events);
  }
  const frames = bubbles.flatMap((bubble) => bubble.frames).length;
  const expected = embeds.filter(({ target }) => target).length;
  if (turn.state === 'running' || !expected || frames <= expected) return undefined;
  return claim(
    'turn/doubled',
    `The page has ${counted(frames, 'frame')} for ${counted(expected, 'embed')}.`,
    'One document came by several carriers: the text, a tool result or a canvas block.',
    events,
  );
}

function vanished({ record: turn, release: { rules }, raw, now, bubbles, recent }: ObservedTurn): Finding | undefined {
  const { omittedBy, view } = turn;
  const said =
    turn.final?.text ?? [...turn.rows.values()].map((row) => (row.author === 'model' ? latest(row)?.text : '')).join('');
  if (turn.state !== 'done' || !said.trim() || isSilent(said, rules) || said.trim() === 'HEARTBEAT_OK') return undefined;
  // A command such as /status is answered without being stored.
  if (omittedBy && now >= storageDueAt(turn) && !turn.prompt?.startsWith('/')) {
    const effect = bubbles?.length === 0 ? 'The page removed its bubble.' : 'The page drops the bubble.';
    return claim('turn/vanished', 'The gateway delivered this reply, then left it out of a history response.', effect, [
      ...raw.events,
      omittedBy.event,
    ]);
  }
  const inHistory = [...turn.rows.values()].find((row) => row.author === 'model' && row.history)?.history;
  if (recent || omittedBy || !inHistory || !view?.followed || view.bubbles.length) return undefined;
  return claim(
    'turn/vanished',
    'History holds this reply, but the page shows nothing between its question and the next.',
    'The page lost it, not the gateway.',
    [inHistory.event, view.key],
  );
}

function cut({ record: turn, release: { rules } }: ObservedTurn): Finding | undefined {
  for (const row of turn.rows.values()) {
    const copy = latest(row);
    if (!copy?.cut) continue;
    const whole = row.full?.text ?? row.disk?.text ?? turn.final?.text;
    const fetched = row.full ? 'The whole message was then fetched.' : 'The page has not fetched the rest.';
    return claim(
      'turn/text-cut',
      `History cut this message to ${length(copy.text)}${whole ? ` of ${whole.length.toLocaleString('en')}` : ''}.`,
      fetched,
      [copy.event],
      row.full ? 'info' : 'warning',
    );
  }
  const stored = [...turn.rows.values()].findLast(({ author }) => author === 'model');
  const storedCopy = stored && (stored.pushed ?? stored.history);
  const { final } = turn;
  if (
    turn.state !== 'done' ||
    !final?.text ||
    !storedCopy ||
    storedCopy.texts.length > 1 ||
    storedCopy.text.trim() === final.text.trim()
  )
    return undefined;
  const whole = squeeze(normalize(storedCopy.text, { release: rules.release, surface: 'channel' }).text);
  const sent = squeeze(final.text);
  if (!whole.startsWith(sent) || whole === sent || /^media:/i.test(whole.slice(sent.length))) return undefined;
  const where = whole.startsWith('[[', sent.length) ? 'at an unclosed double bracket' : `after ${length(final.text)}`;
  return claim(
    'turn/text-cut',
    `The live reply stops ${where}; the stored one goes on to ${length(storedCopy.text)}.`,
    'The rest appears only from history.',
    [final.event, storedCopy.event],
  );
}

const claim = (code: ProblemCode, what: string, effect: string, events: number[], severity?: Severity) =>
  observed(code, { what, effect, events, severity });

/** Whether the reply as a whole was lost, doubled or cut on its way. */
export const integrity: Check = {
  name: 'The copies',
  run: (turn, { embeds }) => ({ findings: [vanished(turn), doubledByGateway(turn) ?? doubledByPage(turn, embeds), cut(turn)] }),
};
