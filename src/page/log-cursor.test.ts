import { expect, test } from 'vitest';
import { LogCursor } from './log-cursor.ts';

function reading() {
  const [log, asked] = [new LogCursor(), []];
  const read = () => log.read((cursor) => void asked.push(cursor));
  return { log, asked, read };
}

test('a cursor is used only on the file that it came from', () => {
  const { log, asked, read } = reading();
  for (const [file, cursor] of [
    ['monday.log', 900],
    ['tuesday.log', 1200],
  ]) {
    read();
    log.note(JSON.stringify({ payload: { file, cursor } }));
  }
  log.note(JSON.stringify({ payload: { file: 'tuesday.log', cursor: 1300 } }));
  read();
  expect(asked).toEqual([undefined, 900, undefined, 1300]);
});

test.each([
  ['UNAVAILABLE', undefined],
  ['INVALID_REQUEST', 'No.'],
])('after the error %s, the next read is refused with %s', (code, refusal) => {
  const { log, read } = reading();
  log.note(JSON.stringify({ error: { code } }), 'No.');
  expect(read()).toBe(refusal);
});
