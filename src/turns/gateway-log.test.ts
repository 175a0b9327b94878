import { expect, test } from 'vitest';
import { gatewayLogEvents } from '../files/read/gateway-log.ts';
import { captureText, exportCapture } from '../files/write/export-capture.ts';
import { agent, assistant, errorBlock, refusal, request, run, SESSION, stored, TOKEN, text, user } from '../testing/frames.ts';
import { Traffic } from '../testing/traffic.ts';
import { Inquirer } from './inquirer.ts';
import { replay } from './turn-log.ts';

const START = new Traffic().time;
const line = (message, after = 100, level = 'DEBUG') =>
  JSON.stringify({ _meta: { logLevelName: level }, time: new Date(START + after).toISOString(), message });
const dropped = (source, words, after) => line(`dropping blocked reply media ${source}: Error: ${words} verbose`, after);
const TOO_LARGE = 'Media exceeds 5MB limit (got 5.72MB)';

function refused(source, { traffic = new Traffic(), id = 'r', sessionKey = SESSION, after = 0 } = {}) {
  const asked = { ...user(id), timestamp: START + after };
  traffic.frames(
    agent(id, 'assistant', { mediaUrls: [source] }, sessionKey),
    stored(asked, sessionKey),
    run(id, `MEDIA:${source}`, sessionKey),
  );
  const messages = [asked, assistant(id, [errorBlock(source.split('/').at(-1), 'delivery-failed')])];
  return traffic.call('chat.history', { sessionKey }, { sessionKey, messages });
}
const logs = (traffic, lines, more) => traffic.call('logs.tail', {}, { file: '/var/log/PRIVATE', lines, ...more });
const sized = (traffic, source, mimeType, sizeBytes) =>
  traffic.check(source, 200, { asked: true, check: { available: true, mimeType, sizeBytes } });
const findingOf = (traffic, index = 0) => traffic.turns()[index].findings[0];

test('only the understood fields of understood lines leave the page', () => {
  const { events } = logs(new Traffic(), [
    line('Message from sam: PRIVATE words'),
    line('failed to start server "sales" (node s.js --key=PRIVATE (x)): Connection closed', 1, 'WARN'),
    dropped('https://sam:PRIVATE@example.com/a.png?sig=PRIVATE', `no token ${TOKEN}\nPRIVATE stack`),
    'not JSON, PRIVATE, failed to start server',
  ]);
  expect(JSON.stringify(events)).not.toMatch(new RegExp(`PRIVATE|${TOKEN}`));
  expect(JSON.parse(events.at(-1).text).payload.entries).toMatchObject([
    { kind: 'server-failed', subject: 'sales', words: 'Connection closed' },
    { kind: 'file-dropped', subject: 'https://example.com/a.png' },
  ]);
});

test('a line is quoted by the turn whose file it names, in that turn’s time, and an export holds no other line', () => {
  const traffic = refused('out/a.mp4', { traffic: refused('out/a.mp4'), id: 's', after: 5000 });
  logs(traffic, [
    dropped('out/a.mp4', 'Earlier', -9000),
    dropped('PRIVATE/a.mp4', 'Other'),
    dropped('out/a.mp4', TOO_LARGE),
    dropped('out/a.mp4', 'PRIVATE', 5100),
  ]);
  expect([0, 1].map((index) => findingOf(traffic, index).logLine.words)).toEqual([TOO_LARGE, 'PRIVATE']);
  expect(findingOf(traffic)).toMatchObject({ basis: 'observed', advice: expect.stringContaining('mediaMaxMb') });
  const log = replay(traffic.events);
  const capture = exportCapture(
    traffic.events.map((event, key) => ({ ...event, key })),
    log,
    log.turns().slice(0, 1),
  );
  expect(captureText(capture)).not.toMatch(/PRIVATE|Earlier/);
  expect(replay(capture.events).turns()[0].findings[0].message).toBe(findingOf(traffic).message);
});

test('where a line fits turns of two sessions, both say so', () => {
  const traffic = logs(refused('out/a.mp4', { traffic: refused('out/a.mp4'), id: 's', sessionKey: 'agent:main:other' }), [
    dropped('out/a.mp4', TOO_LARGE),
  ]);
  for (const index of [0, 1])
    expect(findingOf(traffic, index)).toMatchObject({
      basis: 'inferred',
      message: expect.stringContaining('another session as well'),
    });
});

