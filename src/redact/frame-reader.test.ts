import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventSchema } from '../events/event.ts';
import {
  agent,
  assistant,
  chat,
  connect,
  DEVICE_TOKEN,
  event,
  hello,
  refusal,
  request,
  response,
  SESSION,
  stored,
  TOKEN,
  text,
} from '../testing/frames.ts';
import { messages, Traffic } from '../testing/traffic.ts';
import { replay } from '../turns/turn-log.ts';
import { Credentials } from './credentials.ts';
import { FrameReader, LARGEST_FRAME } from './frame-reader.ts';

function readAll(...frames) {
  const reader = new FrameReader('socket', new Credentials());
  return frames.map((frame) => reader.read('in', typeof frame === 'object' ? JSON.stringify(frame) : frame, 1).event);
}

test('credentials are removed by name, and then wherever they turn up', () => {
  const events = readAll(
    connect(),
    hello('2026.9.6', 'http://localhost'),
    chat('r', 'final', `Use ${TOKEN} or ${DEVICE_TOKEN}`),
    `broken ${TOKEN}`,
  );
  expect(JSON.stringify(events)).not.toMatch(/0123456789abcdef|fedcba/);
  expect(events[2].text).toContain(`Use ${'•'.repeat(TOKEN.length)} or`);
});

test('a token that is streamed in pieces never leaves in pieces', () => {
  const whole = `${'Some prose. '.repeat(40)}${TOKEN} and more.`;
  for (const size of [1, 3, 7, 20]) {
    const traffic = new Traffic();
    for (let end = size; end < whole.length + size; end += size)
      traffic.frames(chat('r', 'delta', whole.slice(0, end), undefined, whole.slice(end - size, end)));
    const added = traffic.events
      .flatMap(({ name, text }) => (name === 'chat' ? JSON.parse(text).payload.message.content[0].text : []))
      .join('');
    expect(added).not.toContain(TOKEN.slice(0, 6));
    expect(added).not.toContain(TOKEN.slice(-8));
    expect(traffic.turn.raw.text).toBe(whole.replace(TOKEN, '•'.repeat(TOKEN.length)));
  }
});

test('a frame that nothing reads is kept by name and size alone, and a field that nothing reads not at all', () => {
  const events = readAll(
    request('1', 'method.of.tomorrow', { key: 'hunter2' }),
    response('1', { credential: { value: 'hunter2' } }),
    request('2', 'artifacts.download', { artifactId: 'a', extra: 'hunter2' }),
    agent('r', 'thinking', { text: 'hunter2', delta: 'hunter2' }),
    stored(
      assistant('r', [
        { type: 'openclaw_pairing_qr', url: 'hunter2', text: 'hunter2' },
        text('Setup code:\nhunter2hunter2hunter2'),
      ]),
    ),
    agent('r', 'tool', {
      phase: 'start',
      toolCallId: 'c',
      args: { headers: [{ name: 'X-Api-Key', value: 'hunter2' }], 'x-api-key': 'hunter2' },
    }),
  );
  expect(events.slice(0, 2)).toMatchObject(
    [0, 1].map(() => ({ name: 'method.of.tomorrow', text: '', size: expect.any(Number) })),
  );
  expect(JSON.stringify(events)).not.toContain('hunter2');
});

test('a short password is hidden as a word, and not inside another', () => {
  const [, { text: said }] = readAll(
    request('c', 'connect', { auth: { password: 'openclaw' } }),
    chat('r', 'final', 'openclaw at /__openclaw__/'),
  );
  expect(said).toContain('•••••••• at /__openclaw__/');
});

