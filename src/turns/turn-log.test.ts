import { expect, test } from 'vitest';
import { agent, assistant, CAPABILITY, chat, errorBlock, imageBlock, run, stored, text, user } from '../testing/frames.ts';
import { codes, loud, Traffic } from '../testing/traffic.ts';
import { journeyOf } from './journey.ts';
import { KINDS } from './outputs/kinds.ts';
import { replay } from './turn-log.ts';

test('an attachment waits for its outcome, and is unknown only once none has come', () => {
  const traffic = new Traffic().frames(run('r', 'MEDIA:out/a.png'));
  const lastStep = (now) => traffic.turns(now)[0].attachments[0].trail.find(({ name }) => name === 'gateway');
  expect(lastStep(traffic.time + 3000).status).toBe('waiting');
  expect(lastStep(traffic.time + 60_000)).toMatchObject({ status: 'unknown', note: expect.stringContaining('openclaw logs') });
  expect(codes(traffic.turn)).toEqual([]);
});

test.each([
  [[], 'unknown'],
  [[10], 'waiting'],
  [[18], 'unknown'],
])('an embed whose bubble was drawn after %j seconds is, after twenty, %s', (seconds, status) => {
  const traffic = new Traffic().send('r').frames(run('r', '[embed ref="a" /]'));
  const after = (count) => traffic.time + count * 1000;
  for (const count of seconds) traffic.view('r', [{ text: '' }], { runId: 'r', time: after(count) });
  expect(traffic.turns(after(20))[0].status).toBe(status);
});

test('a send that is closed without a run waits for its answer, and never gets a tick', () => {
  const traffic = new Traffic().send('r').frames(chat('r', 'final'));
  expect(traffic.turns(traffic.time + 3000)[0]).toMatchObject({ status: 'waiting', settled: false });
  expect(traffic.turns(traffic.time + 60_000)[0]).toMatchObject({ status: 'unknown', settled: true });
  expect(new Traffic().send('r', '/reset').frames(chat('r', 'final')).turn.status).toBe('ok');
});

test('a queued prompt that an old release answers under a new id has one row', () => {
  const traffic = new Traffic('2026.5.7').send('r', 'Later').frames(chat('r', 'final'), chat('own', 'final', 'Answer.'));
  traffic.frames(stored({ role: 'user', content: 'Later', __openclaw: { id: 'q' } }));
  expect(traffic.turns().map(({ id, prompt, visibleText }) => [id, prompt, visibleText])).toEqual([['r', 'Later', 'Answer.']]);
});

test('a run id that the gateway has masked in its stored prompt makes no second row', () => {
  const id = '0a1b2c3d-581b-41f6-b5fc-d8f27c4e3e0b';
  const prompt = { ...user(id), idempotencyKey: '0a1b2c3d-581b-41f6-b5***:user' };
  const reply = assistant(id, 'Answer.', { __openclaw: { id: 'reply' } });
  const traffic = new Traffic('2026.7.1')
    .send(id)
    .frames(stored(prompt), chat(id, 'final', 'Answer.'))
    .history(prompt, reply);
  expect(traffic.turns().map((turn) => turn.id)).toEqual([id]);
});

test('a busy page’s drawing counts as progress although it is reported before the frames that ended the run', () => {
  const [delta, ...ending] = run('r', '[embed ref="a" /]');
  const traffic = new Traffic().send('r').frames(delta);
  traffic.view('r', [{ text: '' }], { runId: 'r', time: traffic.time + 10_000 }).frames(ending);
  expect(traffic.turns(traffic.time + 20_000)[0].status).toBe('waiting');
});

test('a half-streamed directive raises no alarm', () => {
  expect(codes(new Traffic().frames(chat('r', 'delta', 'Look [embed ref="cv_')).turn)).toEqual([]);
});

test('a turn is one turn across a reconnection, with its copies in order', () => {
  const traffic = new Traffic().send('r').frames(run('r', 'Hello')).reconnect().history(user('r'), assistant('r', 'Hello'));
  expect(traffic.turns()).toHaveLength(1);
  expect(journeyOf(replay(traffic.events).record('r')).map(({ name }) => name)).toEqual([
    'stream',
    'final',
    'end of run',
    'stored',
    'history',
  ]);
});

test('a row with only an image does not take the place of the reply', () => {
  const traffic = new Traffic().frames(
    run('r', 'Once'),
    stored(assistant('r', [imageBlock('a.png')], { __openclaw: { id: 'image', runId: 'r' } })),
  );
  expect(traffic.turn.raw.text).toBe('Once');
});

test('older history, which names no runs, is one turn for each question', () => {
  const row = (role, id) => ({ role, content: id, __openclaw: { id } });
  const rows = [row('user', 'q1'), row('assistant', 'a1'), row('assistant', 'a2'), row('user', 'q2'), row('assistant', 'a3')];
  expect(
    new Traffic('2026.5.7')
      .history(...rows)
      .history(...rows.slice(2))
      .turns()
      .map(({ raw }) => raw.text),
  ).toEqual(['a1\n\na2', 'a3']);
});

