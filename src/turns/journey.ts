import { catalogue } from '../problems/catalogue.ts';
import type { Copy, Form, ReadonlyRecord } from './assemble/record.ts';
import type { Turn } from './checks/turn.ts';

export interface ReplyCopy {
  name: 'stream' | 'end of run' | 'final' | 'stored' | 'history' | 'asked' | 'page';
  /** The text, with a line for each block or widget beside it. */
  text: string;
  time: number;
  event: number;
  note?: string;
}

function describe({ text, files, canvases }: Copy): string {
  const blocks = [
    ...files.map(({ kind, label = '', error }) => `${error ?? kind} ${label}`.trim()),
    ...canvases.map(() => 'canvas'),
  ];
  return [text, ...blocks.map((block) => `⟨${block}⟩`)].filter(Boolean).join('\n');
}

/** The copies of one reply, in the order in which they were seen. */
export function journeyOf(record: ReadonlyRecord): ReplyCopy[] {
  const copies: ReplyCopy[] = [];
  const add = (name: ReplyCopy['name'], forms: (Copy | undefined)[]) => {
    const seen = forms.filter((copy) => copy !== undefined);
    const last = seen.toSorted((a, b) => a.event - b.event).at(-1);
    if (last)
      copies.push({
        name,
        text: seen.map(describe).join('\n\n'),
        time: last.time,
        event: last.event,
        note: last.cut ? 'cut short by the gateway' : undefined,
      });
  };
  const rows = (form: Form) => [...record.rows.values()].map((row) => row[form]);
  const [firstDelta] = record.stream.deltas;
  if (firstDelta) copies.push({ name: 'stream', text: record.stream.text, time: firstDelta.time, event: firstDelta.event });
  add('end of run', [record.endOfRun]);
  add('final', [record.final]);
  add('stored', rows('pushed'));
  add('stored', rows('updated'));
  add('history', rows('history'));
  add('asked', rows('disk').some(Boolean) ? rows('disk') : rows('full'));
  if (record.omittedBy) copies.push({ name: 'history', text: '', ...record.omittedBy, note: 'the reply is not in it' });
  copies.sort((a, b) => a.event - b.event);

  const { view } = record;
  if (view?.bubbles.length) {
    const text = view.bubbles
      .map(({ text, images, frames, cards }) =>
        [
          text,
          ...images.map(({ name }) => `⟨image ${name}⟩`),
          ...frames.map(({ title }) => `⟨frame ${title}⟩`),
          ...cards.map((card) => `⟨card ${card.text}⟩`),
        ]
          .filter(Boolean)
          .join('\n'),
      )
      .join('\n\n');
    copies.push({
      name: 'page',
      text,
      time: view.time,
      event: view.key,
      note: view.bubbles.some(({ shortened }) => shortened) ? 'only its opening is kept' : undefined,
    });
  }
  return copies;
}

/** One line on whether the gateway or the page lost, doubled or cut something. */
export function verdictOf(turn: Turn, copies: ReplyCopy[]): { ok: boolean; text: string } {
  const found = turn.findings.find(({ code }) => code.startsWith('turn/') || code === 'tag/leaked');
  if (found) return { ok: found.severity === 'info', text: found.message.replace(` ${catalogue[found.code].why}`, '') };
  if (turn.state === 'running') return { ok: true, text: 'Still running.' };
  if (copies.length < 2) return { ok: true, text: 'Only one copy was seen, so there is nothing to compare.' };
  const reach = copies.some(({ name }) => name === 'page')
    ? 'Neither the gateway nor the page'
    : 'Page state unavailable. The gateway never';
  return { ok: true, text: `${reach} lost, doubled or cut the text.` };
}
