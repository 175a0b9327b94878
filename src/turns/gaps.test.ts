import fs from 'node:fs';
import { expect, test } from 'vitest';
import { openFile } from '../files/read/open-file.ts';
import { fixture, fixturePath } from '../testing/fixtures.ts';
import { chat } from '../testing/frames.ts';
import { claimsAddedByGaps } from '../testing/gaps.ts';
import { Traffic } from '../testing/traffic.ts';

test.each(fs.readdirSync(fixturePath('recordings')))(
  'a gap in %s leaves each status and outcome as it was, or unknown',
  async (name) => {
    expect(await claimsAddedByGaps(openFile(fixture(`recordings/${name}`)), 2026, Number(process.env.GAPS ?? 60))).toEqual([]);
  },
);

const PAUSE = { kind: 'gap', cause: 'paused', count: 9 };
const streams = (traffic) => traffic.frames(chat('r', 'delta', '[embed ref="a" /]\nAnd so'));
const pauses = (traffic) => traffic.add(PAUSE);
const reloads = (traffic) => traffic.add({ kind: 'page', origin: 'http://127.0.0.1:18789' });

test.each([
  ['nothing was missed', [], 'waiting'],
  ['it is silent since a pause', [pauses], 'unknown'],
  ['it is silent since a reload', [reloads], 'unknown'],
  ['it was heard after a pause', [pauses, streams], 'waiting'],
  ['it is silent since a second pause', [pauses, streams, pauses], 'unknown'],
])('a minute into a run, when %s', (_, steps, status) => {
  const traffic = steps.reduce((soFar, then) => then(soFar), streams(new Traffic().send('r')));
  const [{ waitsUntil, verdict: atFirst }] = traffic.turns(traffic.time);
  const [{ verdict, embeds, settled }] = traffic.turns(traffic.time + 60_000);
  expect([atFirst.status, verdict.status, embeds[0].trail.at(-1).status]).toEqual(['waiting', status, status]);
  expect(waitsUntil !== undefined).toBe(status === 'unknown');
  expect(settled).toBe(false);
});
