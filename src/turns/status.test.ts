import { expect, test } from 'vitest';
import { pausedGap } from '../events/lines.ts';
import { openFile } from '../files/read/open-file.ts';
import { exportAll } from '../files/write/export-capture.ts';
import { reportOf } from '../files/write/report.ts';
import { reportText } from '../files/write/report-text.ts';
import { painter } from '../files/write/terminal.ts';
import { fixture } from '../testing/fixtures.ts';
import { agent, assistant, chat, errorBlock, imageBlock, run, stored, user } from '../testing/frames.ts';
import { codes, Traffic } from '../testing/traffic.ts';
import { replay } from './turn-log.ts';

const REPLY = 'The backup ran at noon and kept all nine volumes, as planned.';
const SIZE = { size: { width: 600, height: 160, contentHeight: 160 } };
const THROWS = { entry: { type: 'exception', text: 'Oops' } };

const said = (reply, traffic = new Traffic(), id = 'r') => traffic.send(id).frames(stored(user(id)), run(id, reply));
const listed = (content) => said(REPLY).history(user('r'), ...(content ? [assistant('r', content)] : []));
const report = (traffic, more, runId = 'r') => traffic.add({ kind: 'widget', embed: 'a', runId, load: runId, ...more });
const embedded = (traffic, id = 'r') =>
  said('[embed ref="a" /]', traffic, id)
    .call('canvas.document.view', { docId: 'a' }, { html: '<p>' })
    .view(id, [{ entryId: `${id}-reply`, frames: [{ id: 'a', title: '', sandbox: 'allow-scripts' }] }]);
const loaded = (...reports) => [{}, ...reports, SIZE].reduce((traffic, more) => report(traffic, more), embedded());

function pause(traffic, seconds = 10, skipped = [{ kind: 'frame' }]) {
  traffic.time += seconds * 1000;
  const [gap] = pausedGap(skipped.map((event) => ({ ...event, time: 0 })));
  return traffic.add({ ...gap, since: traffic.time, time: traffic.time });
}

/** The statuses, which an export has to agree on. */
function statuses(traffic) {
  const [live, exported] = [traffic.events, exportAll(traffic.events).events].map((events) =>
    replay(events)
      .turns()
      .map(({ status }) => status),
  );
  expect(exported).toEqual(live);
  return live;
}

test.each([
  ['a healthy reply', () => listed(REPLY).drew('r', REPLY), 'ok'],
  ['a healthy widget', () => loaded(), 'ok'],
  ['a widget that threw', () => loaded(THROWS), 'error'],
  ['a reply that vanished', () => listed(), 'error'],
  ['a doubled reply', () => listed(`${REPLY} ${REPLY}`), 'warning'],
  ['a cut reply', () => listed(REPLY.slice(0, 22)), 'warning'],
])('%s is the same after an idle pause', (_, traffic, status) => {
  expect(statuses(traffic())).toEqual([status]);
  expect(pause(traffic()).turn).toMatchObject({ status, findings: traffic().turn.findings });
  expect(statuses(pause(traffic()))).toEqual([status]);
});

test('a pause says nothing of a turn that begins after it', () => {
  const traffic = said('MEDIA:a.mp4', pause(new Traffic())).history(
    user('r'),
    assistant('r', [errorBlock('a.mp4', 'delivery-failed')]),
  );
  expect(statuses(said(REPLY, traffic, 's').drew('s', REPLY))).toEqual(['error', 'ok']);
  expect(codes(traffic.turn)).toEqual(['delivery/failed']);
});

test.each([
  ['before it has loaded', () => report(pause(report(embedded(), {}), 0), SIZE)],
  ['while it begins to load', () => report(pause(embedded(), 0), SIZE)],
  ['long after, in which it throws', () => pause(loaded(), 60, [{ kind: 'widget', embed: 'a', ...THROWS }])],
])('a widget has no tick after a pause %s, and the turn says why', (_, traffic) => {
  expect(statuses(traffic())).toEqual(['unknown']);
  expect(traffic().turn.findings).toMatchObject([{ code: 'turn/frames-missing', message: expect.stringContaining('paused') }]);
});

test('a warning beside a gap is no promise that nothing worse happened', () => {
  const traffic = pause(new Traffic().send('r'), 0).frames(run('r', '![a](out/a.png)'));
  expect([traffic.turn.status, codes(traffic.turn)]).toEqual(['unknown', ['turn/frames-missing', 'media/markdown-image']]);
});

test('a turn that ran wholly in a pause has no tick, and an older one of the same history has', () => {
  const traffic = pause(new Traffic());
  const at = (timestamp, id) => [{ ...user(id), timestamp }, assistant(id, REPLY + id, { timestamp })];
  traffic.history(...at(traffic.time - 60_000, 'old'), ...at(traffic.time, 'new'));
  expect(statuses(traffic.drew('old', `${REPLY}old`).drew('new', `${REPLY}new`))).toEqual(['ok', 'unknown']);
});

