import MarkdownIt from 'markdown-it';
import { expect, onTestFinished, test, vi } from 'vitest';
import { promptKey } from '../../events/prompt-key.ts';
import { onChannel } from '../../testing/channel.ts';
import { agent, assistant, CAPABILITY, chat, errorBlock, event, run, SESSION, text, user } from '../../testing/frames.ts';
import { codes, Traffic } from '../../testing/traffic.ts';
import { replay } from '../../turns/turn-log.ts';
import { bugReport } from './bug-report.ts';
import { captureText, exportAll, exportCapture } from './export-capture.ts';
import { reportOf } from './report.ts';
import { safeJson } from './terminal.ts';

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
  'https://example.com/c?blob=SECRET9a8b7c6d5e4f3g2h1i0j and https://example.com/#access_token=SECRETfragment',
  'https://example.com/go?next=https%3A%2F%2Fexample.org%2F%3Fsig%3DSECRET and https://example.com/go?to=/d?sig=SECRET',
  '/api/chat/media/outgoing/s/1/full?mediaTicket=v1.SECRETticket.SECRET',
  `The capability is ${CAPABILITY}, sent as Bearer SECRET1z2y3x4w5v6u7t8s`,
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
    expect(/.{0,30}(?:SECRET|CapSecret)/.exec(exported)?.[0]).toBeUndefined();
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

const withoutProse = (traffic) => captureOf(traffic, undefined, { prose: false });

test.each([
  'Media: PRIVATE figures are due, see PRIVATE',
  'MEDIA:out/a.png PRIVATE caption',
  'MEDIA:/data/a.png PRIVATE caption',
  '[embed ref="cv" title="PRIVATE"]\nPRIVATE url="PRIVATE"\n[/embed]',
  '[embed ref="cv" title="PRIVATE title" note="PRIVATE" /]',
  '![PRIVATE](https://example.com/a.png "PRIVATE")',
  '[PRIVATE](sandbox:/data/a.pdf) PRIVATE',
  '<video src="/data/a.mp4" class="PRIVATE" title=PRIVATE PRIVATE>PRIVATE</video>',
  'MEIDA:out/a.png PRIVATE [[reply_to_curent]] PRIVATE embed ref="cv" title="PRIVATE" /]',
])('of %j only syntax and references stay', (reply) => {
  const traffic = new Traffic().send('r', `MEDIA:PRIVATE/a.png ${reply}`).frames(run('r', reply));
  const capture = withoutProse(traffic);
  expect(captureText(capture)).not.toContain('PRIVATE');
  expect(codes(replay(capture.events).turns()[0])).toEqual(codes(traffic.turn));
});

test.each([
  [
    'copies that differ in words of one length',
    () =>
      new Traffic()
        .send('r')
        .frames(run('r', 'We meet at northernmost point.'))
        .history(user('r'), assistant('r', 'We meet at southeastern point.')),
    ['unknown'],
  ],
  [
    'a directive in the model’s reasoning',
    () => new Traffic().add({ kind: 'model-text', runId: 'r', sessionKey: SESSION, text: '<think>MEDIA:/a.png</think>Hi' }),
    ['warning', 'reply/hidden-directive'],
  ],
  [
    'a file that a tool sends under another spelling',
    () => onChannel('MEDIA:out/a.png', { calls: [{ action: 'send', media: './out/a.png' }] }),
    ['warning', 'channel/sent-twice'],
  ],
])('%s has the same verdict without prose', (_, make, verdict) => {
  const traffic = make();
  for (const turn of [traffic.turn, replay(withoutProse(traffic).events).turns()[0]])
    expect([turn.status, ...codes(turn)]).toEqual(verdict);
});

