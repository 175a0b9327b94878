import { expect, test } from 'vitest';
import { chat } from '../../testing/frames.ts';
import { Traffic } from '../../testing/traffic.ts';

const adviceOf = ({ turn }) => turn.findings.find(({ code }) => code === 'turn/aborted').advice;

test('a stopped run is to be sent again only if it had a message', () => {
  expect(adviceOf(new Traffic().send('r').frames(chat('r', 'aborted')))).toBe('Send the message again.');
  expect(adviceOf(new Traffic().frames(chat('r', 'aborted')))).toMatch(/^No message of yours is known/);
});
