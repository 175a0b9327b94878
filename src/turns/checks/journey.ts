import { catalogue } from '../../problems/catalogue.ts';
import type { Copy, Row, TurnRecord } from '../assemble/record.ts';
import type { Turn } from './model.ts';

export interface Stop {
  name: 'stream' | 'end of run' | 'final' | 'stored' | 'history' | 'asked' | 'page';
  /** The text, with a line for each block or widget beside it. */
  text: string;
  time: number;
  event: number;
  note?: string;
}

function describe({ text, blocks }: Copy): string {
  const label = (block: Copy['blocks'][number]) =>
    /"(?:label|alt|fileName|viewId)":"([^"]*)"/.exec(JSON.stringify(block))?.[1] ?? '';
  return [text, ...blocks.map((block) => `⟨${`${block.type} ${label(block)}`.trim()}⟩`)].filter(Boolean).join('\n');
}

/** The copies of one reply, in the order in which they were seen. */
export function journeyOf(record: TurnRecord): Stop[] {
  const stops: Stop[] = [];
  const add = (name: Stop['name'], copies: (Copy | undefined)[]) => {
    const seen = copies.filter((copy) => copy !== undefined);
    const last = seen.toSorted((a, b) => a.event - b.event).at(-1);
    if (last)
      stops.push({
        name,
        text: seen.map(describe).join('\n\n'),
        time: last.time,
        event: last.event,
        note: last.truncated ? 'cut short by the gateway' : undefined,
      });
  };
  const rows = (form: Exclude<keyof Row, 'id' | 'author'>) => [...record.rows.values()].map((row) => row[form]);
  const [firstDelta] = record.stream.steps;
  if (firstDelta) stops.push({ name: 'stream', text: record.stream.text, time: firstDelta.time, event: firstDelta.event });
  add('end of run', [record.endOfRun]);
  add('final', [record.final]);
  add('stored', rows('pushed'));
  add('history', rows('history'));
  add('asked', rows('asked').some(Boolean) ? rows('asked') : rows('full'));
  if (record.omittedBy) stops.push({ name: 'history', text: '', ...record.omittedBy, note: 'the reply is not in it' });
  stops.sort((a, b) => a.event - b.event);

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
    stops.push({
      name: 'page',
      text,
      time: view.time,
      event: view.key,
      note: view.bubbles.some(({ shortened }) => shortened) ? 'only its opening is kept' : undefined,
    });
  }
  return stops;
}

/** One line on whether the gateway or the page lost, doubled or cut something. */
export function verdictOf(turn: Turn, stops: Stop[]): { ok: boolean; text: string } {
  const found = turn.findings.find(({ code }) => code.startsWith('turn/') || code === 'tag/leaked');
  if (found) return { ok: found.severity === 'info', text: found.message.replace(` ${catalogue[found.code].why}`, '') };
  if (turn.state === 'running') return { ok: true, text: 'Still running.' };
  if (stops.length < 2) return { ok: true, text: 'Only one copy was seen, so there is nothing to compare.' };
  const reach = stops.some(({ name }) => name === 'page')
    ? 'Neither the gateway nor the page'
    : 'Page state unavailable. The gateway never';
  return { ok: true, text: `${reach} lost, doubled or cut the text.` };
}
