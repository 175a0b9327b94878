import { expect, test } from 'vitest';
import { CAPABILITY, run } from '../../testing/frames.ts';
import { Traffic } from '../../testing/traffic.ts';
import { TurnLog } from '../turn-log.ts';

const PATH = '/__openclaw__/canvas/documents/a/index.html';
const EMBED = `[embed url="${PATH}" /]`;
const STORED = [
  { role: 'user', content: 'Question', __openclaw: { id: 'question' } },
  { role: 'assistant', content: [{ type: 'text', text: EMBED }], __openclaw: { id: 'reply' } },
];

const loads = (traffic, status, more) =>
  traffic.http(`/__openclaw__/cap/${CAPABILITY}${PATH}`, status, { via: 'frame', ...more });
const cancels = (traffic) => loads(traffic, 0, { error: 'net::ERR_ABORTED' });
const reloads = (traffic) => traffic.add({ kind: 'page', origin: 'http://127.0.0.1:18789' }).reconnect();

/** As in the panel, which judges after each event. */
function loadedSteps(events) {
  const log = new TurnLog();
  for (const [key, event] of events.entries()) {
    log.add({ ...event, key });
    log.turns();
  }
  return log.turns().map(({ embeds }) => embeds[0].trail.find(({ name }) => name === 'loaded').status);
}

const DAYS = {
  'a stored reply': [(traffic) => loads(traffic.history(...STORED), 404), ['failed']],
  'a reply that is drawn again': [
    (traffic) => cancels(loads(reloads(loads(traffic.history(...STORED), 200)).history(...STORED), 404)),
    ['failed'],
  ],
  'two replies with one address': [
    (traffic) => loads(loads(traffic.frames(run('first', EMBED)), 404).frames(run('second', EMBED)), 200),
    ['failed', 'ok'],
  ],
};

test.each(Object.keys(DAYS))('the browser’s report of a frame may overtake the page’s events: %s', (name) => {
  const [play, steps] = DAYS[name];
  const { events } = play(new Traffic('2026.7.1'));
  const reports = events.filter(({ via, status }) => via === 'frame' && status);
  const [earliest, latest] = [events.indexOf(reports.at(-2)) + 1, events.indexOf(reports.at(-1))];
  expect(latest - earliest).toBeGreaterThan(1);
  for (let position = earliest; position <= latest; position++)
    expect(loadedSteps(events.toSpliced(latest, 1).toSpliced(position, 0, events[latest])), `at ${position}`).toEqual(steps);
});

test('a load that was cancelled after a reload leaves the earlier outcome standing', () => {
  const traffic = loads(new Traffic('2026.7.1').history(...STORED), 404);
  expect(loadedSteps(cancels(reloads(traffic).history(...STORED)).events)).toEqual(['failed']);
});
