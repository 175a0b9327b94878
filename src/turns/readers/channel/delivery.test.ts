import { expect, onTestFinished, test, vi } from 'vitest';
import { eventsOf } from '../../../files/capture-format.ts';
import { gatewayLogEvents } from '../../../files/read/gateway-log.ts';
import { openFile } from '../../../files/read/open-file.ts';
import { exportAll } from '../../../files/write/export-capture.ts';
import { INBOUND, onChannel, readLog, refusedLine, TEXT_SENT, toolSent } from '../../../testing/channel.ts';
import { codes, messages, Traffic } from '../../../testing/traffic.ts';
import { Inquirer } from '../../inquirer.ts';
import { replay } from '../../turn-log.ts';

const READABLE = { check: { available: true, sizeBytes: 900 } };
const picture = (more) => onChannel('Here.\nMEDIA:out/a.png', more).check('out/a.png', 200, READABLE);
const fateOf = ({ turn }) => [turn.status, turn.channel.outcome, ...turn.attachments.map(({ outcome }) => outcome)];
const BAD_PHOTO = refusedLine('sendPhoto', '400: Bad Request: IMAGE_PROCESS_FAILED');

test('what the page draws is no evidence, and nor is a log that tells of no failure', () => {
  const drawn = () => picture().view('r', [{ text: 'Here.', images: [{ name: 'a.png', loaded: true }] }]);
  expect(fateOf(drawn())).toEqual(['unknown', 'unknown', 'unknown']);
  expect(fateOf(readLog(drawn(), [INBOUND], { level: 'DEBUG' }))).toEqual(['unknown', 'unknown', 'unknown']);
  expect(fateOf(readLog(drawn(), [INBOUND, BAD_PHOTO]))).toEqual(['error', 'refused', 'rejected']);
});

test('a log that lacks the turn’s stretch, or that was read too soon, supports nothing', () => {
  expect(fateOf(readLog(picture(), ['Something else'], { truncated: true }))[1]).toBe('unknown');
  expect(fateOf(readLog(picture(), [INBOUND], { after: 0 }))[1]).toBe('unknown');
  expect(fateOf(readLog(onChannel('Hi.'), [INBOUND]))[1]).toBe('unknown');
  expect(fateOf(readLog(onChannel('Hi.'), [INBOUND], { after: 11_000 }))[1]).toBe('unknown');
  expect(readLog(onChannel('Hi.'), [INBOUND, TEXT_SENT]).turn.channel.step.note).toBe('The gateway logged the send.');
});

test('the log is read again for a text whose send it does not have yet, and then no more', () => {
  const traffic = onChannel('Hi.');
  const inquirer = new Inquirer();
  const log = replay(traffic.events);
  const dueAfter = (wait) => {
    traffic.time += wait;
    log.refresh(traffic.time);
    const questions = inquirer.due(log).filter(({ ask }) => ask === 'log');
    const from = traffic.events.length;
    if (questions.length) readLog(traffic, [INBOUND], { after: 0 });
    for (const [index, event] of traffic.events.slice(from).entries()) log.add({ ...event, key: from + index });
    return questions.length;
  };
  expect([0, 2000, 1000, 8000, 20_000, 200_000, 200_000].map(dueAfter)).toEqual([0, 1, 0, 1, 0, 1, 0]);
});

test('a refusal that could be of another chat says so', () => {
  const { turn } = readLog(picture(), [INBOUND, INBOUND, BAD_PHOTO]);
  expect(turn.findings).toMatchObject([
    { code: 'channel/refused', basis: 'inferred', message: expect.stringContaining('another session') },
  ]);
});

test('of several files, only the refused one has an outcome', () => {
  const traffic = onChannel('MEDIA:out/a.pdf\nMEDIA:out/a.png\nMEDIA:out/b.pdf');
  const { turn } = readLog(traffic, [INBOUND, BAD_PHOTO], { level: 'DEBUG' });
  expect(turn.attachments.map(({ outcome }) => outcome)).toEqual(['unknown', 'rejected', 'unknown']);
});

test('a file that the gateway may have dropped in silence gets no tick', () => {
  const withCheck = (source, check) => fateOf(readLog(onChannel(`MEDIA:${source}`).check(source, 200, { check }), [INBOUND]))[2];
  expect(withCheck('out/a.zip', { available: true, sizeBytes: 6e6 })).toBe('unknown');
  expect(withCheck('out/a.html', { available: true, sizeBytes: 9 })).toBe('unknown');
  expect(withCheck('/data/a.pdf', { available: false, code: 'unsupported-media-type' })).toBe('unknown');
});