test('nothing of a tool’s arguments stays without prose but the file that it sends', () => {
  // An export holds the time, whose digits could otherwise spell the number below.
  vi.setSystemTime(1_800_000_000_000);
  onTestFinished(() => vi.useRealTimers());
  const args = {
    code: 'PRIVATE',
    key: 'PRIVATE',
    name: 'PRIVATE',
    label: 'PRIVATE',
    url: 'https://PRIVATE.example/',
    PRIVATE: 4711,
    media: 'out/a.png',
  };
  const traffic = new Traffic().frames(
    agent('r', 'tool', { phase: 'start', name: 'message', toolCallId: 'c', title: 'PRIVATE', args }),
    run('r', 'Sent.'),
  );
  const capture = withoutProse(traffic);
  expect(captureText(capture)).not.toMatch(/PRIVATE|4711/);
  expect(replay(capture.events).turns()[0].attachments).toMatchObject([{ source: 'out/a.png' }]);
});

test('two texts of one length are not taken for a repeat once they are blank', () => {
  const traffic = new Traffic().history(
    user('r'),
    assistant('r', [text('Monday was a rather quiet day'), text('Friday had a stormy night too')]),
  );
  expect([traffic.turn, replay(withoutProse(traffic).events).turns()[0]].map(codes)).toEqual([[], []]);
});

test('two attachments that differ only in a long id stay two', () => {
  const reply = ['Aa1Bb2Cc3Dd4Ee5Ff6Gg7Hh8', 'Zz9Yy8Xw7Ww6Vv5Uu4Tt3Ss2']
    .map((id) => `MEDIA:https://example.com/a.png?id=${id}`)
    .join('\n');
  expect(replay(captureOf(new Traffic().frames(run('r', reply))).events).turns()[0].attachments).toHaveLength(2);
});

test('a prompt’s digest does not leave, and its bubbles still find their turn', () => {
  const traffic = new Traffic('2026.5.7').send('r', 'My pin').frames(run('r', 'Noted.'));
  traffic.view('r', [{ text: 'Noted.' }], { promptId: undefined, prompt: promptKey('My pin') });
  const capture = withoutProse(traffic);
  expect(captureText(capture)).not.toContain(promptKey('My pin'));
  expect(replay(capture.events).record('r').view.bubbles).toHaveLength(1);
});

test('control and direction characters are spelled out', () => {
  const { events } = new Traffic().frames(run('r', 'MEDIA:../a\u202egnp.exe\x1b[2J\x9b\u200f'));
  const capture = exportAll(events);
  for (const output of [captureText(capture), bugReport(capture, {}), safeJson(reportOf(events))])
    expect(output).not.toMatch(/[^\P{Cc}\n]|\p{Cf}/u);
  expect(JSON.parse(safeJson(reportOf(events))).turns[0].text).toContain('\u202e');
});

test('text cannot break out of a bug report’s fences', () => {
  const reply = '```\n`````\n# BREAKOUT\n~~~\n````\n`````\nMEDIA:../```<b>BREAKOUT</b>.png';
  const report = bugReport(captureOf(new Traffic().frames(run('r', reply))), { inspector: '1.0.0', browser: 'Chromium' });
  const tokens = new MarkdownIt({ html: true }).parse(report, {});
  expect(tokens.filter(({ content }) => content.includes('BREAKOUT')).every(({ type }) => type === 'fence')).toBe(true);
  expect(tokens.map(({ content }) => content)).toContain(`${reply}\n`);
  expect(report).toMatch(/OpenClaw: 2026\.9\.6[\s\S]*embedSandbox: scripts/);
});

test('a bug report has a title, what was written, what should have happened, what did, and the error whole', () => {
  const blocks = [text('word '.repeat(2000)), errorBlock('a.png', 'file-not-found')];
  const traffic = new Traffic()
    .send('r')
    .frames(run('r', 'MEDIA:out/a.png'))
    .history(user('r'), assistant('r', blocks, { openclawDelivery: { replyToCurrent: true } }));
  expect(bugReport(captureOf(traffic), {})).toMatch(
    /^## File not found on OpenClaw 2026\.9\.6.*\[\[reply_to_current\]\].*### Expected.*out\/a\.png is attached.*### Actual.*rejected.*### Evidence.*characters left out.*"code": "file-not-found"/s,
  );
});
