import { expect, test } from 'vitest';
import { agent, run } from '../../../testing/frames.ts';
import { Traffic } from '../../../testing/traffic.ts';

test.each([
  ['whose line is gone', 'Here.', ['/tmp/a.png']],
  ['that is an example in code, which it read from a chunk without the fence', 'Here.\n```\nMEDIA:/tmp/a.png\n```', []],
])('a file that the gateway announces, %s', (_, reply, listed) => {
  const traffic = new Traffic('2026.5.7').frames(agent('r', 'assistant', { mediaUrls: ['/tmp/a.png'] }), run('r', reply));
  expect(traffic.turn.attachments.map(({ source }) => source)).toEqual(listed);
});