test('a frame over the size limit keeps its place in the numbering, and a prompt of that size its turn', () => {
  const huge = 'x'.repeat(LARGEST_FRAME + 1);
  const traffic = new Traffic()
    .send('a')
    .frames(
      { ...chat('a', 'delta', 'One'), seq: 1 },
      { ...chat('a', 'delta', huge), seq: 2 },
      { ...chat('a', 'final', 'One'), seq: 3 },
    );
  traffic.frames(
    request('big', 'chat.send', { sessionKey: SESSION, idempotencyKey: 'b', message: huge }),
    refusal('big', 'too large'),
  );
  expect(traffic.turns().map(messages)).toEqual([
    expect.stringMatching(/^A frame of [\d,]+ characters was over the size limit/),
    expect.stringContaining('too large'),
  ]);
});

test('cumulative deltas are stored at the size of the reply, and every step can be recalled', () => {
  const traffic = new Traffic();
  const texts = Array.from({ length: 400 }, (_, index) => 'A "line" with \\ and 😀.\n'.repeat(index + 1));
  traffic.frames(
    texts.map((text) => chat('r', 'delta', text)),
    chat('r', 'delta', 'Rewritten.'),
  );
  const sum = (field) => traffic.events.reduce((total, item) => total + (field(item) ?? 0), 0);
  expect(sum(({ text }) => text?.length)).toBeLessThan(sum(({ size }) => size) / 20);
  const { stream } = replay(traffic.events).record('r').run;
  expect([0, 99, 399, 400].map((index) => stream.textAt(index))).toEqual([texts[0], texts[99], texts[399], 'Rewritten.']);
});

test('frames that cannot be read are listed as what they are', () => {
  const events = readAll(
    '{"cut',
    12,
    '{"type":"novel"}',
    `${'['.repeat(100_000)}${']'.repeat(100_000)}`,
    'x'.repeat(LARGEST_FRAME + 1),
    event('tick', {}),
  );
  expect(events.map(({ type }) => type)).toEqual(['malformed', 'binary', 'unknown', 'too-deep', 'too-large', 'event']);
});

test('no frame stops the reader or the turns built on it', () => {
  const names = [
    'chat',
    'agent',
    'session.message',
    'chat.history',
    'chat.send',
    'connect',
    'canvas.document.view',
    'artifacts.download',
    'chat.message.get',
  ];
  const words = fc.constantFrom(
    'r',
    'delta',
    'final',
    'error',
    'assistant',
    'user',
    'toolResult',
    'tool',
    'lifecycle',
    'result',
    'text',
    'image',
    'canvas',
    'attachment_error',
    'toolCall',
    'message',
    'MEDIA:/a.png',
    '__proto__',
    'constructor',
  );
  const keys = fc.constantFrom(
    'type',
    'text',
    'content',
    'url',
    'attachment',
    'preview',
    'name',
    'arguments',
    'phase',
    'terminalReply',
    'mediaUrls',
    'args',
    'toString',
    'model',
    'toolCallId',
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      words,
      fc.integer(),
      fc.constant(null),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(keys, tie('value'), { maxKeys: 4 }),
    ),
  }));
  const message = fc.record({
    role: words,
    content: fc.oneof(
      value,
      fc.array(fc.record({ type: fc.oneof(words, value), text: value, attachment: value, preview: value }), { maxLength: 2 }),
    ),
    timestamp: value,
  });
  const body = fc.record({
    runId: words,
    sessionKey: words,
    idempotencyKey: words,
    state: words,
    stream: words,
    data: value,
    message,
    messages: fc.array(message, { maxLength: 3 }),
  });
  const frames = fc.array(fc.tuple(fc.constantFrom(...names), fc.oneof(body, value)), { maxLength: 6 });
  const check = (list) => {
    const events = readAll(
      ...list.flatMap(([name, payload]) => [event(name, payload), request('1', name, payload), response('1', payload)]),
    );
    for (const made of events) expect(eventSchema.safeParse(made).success).toBe(true);
    expect(replay(events).turns()).toBeInstanceOf(Array);
  };
  return fc.assert(fc.property(frames, check), { seed: 2026, numRuns: 1000 });
});
