import { expect, test } from 'vitest';
import { agent, assistant, chat, stored, user } from '../../../testing/frames.ts';
import { loud, Traffic } from '../../../testing/traffic.ts';

const pause = (traffic) => traffic.add({ kind: 'gap', cause: 'paused', count: 3 });

test.each([
  ['in a run that was seen whole', (traffic) => traffic, 'rejected', ['delivery/failed']],
  ['after a gap that history has filled', (traffic) => pause(traffic).history(user('r')), 'rejected', ['delivery/failed']],
  ['after a gap in which the file may have been stored', pause, 'unknown', []],
])('the gateway says that it could not display a reply’s files, %s', (_, interrupt, outcome, alarms) => {
  const started = new Traffic().send('r').frames(stored(user('r')), chat('r', 'delta', 'Here.'));
  const { turn } = interrupt(started).frames(
    stored(assistant('r', 'Here.')),
    agent('r', 'lifecycle', { phase: 'end', terminalReply: { text: 'Here.\nMEDIA:out/a.png' } }),
    chat('r', 'final', 'Here.'),
    chat('r', 'final', 'Media reply could not be displayed.'),
  );
  expect(turn.attachments).toMatchObject([{ source: 'out/a.png', outcome }]);
  expect(loud(turn)).toEqual(alarms);
});