test('a load is charged to the turn that caused it', () => {
  const path = `/__openclaw__/cap/${CAPABILITY}/__openclaw__/canvas/a.html`;
  const embed = '[embed url="/__openclaw__/canvas/a.html" /]';
  const traffic = new Traffic().frames(run('first', embed)).http(path, 200).frames(run('second', embed)).http(path, 401);
  expect(traffic.turns().map(codes)).toEqual([[], ['load/unauthorized']]);
});

test('of two files with one name, the gateway’s check says which failed', () => {
  const traffic = new Traffic()
    .frames(run('r', 'MEDIA:/x/a.png\nMEDIA:/y/a.png'))
    .check('/x/a.png', 200, { check: { available: false, code: 'file-not-found' } });
  traffic
    .history(assistant('r', [imageBlock('a.png'), errorBlock('a.png', 'file-not-found')]))
    .http(imageBlock('a.png').url, 200);
  expect(traffic.turn.attachments.map(({ outcome }) => outcome)).toEqual(['rejected', 'delivered']);
});

test('a tool error that the model retries is not reported', () => {
  const result = (id, isError) =>
    agent('r', 'tool', { phase: 'result', name: 'show_widget', toolCallId: id, isError, result: { content: [text('No.')] } });
  expect(codes(new Traffic().frames(result('1', true), run('r', 'Done')).turn)).toEqual(['delivery/tool-error']);
  expect(codes(new Traffic().frames(result('1', true), result('2', false), run('r', 'Done')).turn)).toEqual([]);
});

test('a tool error before a reload is in doubt until history lists the run’s calls', () => {
  const refused = { phase: 'result', name: 'show_widget', toolCallId: '1', isError: true, result: { content: [text('No.')] } };
  const traffic = new Traffic().send('r').frames(agent('r', 'tool', refused));
  traffic.add({ kind: 'page', origin: 'http://127.0.0.1:18789' }).reconnect().frames(run('r', 'Done'));
  expect([traffic.turn.status, codes(traffic.turn)]).toEqual(['unknown', ['turn/frames-missing']]);
  expect(loud(traffic.history(user('r'), assistant('r', 'Done')).turn)).toEqual(['delivery/tool-error']);
});

test('a hole in the socket’s numbering is reported on the run that it falls in', () => {
  const traffic = new Traffic().frames(
    run('earlier', 'Hi'),
    { ...chat('r', 'delta', 'A'), seq: 4 },
    { ...chat('r', 'delta', 'ABC'), seq: 7 },
  );
  expect(traffic.turns().map(({ findings }) => findings.map(({ message }) => message.split('.')[0]))).toEqual([
    [],
    ['The socket’s sequence numbers skip 2 events'],
  ]);
});

test('the reply id that the gateway adds itself is no tag', () => {
  const tagsWith = (replyToId) =>
    new Traffic().frames(stored(assistant('r', 'Hi', { openclawDelivery: { replyToId } }))).turn.tags;
  expect(tagsWith('r')).toEqual([]);
  expect(tagsWith('42')).toMatchObject([{ name: '[[reply_to:42]]', origin: 'gateway' }]);
});

test('a kind of output that throws is unknown for itself, and stops no other kind and no later turn', () => {
  const throwing = { name: 'forecast', noun: 'forecast', find: () => JSON.parse('{') };
  const turns = new Traffic().frames(run('a', 'MEDIA:../a.png'), run('b', 'Fine')).turns(Infinity, [throwing, ...KINDS]);
  expect(turns.map(codes)).toEqual([['turn/unchecked', 'media/path-traversal'], ['turn/unchecked']]);
  expect(turns[1]).toMatchObject({
    status: 'unknown',
    findings: [{ message: expect.stringContaining('The forecasts could not') }],
  });
});

test('unknown markup is forgotten with the page that had it', () => {
  const traffic = new Traffic().add({ kind: 'markup', known: false });
  expect(replay(traffic.events).coverage.markupKnown).toBe(false);
  expect(replay(traffic.add({ kind: 'page', origin: 'http://localhost' }).events).coverage.markupKnown).toBe(true);
});

test('a second push of a message is not history', () => {
  const traffic = new Traffic().frames(stored(assistant('r', 'One')), stored(assistant('r', 'One, amended')));
  expect(journeyOf(replay(traffic.events).record('r')).map(({ name, text }) => [name, text])).toEqual([
    ['stored', 'One'],
    ['stored', 'One, amended'],
  ]);
});

test('an answer that stands above the drawn rows has not vanished', () => {
  const steering = { ...user('s', 'And more'), __openclaw: { id: 's-question', steerTargetRunId: 'r' } };
  const second = assistant('r', 'Second answer.', { __openclaw: { id: 'second', runId: 'r' } });
  const traffic = new Traffic().history(user('r'), assistant('r', 'First answer.'), steering, second);
  const bubbles = [{ entryId: 'second', text: 'Second answer.' }];
  traffic.view('r', bubbles, { promptId: undefined, runId: 'r', prompt: '', followed: true });
  expect(traffic.turns().map(codes)).toEqual([[], []]);
});

test('a message that is added with chat.inject is listed once', () => {
  const message = { role: 'assistant', model: 'gateway-injected', content: [text('A notice')], __openclaw: { id: 'note' } };
  const traffic = new Traffic().frames(stored(message), chat('inject-note', 'final', 'A notice'));
  expect(traffic.turns().map(({ raw }) => raw.text)).toEqual(['A notice']);
});