test.each([
  ['is not asked', (traffic) => traffic, /logging\.level "debug"/],
  ['has no debug lines', (traffic) => logs(traffic, [line('Ready', 1, 'INFO')]), /logging\.level "debug"/],
  [
    'is refused',
    (traffic) => traffic.frames(request('l', 'logs.tail', {}), refusal('l', 'missing scope')),
    /its log \(missing scope\)/,
  ],
  ['is cut', (traffic) => logs(traffic, [line('Later', 9000)], { truncated: true }), /no longer reaches back/],
])('a log that %s changes no verdict, and the advice says what is lacking', (_, then, words) => {
  const { turn } = then(refused('out/a.mp4'));
  expect(turn).toMatchObject({ status: 'error', findings: [{ code: 'delivery/failed', advice: expect.stringMatching(words) }] });
});

test.each([
  ['out/a.png', 'image/png', 20, /^Write the whole picture/],
  ['out/a.mp4', 'video/mp4', 6e6, /^Raise agents\.defaults\.mediaMaxMb to 6 /],
  ['out/a.mp4', 'video/mp4', 20e6, /^Send a link, or a file under 5 MiB, since no setting lets this type exceed 16/],
  ['out/a.pdf', 'application/pdf', 20e6, /^Raise/],
  ['out/a.pdf', 'application/pdf', 900, /if you have lowered that/],
])('%s of type %s and %d bytes gets the remedy that its size allows', (source, type, size, advice) => {
  expect(findingOf(sized(refused(source), source, type, size)).advice).toMatch(advice);
});

test('a check of the fixed file does not rewrite the turn before', () => {
  const traffic = sized(refused('out/a.mp4'), 'out/a.mp4', 'video/mp4', 20e6);
  sized(refused('out/a.mp4', { traffic, id: 's', after: 5000 }), 'out/a.mp4', 'video/mp4', 6e6);
  expect([0, 1].map((index) => findingOf(traffic, index).advice.split(' ')[0])).toEqual(['Send', 'Raise']);
});

test.each([
  ['sales__chart', [line('failed to start server "sales" (node): Closed', 0, 'WARN')], /^Fix mcp\.servers\.sales/],
  ['sales__chart', [line('failed to start server "other" (node): Closed', 0, 'WARN')], /^Check that mcp\.servers\.sales/],
  [
    'plot',
    [line('[plugins] plugin must declare contracts.tools for: plot (plugin=charts, source=/p)', -9e6, 'ERROR')],
    /plugin charts/,
  ],
  ['plot', [], /<server>__plot/],
  ['show_widget', [], /tools\.alsoAllow/],
])('the tool %s that is not found gets the cause that the log shows', (name, lines, advice) => {
  const result = { phase: 'result', name, toolCallId: 'c', isError: true, result: { content: [text(`Tool ${name} not found`)] } };
  expect(findingOf(logs(new Traffic().frames(agent('r', 'tool', result), run('r', 'Hm.')), lines)).advice).toMatch(advice);
});

test('the gateway is asked once about what is unexplained, and never about a healthy turn or old history', () => {
  const due = ({ events }, inquirer = new Inquirer()) => {
    const log = replay(events);
    log.turns();
    return [inquirer.due(log), inquirer.due(log)].map((questions) => questions.map(({ ask }) => ask));
  };
  expect(due(refused('out/a.mp4'))).toEqual([['check-file', 'log'], []]);
  expect(due(new Traffic().frames(run('r', 'Fine.')))).toEqual([[], []]);
  expect(due(new Traffic().history(user('r'), assistant('r', [errorBlock('a.mp4', 'delivery-failed')])))).toEqual([[], []]);
  const many = Array.from({ length: 9 }, (_, index) => `${index}.mp4`);
  const traffic = new Traffic().frames(run('r', many.map((name) => `MEDIA:out/${name}`).join('\n')));
  expect(
    due(
      traffic.history(
        assistant(
          'r',
          many.map((name) => errorBlock(name, 'delivery-failed')),
        ),
      ),
    )[0],
  ).toHaveLength(4);
});

test('a saved log is joined like an answer, and any other file is refused by name', () => {
  const saved = [...Array(500).fill(line('Idle', -5)), dropped('out/a.mp4', TOO_LARGE), '{"cut'].join('\r\n');
  const events = [...refused('out/a.mp4').events, ...gatewayLogEvents(saved, START + 99)];
  expect(replay(events).turns()[0].findings[0].message).toContain(TOO_LARGE);
  expect(() => gatewayLogEvents('12:00 [ws] ready', 0)).toThrow(/logging\.file/);
});