test('an embed that the page never drew is not shown because another turn’s was', () => {
  const traffic = embedded(said('[embed ref="a" /]', new Traffic(), 'undrawn'));
  traffic.add({ kind: 'proxy', origin: '', message: 'ui/notifications/sandbox-resource-loaded', embed: 'a' });
  const turns = report(report(traffic, {}), SIZE).turns();
  expect(turns.map(({ status, embeds }) => [status, embeds[0].outcome])).toEqual([
    ['unknown', 'unknown'],
    ['ok', 'shown'],
  ]);
});

test('a file is delivered only once the page has it, and never by its position', () => {
  const fate = (name, then) => {
    const traffic = said('MEDIA:out/a.png').history(user('r'), assistant('r', [imageBlock(name)]));
    const { turn } = then ? traffic.http(imageBlock(name).url, 200).drew('r', '', { images: [{ name, loaded: true }] }) : traffic;
    return [turn.status, turn.attachments[0].outcome];
  };
  expect([fate('a.png', true), fate('a.png'), fate('b.png', true)]).toEqual([
    ['ok', 'delivered'],
    ['unknown', 'unknown'],
    ['unknown', 'unknown'],
  ]);
});

test('in a steered run, a file belongs to the answer that named it, and two messages at once make no third row', () => {
  const { turns } = reportOf(openFile(fixture('recordings/2026.9.6-steered.json')));
  const files = ({ attachments }) => attachments.map(({ source, outcome }) => `${source} ${outcome}`);
  expect(turns.map((turn) => [turn.prompt, turn.status, ...files(turn)])).toEqual([
    ['First 1', 'error', 'out/nope1.png rejected'],
    ['Steer 1.0', 'ok'],
    ['First 2', 'error', 'out/nope2.png rejected'],
    ['Steer 2.1', 'ok', 'out/chart.png delivered'],
  ]);
});

test('a run that ended in a gap does not make a later send look queued', () => {
  const traffic = pause(new Traffic().send('r').frames(chat('r', 'delta', 'So')))
    .send('s')
    .frames(chat('s', 'final'));
  expect(traffic.turns().map(({ id, status }) => [id, status])).toEqual([
    ['r', 'unknown'],
    ['s', 'unknown'],
  ]);
});

test.each([
  ['/status', 'ok'],
  ['/home/sam/notes.txt is the file', 'unknown'],
])('%j with no answer is %s', (prompt, status) => {
  expect(new Traffic().send('r', prompt).frames(chat('r', 'final')).turn.status).toBe(status);
});

test('an answer that names no run is not given to the next run of a release that names them', () => {
  const added = stored({ role: 'assistant', content: 'Added by a plugin.', __openclaw: { id: 'added' } });
  const texts = (version) =>
    new Traffic(version).frames(added, agent('r', 'lifecycle', { phase: 'start' }), chat('r', 'final', 'Other words.')).turns();
  expect(texts('2026.9.6').map(({ visibleText }) => visibleText)).toEqual(['Added by a plugin.', 'Other words.']);
  expect(texts('2026.5.7')).toHaveLength(1);
});

test('the summary says “no problems” only of turns that are all ok', () => {
  const summary = ({ events }) => reportText(reportOf(events), painter(false)).trim().split('\n').at(-1);
  expect([listed(REPLY).drew('r', REPLY), said('MEDIA:out/a.png'), new Traffic()].map(summary)).toEqual([
    '1 turn; no problems (OpenClaw 2026.9.6)',
    '1 turn, 1 unknown (OpenClaw 2026.9.6)',
    '0 turns; nothing was judged (OpenClaw 2026.9.6)',
  ]);
});

test('an odd name is no problem once its file or document has come, and explains one that has not', () => {
  const mirrored = (block) => said('MEDIA:www.example.com/a.png').history(user('r'), assistant('r', [block]));
  expect(codes(mirrored(imageBlock('a.png', 'a')).turn)).not.toContain('media/unexpanded');
  expect(codes(mirrored(errorBlock('a.png', 'file-not-found')).turn)).toContain('media/unexpanded');
  const named = () => said('[embed ref="a.html" /]');
  const shown = named()
    .call('canvas.document.view', { docId: 'a.html' }, { html: '<p>' })
    .add({ kind: 'widget', embed: 'a.html', runId: 'r', load: 'r', ...SIZE });
  expect(codes(named().turn)).toContain('embed/invalid-ref');
  expect(codes(shown.turn)).not.toContain('embed/invalid-ref');
});

test('a widget that was shown and then threw has no tick in a report', () => {
  const lineOf = (traffic) => /^.*embed a.*$/m.exec(reportText(reportOf(traffic.events), painter(false)))[0].trim();
  expect([loaded(), loaded(THROWS)].map(lineOf)).toEqual(['✓ embed a shown', '✖ embed a shown, and then broken']);
});
