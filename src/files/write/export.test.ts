import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { assistant, CAPABILITY, chat, event, run, user } from '../../testing/frames.ts';
import { codes, Traffic } from '../../testing/traffic.ts';
import { replay } from '../../turns/turn-log.ts';
import { bugReport } from './bug-report.ts';
import { captureText, exportCapture } from './export-capture.ts';

function captureOf({ events }, pick = (turns) => turns, options) {
  const log = replay(events);
  return exportCapture(
    events.map((item, key) => ({ ...item, key })),
    log,
    pick(log.turns()),
    options,
  );
}

const SECRETS = [
  'MEDIA:https://sam:SECRETpw@example.com/a.png',
  'MEDIA:https://example.com/b.png?Expires=1&X-Amz-Signature=SECRETsig',
  'https://example.com/c?blob=SECRET0123456789abcdefghij and https://example.com/#access_token=SECRETfragment',
  'https://example.com/go?next=https%3A%2F%2Fexample.org%2F%3Fsig%3DSECRET and https://example.com/go?to=/d?sig=SECRET',
  '/api/chat/media/outgoing/s/1/full?mediaTicket=v1.SECRETticket.SECRET',
  `The capability is ${CAPABILITY}, sent as Bearer SECRET0123456789abcdef`,
].join('\n');

test('no secret survives, in the text, in a document or across deltas', () => {
  const reply = `${'Prose first. '.repeat(30)}\n[embed ref="cv" /]\n${SECRETS}`;
  const traffic = new Traffic();
  for (let end = 5; end < reply.length; end += 5)
    traffic.frames(chat('r', 'delta', reply.slice(0, end), undefined, reply.slice(end - 5, end)));
  traffic
    .frames(run('r', reply))
    .call('canvas.document.view', { docId: 'cv' }, { html: '<img src="https://example.com/e?a=1&amp;token=SECRET">' });
  const capture = captureOf(traffic);
  const additions = capture.events
    .flatMap(({ name, text }) => (name === 'chat' && JSON.parse(text).payload.message.content[0].text) || [])
    .join('');
  for (const exported of [captureText(capture), additions, bugReport(capture, {})])
    expect(exported).not.toMatch(/SECRET|CapSecret/);
  expect(additions).toContain('https://example.com/b.png?Expires=1&');
  expect(captureText(capture)).toContain('<img src');
  expect(codes(replay(capture.events).turns()[0])).toEqual(codes(traffic.turn));
  expect(codes(traffic.turn)).toContain('media/credentials');
});

test('one turn’s export holds nothing of another turn, session or the host', () => {
  const traffic = new Traffic()
    .send('a', 'PRIVATE question')
    .frames(run('a', 'PRIVATE answer'), run('c', 'PRIVATE session', 'agent:main:PRIVATE'));
  traffic
    .frames(event('presence', { host: 'PRIVATE' }))
    .send('b')
    .frames(run('b', 'Shared answer'));
  traffic.history(user('a', 'PRIVATE question'), assistant('a', 'PRIVATE answer'), user('b'), assistant('b', 'Shared answer'));
  const capture = captureOf(traffic, (turns) => turns.filter(({ id }) => id === 'b'));
  expect(captureText(capture)).not.toContain('PRIVATE');
  expect(
    replay(capture.events)
      .turns()
      .map(({ raw }) => raw.text),
  ).toEqual(['Shared answer']);
});

test('leaving the prose out keeps the directives', () => {
  const traffic = new Traffic()
    .send('r', 'Confidential question')
    .frames(run('r', 'Confidential 机密 42.\nMEDIA:../a.png'))
    .history(user('r', 'Confidential question'));
  const capture = captureOf(traffic, undefined, { prose: false });
  expect(captureText(capture)).not.toMatch(/Confidential|机密/);
  expect(replay(capture.events).turns()[0].raw.text).toBe('xxxxxxxxxxxx xx 00.\nMEDIA:../a.png');
});

test('text cannot break out of a bug report’s fences', () => {
  const reply = '```\n`````\n# BREAKOUT\n~~~\n````\n`````\nMEDIA:../```<b>BREAKOUT</b>.png';
  const report = bugReport(captureOf(new Traffic().frames(run('r', reply))), { inspector: '1.0.0', browser: 'Chromium' });
  const tokens = new MarkdownIt({ html: true }).parse(report, {});
  expect(tokens.filter(({ content }) => content.includes('BREAKOUT')).every(({ type }) => type === 'fence')).toBe(true);
  expect(tokens.map(({ content }) => content)).toContain(`${reply}\n`);
  expect(report).toMatch(/OpenClaw: 2026\.9\.6[\s\S]*embedSandbox: scripts/);
});
