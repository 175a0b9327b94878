import { expect, test } from 'vitest';
import { promptKey } from '../../events/prompt-key.ts';
import { agent, chat, stored } from '../../testing/frames.ts';
import { loud, Traffic } from '../../testing/traffic.ts';

// In these releases a stored prompt or reply does not name its run.
const row = (role, content, more) => ({ role, content, __openclaw: { id: `${role}-${content.replace(/\W/g, '')}` }, ...more });
const asked = (content) => row('user', content);
const answered = (content, more) => row('assistant', content, more);
const started = (runId) => agent(runId, 'lifecycle', { phase: 'start' });
const GAP = { kind: 'gap', cause: 'paused', count: 9 };
const may = () => new Traffic('2026.5.7');
const rowsOf = (traffic) => traffic.turns().map(({ runId, prompt, visibleText }) => [runId, prompt, visibleText]);

test('a prompt goes to the run that any of its replies names, and not to the newest', () => {
  const partial = answered('Half', { idempotencyKey: 'stopped:assistant', __openclaw: { id: 'partial' } });
  const traffic = may().add(GAP).frames(stored(partial), chat('next', 'final'));
  traffic.history(asked('First'), answered('Half'), partial);
  expect(traffic.turns().map(({ runId, prompt }) => [runId, prompt])).toEqual([['stopped', 'First']]);
});

test('a reply that names its run counts for more than one that was given to a run by its order', () => {
  const partial = answered('Half', { idempotencyKey: 'stopped:assistant', __openclaw: { id: 'partial' } });
  const traffic = may()
    .add(GAP)
    .send('next', 'Second')
    .frames(stored(answered('Half')), stored(partial));
  expect(rowsOf(traffic.history(asked('First'), answered('Half'), partial)).toSorted()).toEqual([
    ['next', 'Second', ''],
    ['stopped', 'First', 'Half\n\nHalf'],
  ]);
});

test('a run that has answered a queued prompt takes no further prompt', () => {
  const traffic = may()
    .send('r', 'First')
    .frames(chat('r', 'final'), started('own'), stored(asked('First')), chat('own', 'final', 'One.'));
  traffic.frames(stored(answered('One.')), stored(asked('Second')), stored(answered('Two.')));
  expect(rowsOf(traffic)).toEqual([
    ['own', 'First', 'One.'],
    [undefined, 'Second', 'Two.'],
  ]);
});

test('a run that began before a gap is not given the newest prompt after it', () => {
  const traffic = may().frames(started('early')).add(GAP).history(asked('Later'), answered('Two.'));
  expect(rowsOf(traffic)).toContainEqual([undefined, 'Later', 'Two.']);
});

test('a run whose start was missed is joined to the newest stored reply with its words', () => {
  const traffic = may()
    .add(GAP)
    .frames(chat('own', 'final', 'Same.'));
  const again = answered('Same.\nMEDIA:/tmp/a.png');
  traffic.history(asked('First'), answered('Same.'), asked('Second'), again, asked('Third'), answered('Other.'));
  expect(traffic.turns().map(({ runId, prompt }) => [runId, prompt])).toEqual([
    [undefined, 'First'],
    ['own', 'Second'],
    [undefined, 'Third'],
  ]);
});

test('a reply pushed after a gap is not given to a run whose end was missed', () => {
  const traffic = may()
    .send('r', 'First')
    .frames(stored(answered('One.')))
    .add(GAP);
  traffic.frames(stored(answered('Two.', { stopReason: 'error' })), chat('next', 'error'));
  expect(traffic.turns().map(({ runId, state, visibleText }) => [runId, state, visibleText])).toEqual([
    ['r', 'running', 'One.'],
    ['next', 'failed', 'Two.'],
  ]);
});

test('a reply pushed after a gap goes to the run that said its words', () => {
  const traffic = may()
    .send('r', 'First')
    .frames(chat('r', 'final', 'One.'))
    .add(GAP)
    .frames(stored(answered('One.')));
  expect(rowsOf(traffic)).toEqual([['r', 'First', 'One.']]);
});

test('a reply pushed after a gap, before its run was heard again, is joined to it when the run ends', () => {
  const traffic = may()
    .send('r', 'First')
    .add(GAP)
    .frames(stored(answered('One.')), chat('r', 'final', 'One.'));
  expect(rowsOf(traffic)).toEqual([['r', 'First', 'One.']]);
  expect(rowsOf(traffic.history(asked('First'), answered('One.')))).toEqual([['r', 'First', 'One.']]);
});

