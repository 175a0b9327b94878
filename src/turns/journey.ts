import type { Bubble } from '../events/event.ts';
import type { Copy, Form, ReadonlyRecord } from './assemble/record.ts';
import type { CopyName } from './checks/copies/chain.ts';

/** One copy of a reply, as the Journey tab shows it. */
export interface ShownCopy {
  name: CopyName;
  /** The text, with a line for each block or widget beside it. */
  text: string;
  time: number;
  event: number;
  note?: string;
}

const withMarks = (text: string, marks: string[]) =>
  [text, ...marks.map((mark) => `⟨${mark.trim()}⟩`)].filter(Boolean).join('\n');

const describeCopy = ({ text, files, canvases }: Copy) =>
  withMarks(text, [...files.map(({ kind, label = '', error }) => `${error ?? kind} ${label}`), ...canvases.map(() => 'canvas')]);

const describeBubble = ({ text, images, frames, cards }: Bubble) =>
  withMarks(text, [
    ...images.map(({ name }) => `image ${name}`),
    ...frames.map(({ title }) => `frame ${title}`),
    ...cards.map((card) => `card ${card.text}`),
  ]);

function shown(name: CopyName, copies: (Copy | undefined)[], note?: string): ShownCopy | undefined {
  const seen = copies.filter((copy) => copy !== undefined);
  const last = seen.toSorted((a, b) => a.event - b.event).at(-1);
  if (!last) return undefined;
  const { time, event, cut } = last;
  return { name, text: seen.map(describeCopy).join('\n\n'), time, event, note: cut ? 'cut short by the gateway' : note };
}

/** The copies of one reply, in the order in which they are made. */
export function journeyOf({
  rows,
  stream,
  final,
  endOfRun,
  omittedBy,
  view,
  sharesRun,
  modelTexts,
}: ReadonlyRecord): ShownCopy[] {
  const inForm = (form: Form) => [...rows.values()].map((row) => row[form]);
  const [firstDelta] = stream.deltas;
  const wholeRun = sharesRun ? 'of the whole run, which answered several prompts' : undefined;
  const copies: (ShownCopy | undefined)[] = [
    shown('raw stream', [...modelTexts.values()]),
    shown('transcript', inForm('file')),
    firstDelta && { name: 'stream', text: stream.text, time: firstDelta.time, event: firstDelta.event, note: wholeRun },
    shown('final', [final], wholeRun),
    shown('end of run', [endOfRun]),
    shown('stored', inForm('pushed')),
    shown('stored', inForm('updated'), 'pushed again'),
    shown('history', inForm('history')),
    omittedBy && { name: 'history', text: '', time: omittedBy.time, event: omittedBy.event, note: 'the reply is not in it' },
    shown('asked', inForm('disk')) ?? shown('asked', inForm('full')),
    view?.bubbles.length
      ? {
          name: 'page',
          text: view.bubbles.map(describeBubble).join('\n\n'),
          time: view.time,
          event: view.key,
          note: view.bubbles.some(({ shortened }) => shortened) ? 'only its opening is kept' : undefined,
        }
      : undefined,
  ];
  return copies.filter((copy) => copy !== undefined);
}