test('a file check speaks only of now, so it changes no outcome', () => {
  const MISSING = { asked: true, check: { available: false, code: 'file-not-found' } };
  const missing = readLog(onChannel('MEDIA:out/a.pdf'), [INBOUND]).check('out/a.pdf', 200, MISSING);
  expect([...fateOf(missing), ...codes(missing.turn)]).toEqual(['unknown', 'unknown', 'unknown', 'delivery/missing-now']);
  const created = readLog(onChannel('MEDIA:out/a.png'), [INBOUND, BAD_PHOTO]).check('out/a.png', 200, {
    asked: true,
    ...READABLE,
  });
  expect(fateOf(created)).toEqual(['error', 'refused', 'rejected']);
  const deleted = readLog(onChannel('NO_REPLY', { calls: [{ media: 'out/a.png' }] }), [INBOUND, toolSent()]);
  expect(fateOf(deleted.check('out/a.png', 200, MISSING))).toEqual(['ok', 'sent', 'delivered']);
});

test('a saved log keeps a refusal, however many lines follow it', () => {
  const traffic = picture();
  const line = (message, after) => JSON.stringify({ time: new Date(traffic.promptedAt + after), message, _meta: {} });
  const later = Array.from({ length: 6000 }, (_, index) => line(index % 2 ? INBOUND : TEXT_SENT, 600_000 + index));
  const saved = gatewayLogEvents([line(INBOUND, 50), line(BAD_PHOTO, 200), ...later].join('\n'), traffic.time + 9e6);
  expect(fateOf({ turn: replay([...traffic.events, ...saved]).turns()[0] })).toEqual(['error', 'refused', 'rejected']);
});

test('while the log is awaited, the turn is waiting', () => {
  const traffic = onChannel('Hi.');
  expect([2000, 30_000].map((wait) => traffic.turns(traffic.time + wait)[0].status)).toEqual(['waiting', 'unknown']);
});

test('another channel is named and judged by the general rules, and its outcome stays unknown', () => {
  const { turn } = readLog(onChannel('[embed ref="a" /]', { channel: 'discord' }), [INBOUND, TEXT_SENT]);
  expect([turn.channel.name, turn.channel.outcome, turn.prediction, ...codes(turn)]).toEqual([
    'discord',
    'unknown',
    undefined,
    'embed/wrong-surface',
  ]);
  expect(onChannel('Hi.', { channel: 'discord' }).turn.status).toBe('unknown');
});

test('a file is sent twice only if the reply names the one that the tool sent', () => {
  const calls = [{ action: 'send', media: './out/a.png' }];
  expect(codes(onChannel('MEDIA:out/a.png', { calls }).turn)).toEqual(['channel/sent-twice']);
  expect(codes(onChannel('MEDIA:out/b.png', { calls }).turn)).toEqual([]);
});

test('tags that the gateway has taken off are judged too', () => {
  const more = { openclawDelivery: { audioAsVoice: true, replyToCurrent: true } };
  expect(messages(onChannel('MEDIA:out/a.wav', { more }).turn)).toContain('plain audio');
  expect(onChannel('MEDIA:out/a.ogg', { more }).turn).toMatchObject({
    findings: [],
    prediction: { sends: [{ kind: 'voice', files: ['a.ogg'], replyTo: '7' }] },
  });
});

test.each([true, false])('an export keeps the outcome, and names no chat (prose: %s)', (prose) => {
  // An export holds the time, whose digits could otherwise spell the chat's id.
  vi.setSystemTime(1_800_000_000_000);
  onTestFinished(() => vi.useRealTimers());
  for (const traffic of [readLog(picture(), [INBOUND]), readLog(picture(), [INBOUND, BAD_PHOTO])]) {
    const capture = exportAll(traffic.events, { prose });
    expect(fateOf({ turn: replay(eventsOf(capture)).turns()[0] })).toEqual(fateOf(traffic));
    expect(JSON.stringify(capture)).not.toContain('4242');
  }
});

test.each(['2026.9.5', '2027.1.1'])('on %s a quiet log proves nothing, though a logged send does', (version) => {
  expect(fateOf(readLog(picture({ traffic: new Traffic(version) }), [INBOUND]))[1]).toBe('unknown');
  expect(fateOf(readLog(onChannel('Hi.', { traffic: new Traffic(version) }), [INBOUND, TEXT_SENT]))[1]).toBe('sent');
});

test('a text that was not due shows a forbidden voice note, wherever that stands in the reply', () => {
  const APART = 'telegram text delivery ok chat=4242 message=5';
  const fateWith = (text, lines) => {
    const traffic = onChannel(`${text}\nMEDIA:out/a.pdf\nMEDIA:out/a.ogg`, {
      more: { openclawDelivery: { audioAsVoice: true } },
    });
    for (const source of ['out/a.pdf', 'out/a.ogg']) traffic.check(source, 200, READABLE);
    return fateOf(readLog(traffic, [INBOUND, ...lines]));
  };
  for (const text of ['', 'Here.']) {
    expect(fateWith(text, [])).toEqual(['unknown', 'unknown', 'unknown', 'unknown']);
    expect(fateWith(text, [APART])).toEqual(['error', 'refused', 'unknown', 'rejected']);
  }
  expect(fateWith('word '.repeat(300), [APART])).toEqual(['unknown', 'unknown', 'unknown', 'unknown']);
});

