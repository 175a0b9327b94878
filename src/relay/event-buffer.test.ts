import { expect, test } from 'vitest';
import { EventBuffer, MOST_CHARACTERS, MOST_EVENTS } from './event-buffer.ts';
import { sitePattern } from './sites.ts';

function drain(buffer, from = 0) {
  const read = { lines: [], missed: 0, last: from };
  for (let batch = buffer.after(from); batch; batch = buffer.after(batch.last)) {
    Object.assign(read, { lines: read.lines.concat(batch.lines), missed: read.missed + batch.missed, last: batch.last });
  }
  return read;
}

test('a reader resumes with nothing lost or doubled', () => {
  const buffer = new EventBuffer();
  for (const line of 'abc') buffer.add(line);
  const { last } = drain(buffer);
  for (const line of 'de') buffer.add(line);
  expect(drain(buffer, last)).toEqual({ lines: ['d', 'e'], missed: 0, last: 5 });
});

test('past the count cap the oldest are counted, and the gateway’s hello is kept', () => {
  const buffer = new EventBuffer();
  buffer.add('hello', 'connect');
  for (let index = 0; index < MOST_EVENTS + 10; index++) buffer.add(String(index));
  const { lines, missed } = drain(buffer);
  expect([missed, lines.length, ...lines.slice(0, 2)]).toEqual([10, MOST_EVENTS + 1, 'hello', '10']);
});

test('the size cap holds too', () => {
  const buffer = new EventBuffer();
  for (let index = 0; index < 10; index++) buffer.add('x'.repeat(MOST_CHARACTERS / 4));
  expect(drain(buffer)).toMatchObject({ missed: 6, lines: { length: 4 } });
});

test.each([
  ['http://192.168.1.5:18789/team/chat', 'http://192.168.1.5/*'],
  ['https://box.example.ts.net/', 'https://box.example.ts.net/*'],
  ['http://*/', undefined],
  ['chrome://extensions', undefined],
])('the site of %s is %s', (address, pattern) => {
  expect(sitePattern(address)).toBe(pattern);
});
