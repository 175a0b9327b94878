import type { Bubble } from '../events/event.ts';
import type { Copy, Form, ReadonlyRecord } from './assemble/record.ts';
import type { CopyName } from './outputs/text/names.ts';

/** One copy of a reply, as the Journey tab shows it. */
export interface ShownCopy {
  name: CopyName;
  text: string;
  /** The files and widgets that stand beside the text. */
  parts: string[];
  time: number;
  event: number;
  note?: string;
}

const joined = (pieces: { text: string }[]) => pieces.flatMap(({ text }) => text || []).join('\n\n');

const partsOfCopy = ({ files, canvases }: Copy) => [
  ...files.map(({ kind, label = '', error }) => `${error ?? kind} ${label}`),
  ...canvases.map(() => 'embed'),
];

const partsOfBubble = ({ images, frames, cards }: Bubble) => [
  ...images.map(({ name }) => `image ${name}`),
  ...frames.map(({ title }) => `embed ${title}`),
  ...cards.map((card) => `card ${card.text}`),
];

function shown(name: CopyName, copies: (Copy | undefined)[], note?: string): ShownCopy | undefined {
  const seen = copies.filter((copy) => copy !== undefined);
  const last = seen.toSorted((a, b) => a.event - b.event).at(-1);
  if (!last) return undefined;
  const { time, event, cut } = last;
  return {
    name,
    text: joined(seen),
    parts: seen.flatMap(partsOfCopy),
    time,
    event,
    note: cut ? 'cut short by the gateway' : note,
  };
}

/** The copies of one reply, in the order in which they are made, whatever order their frames came in. */
export function journeyOf({ rows, run, endsRun, omittedBy, view, sharesRun, modelTexts }: ReadonlyRecord): ShownCopy[] {
  const { stream, final } = run;
  const inForm = (form: Form) => [...rows.values()].map((row) => row[form]);
  const [firstDelta] = stream.deltas;
  const wholeRun = sharesRun ? 'of the whole run, which answered several prompts' : undefined;
  const copies: (ShownCopy | undefined)[] = [
    shown('raw stream', [...modelTexts.values()]),
    shown('transcript', inForm('file')),
    firstDelta && {
      name: 'stream',
      text: stream.text,
      parts: [],
      time: firstDelta.time,
      event: firstDelta.event,
      note: wholeRun,
    },
    shown('final', [final], wholeRun),
    shown('end of run', [endsRun?.lastMessage]),
    shown('stored', inForm('pushed')),
    shown('stored', inForm('updated'), 'pushed again'),
    shown('asked', inForm('disk')) ?? shown('asked', inForm('full')),
    shown('history', inForm('history')),
    omittedBy && {
      name: 'history',
      text: '',
      parts: [],
      time: omittedBy.time,
      event: omittedBy.event,
      note: 'the reply is not in it',
    },

    view?.bubbles.length
      ? {
          name: 'page',
          text: joined(view.bubbles),
          parts: view.bubbles.flatMap(partsOfBubble),
          time: view.time,
          event: view.key,
          note: view.bubbles.some(({ shortened }) => shortened) ? 'only its opening is kept' : undefined,
        }
      : undefined,
  ];
  return copies.filter((copy) => copy !== undefined);
}