test('a remote file that the gateway could not download gets no tick, and its signature stays in the log', () => {
  const remote = () => onChannel('Here.\nMEDIA:https://example.com/a.png');
  const FAILED =
    'telegram final reply failed: MediaFetchError: Failed to fetch media from https://example.com/a.png?sig=x1: HTTP 404';
  const failed = readLog(remote(), [INBOUND, FAILED]);
  expect(fateOf(failed)).toEqual(['error', 'refused', 'rejected']);
  expect(failed.turn.findings[0].logLine.words).toBe('Failed to fetch media from https://example.com/a.png HTTP 404');
  expect(fateOf(readLog(remote(), [INBOUND]))).toEqual(['unknown', 'unknown', 'unknown']);
});

test.each([
  [{ message: 'Secret words', media: 'out/a.png', dryRun: true }, ['tool/dry-run'], ['rejected']],
  [{ message: 'Secret words', dryRun: true }, ['tool/dry-run'], []],
  [{ caption: 'Secret words\nMEDIA:out/a.png' }, [], ['delivered']],
  [{ message: 'Secret words\nMEDIA:../a.png' }, ['media/path-traversal'], ['rejected']],
  [{ message: 'Secret words [embed ref="a" /]' }, ['embed/wrong-surface'], []],
])('the call %j is judged by all that it holds, also without prose', (args, found, outcomes) => {
  const { events, turn } = readLog(onChannel('Done.', { calls: [{ action: 'send', ...args }] }), [
    INBOUND,
    toolSent(),
    TEXT_SENT,
  ]);
  const capture = exportAll(events, { prose: false });
  for (const each of [turn, replay(eventsOf(capture)).turns()[0]])
    expect([codes(each), each.attachments.map(({ outcome }) => outcome)]).toEqual([found, outcomes]);
  expect(JSON.stringify(capture)).not.toContain('Secret');
});

test('a call for another channel is not among what the reader gets', () => {
  const { turn } = onChannel('Done.', { calls: [{ channel: 'slack', media: 'out/a.png' }] });
  expect(turn.prediction.sends).toEqual([{ kind: 'text', text: 'Done.', files: [] }]);
});

test.each([
  'discord block reply failed (target=channel:260123416236383520 session=agent:main:main): OutboundDeliveryError: Missing Permissions',
  '[discord] sendMediaDiscord failed: Error: Missing Permissions',
  '\u001b[31mdiscord final reply failed: Error: Missing Permissions\u001b[39m',
])('any channel’s failure is quoted: %j', (line) => {
  const { turn } = readLog(onChannel('Hi.', { channel: 'discord' }), [line]);
  expect(turn.findings).toMatchObject([{ code: 'channel/refused', logLine: { words: 'Missing Permissions' } }]);
});

test('a call that failed is no error once the gateway has sent the message another way', () => {
  const RICH = "telegram sendRichMessage failed: Call to 'sendRichMessage' failed! (400: Bad Request: RICH_MESSAGE_INVALID)";
  const PLAIN = 'telegram sendRichMessage degrade=plain-fallback:rich-entity-invalid: RICH_MESSAGE_INVALID';
  expect(readLog(onChannel('Hi.'), [INBOUND, RICH, PLAIN, TEXT_SENT]).turn.status).toBe('ok');
  expect(readLog(onChannel('Hi.'), [INBOUND, RICH]).turn.status).toBe('error');
  const WIDE = "telegram sendPhoto failed: Call to 'sendPhoto' failed! (400: Bad Request: PHOTO_INVALID_DIMENSIONS)";
  expect(readLog(picture(), [INBOUND, WIDE]).turn.status).toBe('unknown');
  const { turn } = readLog(picture(), [INBOUND, WIDE, refusedLine('sendDocument', '400: Bad Request: IMAGE_PROCESS_FAILED')]);
  expect(turn.findings).toMatchObject([
    { message: expect.stringContaining('also when'), advice: expect.not.stringContaining('forceDocument') },
  ]);
});

test('a file is found under the name that the log has masked', () => {
  const line = 'dropping blocked reply media out/sk-lea…trix.png: Error: Media exceeds 5MB limit';
  const fateWith = (name) => fateOf(readLog(onChannel(`MEDIA:out/${name}`), [INBOUND, line]))[2];
  expect(['sk-learn-confusion-matrix.png', 'other.png'].map(fateWith)).toEqual(['rejected', 'unknown']);
});

test('a channel’s message that history holds no answer to has a row', () => {
  const prompt = { role: 'user', content: 'Hi', __openclaw: { id: 'q', transport: { channel: 'telegram', messageId: '7' } } };
  expect(new Traffic().history(prompt).turns()).toMatchObject([
    { status: 'unknown', unknowns: [{ message: expect.stringContaining('may have failed') }] },
  ]);
});

test('the gateway’s log as the main file gets a message that says how to use it', () => {
  const line = JSON.stringify({ time: new Date(), message: INBOUND, _meta: {} });
  expect(() => openFile(new TextEncoder().encode(`${line}\n${line}\n`))).toThrow(/gateway’s log.*--log/);
});
