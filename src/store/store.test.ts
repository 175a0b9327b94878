import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { assistant, event, run, user } from '../testing/frames.ts';
import { Traffic } from '../testing/traffic.ts';
import { EventLog } from './event-log.ts';
import { findHits } from './filter/find-hits.ts';
import { parseFilter, searchedIn } from './filter/parse-filter.ts';
import { NO_CAPS } from './kept-events.ts';
import { parseSettings } from './settings.ts';

describe('the filter', () => {
  const turns = new Traffic()
    .frames(run('plain', 'Hello world'), run('media', 'MEDIA:/data/a.png'), run('embed', 'Hello [embed ref="a" height="1" /]'))
    .turns();
  test.each([
    ['', ['plain', 'media', 'embed']],
    ['HELLO', ['plain', 'embed']],
    ['hello -world', ['embed']],
    ['"hello world"', ['plain']],
    ['/^hello w\\w+$/', ['plain']],
    ['/data/a.png', ['media']],
    ['has:media', ['media']],
    ['-has:embed', ['plain', 'media']],
    ['code:embed/height', ['embed']],
    ['code:HEIGHT has:Embed', ['embed']],
    ['-', ['plain', 'media', 'embed']],
    ['hello -', ['plain', 'embed']],
    ['/w.rld/gi', ['plain']],
    ['-/w.rld/ /l{2}/', ['embed']],
  ])('%j', (query, ids) => {
    const { expressions, matches } = parseFilter(query);
    const hits = findHits({ expressions, turns: turns.map(searchedIn) });
    expect(turns.filter((turn, index) => matches(turn, hits[index])).map(({ id }) => id)).toEqual(ids);
  });
  test('a bad term is named', () => {
    expect(parseFilter('/(/').error).toMatch(/^Invalid regular expression/);
    expect(parseFilter('has:cats').error).toMatch(/embed, media/);
  });
});

describe('a full log', () => {
  beforeEach(() => vi.useFakeTimers());
  afterEach(() => vi.useRealTimers());
  function filled(traffic) {
    const log = new EventLog({ events: 100, characters: Infinity }, () => Infinity);
    log.add(traffic.events);
    vi.runAllTimers();
    return log;
  }

  test('drops frames of no turn first', () => {
    const log = filled(new Traffic().frames(run('r', 'Hi'), Array(200).fill(event('tick', {}))));
    expect(log.turns.value.map(({ id }) => id)).toEqual(['r']);
    expect([log.events.length, log.lost.value.evicted]).toEqual([75, 134]);
  });

  test('then the oldest turns, and still knows its gateway', () => {
    const log = filled(new Traffic('2026.7.1').frames(Array.from({ length: 50 }, (_, index) => run(`r${index}`, 'Hi')).flat()));
    expect(log.events.length).toBeLessThanOrEqual(100);
    expect(log.events.length + log.lost.value.evicted).toBe(205);
    expect(log.turns.value.at(0).id).not.toBe('r0');
    expect(log.turns.value.at(-1)).toMatchObject({ id: 'r49', rules: '2026.7.1' });
  });

  test.each([
    ['keeps an old run that goes on', [], true],
    ['drops an old run that has been silent since a pause', [{ kind: 'gap', cause: 'paused', count: 3 }], false],
  ])('%s', (_, between, isKept) => {
    const traffic = new Traffic().send('old').frames(run('old', 'Hi').slice(0, 2));
    for (const gap of between) traffic.add(gap);
    const log = filled(traffic.frames(Array.from({ length: 50 }, (_, index) => run(`r${index}`, 'Hi')).flat()));
    expect(log.turns.value.some(({ id }) => id === 'old')).toBe(isKept);
  });
});

test('stored settings open whole, and one odd field does not cost the others', () => {
  const stored = { preserveLog: false, listWidth: 300, paneShares: [2, 1, 1, 0.5] };
  expect(parseSettings(stored)).toEqual({ ...stored, askGateway: true });
  expect(parseSettings({ ...stored, listWidth: 'wide' })).toEqual({ ...stored, askGateway: true, listWidth: 240 });
  expect(parseSettings(undefined).preserveLog).toBe(true);
});

test('history does not bring cleared turns back, and Clear can be undone', async () => {
  const traffic = new Traffic().send('r').frames(run('r', 'Hi'));
  const log = new EventLog(NO_CAPS, () => Infinity);
  const listed = () => log.isCurrent && log.turns.value.map(({ id }) => id);
  log.add(traffic.events.splice(0));
  await expect.poll(listed).toEqual(['r']);
  const undo = log.clear();
  log.add(traffic.history(user('r'), assistant('r', 'Hi')).send('s').frames(run('s', 'Next')).events);
  await expect.poll(listed).toEqual(['s']);
  undo();
  expect(listed()).toEqual(['r', 's']);
});

test('Clear keeps a run that goes on, but not one whose end may have been missed', async () => {
  const traffic = new Traffic().send('missed').add({ kind: 'gap', cause: 'paused', count: 9 }).send('going');
  const log = new EventLog(NO_CAPS, () => traffic.time + 60_000);
  const listed = () => log.isCurrent && log.turns.value.map(({ id }) => id);
  log.add(traffic.events);
  await expect.poll(listed).toEqual(['missed', 'going']);
  log.clear();
  expect(listed()).toEqual(['going']);
});
