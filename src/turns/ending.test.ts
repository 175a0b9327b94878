import { expect, test } from 'vitest';
import { agent, chat } from '../testing/frames.ts';
import { Traffic } from '../testing/traffic.ts';

const adviceOf = ({ turn }) => turn.findings.find(({ code }) => code === 'turn/aborted').advice;

test('a stopped run is to be sent again only if it had a message', () => {
  expect(adviceOf(new Traffic().send('r').frames(chat('r', 'aborted')))).toBe('Send the message again.');
  expect(adviceOf(new Traffic().frames(chat('r', 'aborted')))).toMatch(/^This run has no prompt/);
});

const codeAfter = (...phases) =>
  new Traffic()
    .frames(
      phases.map((data) => agent('r', 'lifecycle', data)),
      chat('r', 'aborted'),
    )
    .turn.findings.map(({ code }) => code);

test('a run that is called stopped after its model failed has failed, unless it began again', () => {
  const [start, failure] = [{ phase: 'start' }, { phase: 'error', aborted: false }];
  expect(codeAfter(start, failure)).toEqual(['turn/failed']);
  expect(codeAfter(start, failure, start)).toEqual(['turn/aborted']);
  expect(codeAfter(start, { ...failure, aborted: true })).toEqual(['turn/aborted']);
});