test('a run that ends with other words does not take a reply that was pushed after a gap', () => {
  const traffic = may()
    .send('r', 'First')
    .add(GAP)
    .frames(stored(answered('Other.')), chat('r', 'final', 'One.'));
  expect(rowsOf(traffic)).toEqual([
    ['r', 'First', 'One.'],
    [undefined, '', 'Other.'],
  ]);
});

test('a send that was closed without a run is not given a stored prompt', () => {
  const traffic = may().add(GAP).frames(chat('queued', 'final')).history(asked('First'), answered('One.'));
  expect(rowsOf(traffic)).toEqual([[undefined, 'First', 'One.']]);
});

test('a failure that finds its own turn leaves no failed row behind', () => {
  const failure = answered('', { stopReason: 'error' });
  const traffic = may().send('r', 'First').add(GAP).frames(stored(failure), chat('r', 'error')).history(asked('First'), failure);
  expect(traffic.turns().map(({ prompt, state }) => [prompt, state])).toEqual([['First', 'failed']]);
});

test('a run that answered a queued prompt is joined to it although both were stored during a gap', () => {
  const traffic = may()
    .send('r', 'First')
    .frames(chat('r', 'final'), started('own'), chat('own', 'final', 'One.'))
    .add(GAP);
  const first = { ...asked('First'), timestamp: traffic.time };
  expect(rowsOf(traffic.history(first, answered('One.'), asked('Second'), answered('Two.')))).toEqual([
    ['own', 'First', 'One.'],
    [undefined, 'Second', 'Two.'],
  ]);
});

test('a run that no gap has touched is not joined to an older reply with its words', () => {
  const old = [asked('First'), answered('Same.')];
  const traffic = may()
    .history(...old)
    .frames(started('own'), chat('own', 'final', 'Same.'));
  expect(rowsOf(traffic.history(...old, asked('Second')))).toContainEqual([undefined, 'First', 'Same.']);
});

test('a run that ends before its reply is stored gets no tick until the stored text, with its files, has come', () => {
  const traffic = may()
    .send('r', 'First')
    .frames(chat('r', 'final', 'One.'));
  expect(traffic.turns(traffic.time)).toMatchObject([{ status: 'waiting', settled: false }]);
  traffic.frames(stored(answered('One.\nMEDIA:../a.png')));
  expect(traffic.turns(traffic.time)).toMatchObject([{ status: 'error', settled: true, attachments: [{ source: '../a.png' }] }]);
});

test('a reply that is never stored is not awaited for ever, and a command’s is not awaited at all', () => {
  const ended = (prompt) =>
    may()
      .send('r', prompt)
      .frames(chat('r', 'final', 'One.'));
  const [question, command] = [ended('First'), ended('/status')];
  const [{ waitsUntil }] = question.turns(question.time);
  expect(question.turns(waitsUntil)).toMatchObject([{ settled: true }]);
  expect(waitsUntil).toBeGreaterThan(question.time);
  expect(command.turns(command.time)).toMatchObject([{ settled: true }]);
});

test('a run that is drawn under the prompt before its own is no double of that prompt’s answer', () => {
  const answer = 'The report is ready, and it holds every figure.';
  const underFirst = { promptId: undefined, prompt: promptKey('First') };
  const twice = [{ text: answer }, { text: answer }];
  const firstAnswered = () =>
    may()
      .send('r', 'First')
      .frames(chat('r', 'final', answer), stored(answered(answer)))
      .view('r', [{ text: answer }], underFirst);
  const nextRunning = () =>
    firstAnswered()
      .send('next', 'Second')
      .frames(chat('next', 'delta', answer));

  expect(loud(nextRunning().view('r', twice, underFirst).turn)).toEqual([]);
  expect(loud(nextRunning().view('r', twice, { ...underFirst, followed: true }).turn)).toEqual(['turn/doubled']);
  expect(loud(firstAnswered().view('r', twice, underFirst).turn)).toEqual(['turn/doubled']);
});

test('a run counts as later than a stored answer although the gateway’s clock is ahead of the page’s', () => {
  const answer = 'The report is ready, and it holds every figure.';
  const traffic = may();
  const timestamp = traffic.time + 60_000;
  traffic.history({ ...asked('First'), timestamp }, answered(answer, { timestamp }));
  traffic.send('next', 'Second').frames(chat('next', 'delta', answer));
  traffic.view('r', [{ text: answer }, { text: answer }], { promptId: undefined, prompt: promptKey('First') });
  expect(traffic.turns().map(loud)).toEqual([[], []]);
});
