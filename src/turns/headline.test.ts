import { expect, test } from 'vitest';
import { INBOUND, onChannel, readLog, refusedLine, TEXT_SENT } from '../testing/channel.ts';
import { chat, run } from '../testing/frames.ts';
import { appCalls, connectedApp, LOCKED } from '../testing/mcp.ts';
import { Traffic } from '../testing/traffic.ts';
import { headlineOf } from './headline.ts';

const said = (reply) => new Traffic().send('r').frames(run('r', reply));

test.each([
  ['Reply delivered', () => said('Hi').drew('r', 'Hi')],
  ['Not known whether the reader got the text', () => said('Hi')],
  ['1 of 2 files failed; the embed failed', () => said('MEDIA:../a.png\nMEDIA:out/b.png\n[embed ref="a"]')],
  ['Not known whether the reader got the file', () => said('MEDIA:out/b.png')],
  ['Run failed', () => new Traffic().frames(chat('r', 'error'))],
  ['1 embed delivered', connectedApp],
  ['The embed failed', () => appCalls(connectedApp(), LOCKED)],
  ['Reply delivered to Telegram', () => readLog(onChannel('Hi'), [INBOUND, TEXT_SENT])],
  ['Telegram refused a message', () => readLog(onChannel('Hi'), [INBOUND, refusedLine('sendMessage', '403: Forbidden')])],
])('%s', (words, traffic) => expect(headlineOf(traffic().turn)).toBe(words));
