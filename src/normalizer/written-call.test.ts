import { expect, test } from 'vitest';
import { CALLS_AS_TEXT } from '../testing/calls-as-text.ts';
import { normalize } from './normalize.ts';

test.each(CALLS_AS_TEXT)('%j is reported as a call of read, on both surfaces', (reply) => {
  for (const surface of ['control-ui', 'channel'])
    expect(normalize(reply, { surface }).problems).toMatchObject([
      { code: 'reply/tool-call', message: expect.stringContaining('“read”') },
    ]);
});

test.each([
  'Run [tool:read] {"path":"a"}',
  '```\n[tool:read] {"path":"a"}\n```',
  '[tool:read] {"path":"a"} is how a call looks.',
  '[Note]\n{"a":1}',
  'final totals {a}',
])('%j is ordinary text', (reply) => expect(normalize(reply).problems).toEqual([]));

test('2026.5.7 runs no such call', () => {
  expect(normalize(CALLS_AS_TEXT[0], { release: '2026.5.7' }).problems).toEqual([]);
});
