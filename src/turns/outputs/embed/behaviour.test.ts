import { expect, test } from 'vitest';
import { embedKeyOf } from '../../../openclaw/embed-target.ts';
import { assistant, run, user } from '../../../testing/frames.ts';
import { loud, Traffic } from '../../../testing/traffic.ts';

const said = (reply) => new Traffic().send('r').frames(run('r', reply));
const fails = (traffic, text, embed = 'a') =>
  traffic.add({ kind: 'widget', embed, load: '1', entry: { type: 'failed', text, detail: 'script' } });
const hosted = (html) => said('[embed ref="a" /]').call('canvas.document.view', { docId: 'a' }, { html });

test.each([
  ['the HTML names it', () => hosted('<script src="plot.js"></script>')],
  ['a script adds it', () => hosted('<script>load()</script>')],
  [
    'the HTML was missed',
    () => new Traffic().add({ kind: 'gap', cause: 'paused', count: 1 }).send('r').frames(run('r', '[embed ref="a" /]')),
  ],
])('a relative address that fails in a document loaded by id has one cause, when %s', (_, traffic) => {
  expect(loud(fails(traffic(), 'plot.js').turn)).toEqual(['widget/relative-resource']);
});

test('a relative address can load in a document that has a folder', () => {
  const traffic = said('[embed url="/__openclaw__/canvas/documents/a/index.html" /]');
  expect(loud(fails(traffic, 'plot.js', embedKeyOf(traffic.turn.embeds[0].target)).turn)).toEqual(['widget/failed-resource']);
});

const report = (traffic, load, more) => traffic.add({ kind: 'widget', embed: 'a', runId: 'r', load, ...more });
const TALL = { size: { width: 600, height: 160, contentHeight: 700 } };
const HIDDEN = { size: { width: 0, height: 0, contentHeight: 0 } };
const reloaded = (traffic) => traffic.reconnect().history(user('r'), assistant('r', '[embed ref="a" /]'));

test.each([
  ['a load that never finishes', (traffic) => report(traffic, '2'), ['widget/clipped']],
  ['such a load after a reload', (traffic) => report(reloaded(traffic), '2'), ['widget/clipped']],
  ['a load in a hidden pane', (traffic) => report(traffic, '2', HIDDEN), ['widget/clipped']],
  ['the hiding of its pane', (traffic) => report(traffic, '1', HIDDEN), ['widget/clipped']],
  ['a whole load that fits', (traffic) => report(traffic, '2', { size: { ...TALL.size, contentHeight: 160 } }), []],
])('what is said of a clipped widget after %s', (_, then, expected) => {
  expect(loud(then(report(hosted('<p>'), '1', TALL)).turn)).toEqual(expected);
});

test('a widget is awaited until it has been laid out', () => {
  const traffic = report(hosted('<p>').view('r', [{ frames: [{ id: 'a', title: '' }] }], { runId: 'r' }), '1', HIDDEN);
  const shown = () => traffic.turns(traffic.time)[0].embeds[0].trail.at(-1);
  expect(shown()).toMatchObject({ name: 'shown', status: 'waiting' });
  report(traffic, '1', TALL);
  expect(shown().status).not.toBe('waiting');
});

test.each([
  ["Failed to read the 'localStorage' property from 'Window': The document is sandboxed", /no storage/],
  ["Cannot read properties of null (reading 'localStorage')", /^Fix the script/],
])('the remedy for %j', (text, advice) => {
  const { findings } = report(hosted('<p>'), '1', { entry: { type: 'exception', text } }).turn;
  expect(findings[0].advice).toMatch(advice);
});
