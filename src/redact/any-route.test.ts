import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventSchema } from '../events/event.ts';
import { openFile } from '../files/read/open-file.ts';
import { bugReport } from '../files/write/bug-report.ts';
import { captureText, exportCapture } from '../files/write/export-capture.ts';
import { scrubberOf } from '../files/write/log-scrubber.ts';
import { reportOf, reportOfTurn } from '../files/write/report.ts';
import { HeldLoads } from '../page/held-loads.ts';
import { iframeLoad } from '../page/iframe-load.ts';
import { agent, assistant, imageBlock, run, SESSION, TOKEN, text, user } from '../testing/frames.ts';
import { codes, Traffic } from '../testing/traffic.ts';
import { replay } from '../turns/turn-log.ts';
import { Credentials } from './credentials.ts';

const BASE62 = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';
const random = (alphabet, length) =>
  fc.noBias(fc.string({ unit: fc.constantFrom(...alphabet), minLength: length, maxLength: length }));
const hex = (length) => random('0123456789abcdef', length);
const short = fc.noBias(fc.stringMatching(/^[A-Z][a-w]{3}\d[A-Z][a-w]{3}$/));
const written = (secrets, spell) => secrets.map((secret) => ({ secret, spelled: spell(secret) }));

/** Each kind of secret, as a text spells it. */
const KINDS = {
  'the gateway’s token': written(hex(48), String),
  'a Google key': written(random(`${BASE62}-_`, 35), (key) => `AIza${key}`),
  'an OpenRouter key': written(hex(64), (key) => `sk-or-v1-${key}`),
  'a DeepSeek key': written(hex(32), (key) => `sk-${key}`),
  'an xAI key': written(random(BASE62, 80), (key) => `xai-${key}`),
  'a bot token': written(random(`${BASE62}-_`, 33), (key) => `7123456789:AA${key}`),
  base64: written(random(`${BASE62}+/`, 40), String),
  'a UUID': written(fc.noBias(fc.uuid({ version: 4 })), String),
  'a named value': written(short, (value) => `access_token=ya29.${value}`),
  'a password in code': written(short, (value) => `password: \`${value}\``),
  'a password after bold': written(short, (value) => `**Password:** ${value}`),
  'a header': written(short, (value) => `Authorization: Token ${value}`),
  'a flag': written(short, (value) => `--password ${value}`),
  'a signature': written(short, (value) => `https://files.example.com/a.png?sig=${value}`),
  'a signature after a bracket': written(short, (value) => `\nMEDIA:https://files.example.com/a%20(1).png?sig=${value}`),
};

const DOCUMENT = '/__openclaw__/canvas/documents/cv_2/index.html';
const tool = (phase, data) => agent('b', 'tool', { phase, name: 'message', toolCallId: 'c', ...data });

/** Three turns, with an event of every kind. */
function day() {
  const reply = `Here.\nMEDIA:out/a.png\n[embed ref="cv_1" title="One" /]\n[embed url="${DOCUMENT}" /]`;
  const frames = [{ id: 'cv_1', title: 'One', src: '/mcp-app-sandbox', sandbox: 'allow-scripts', alert: 'Slow.' }];
  const cards = [{ name: 'a.png', text: 'A card', blocked: false }];
  return new Traffic()
    .add({ kind: 'file', form: 'page', prose: true, notes: ['A note.'] })
    .add({ kind: 'page', origin: 'http://127.0.0.1:18789' })
    .add({ kind: 'markup', known: true })
    .add({ kind: 'screen', sessionKeys: [SESSION] })
    .add({ kind: 'theme', mode: 'dark', tokens: [{ name: 'text', value: 'white' }] })
    .reconnect()
    .send('a')
    .frames(run('a', reply))
    .call('canvas.document.view', { docId: 'cv_1' }, { html: '<p>One</p>', sandboxUrl: '/mcp-app-sandbox' })
    .http(DOCUMENT, 302, { via: 'frame', redirect: 'http://127.0.0.1:18789/login', error: 'failed', contentType: 'text/html' })
    .check('out/a.png', 200, { check: { available: false, code: 'invalid-file', reason: 'No.' } })
    .add({ kind: 'csp', directive: 'frame-src', url: `http://127.0.0.1:18789${DOCUMENT}` })
    .add({
      kind: 'app-message',
      embed: 'cv_1',
      from: 'app',
      id: '1',
      method: 'ui/message',
      body: { words: 'Hello.' },
      error: 'No.',
    })
    .add({
      kind: 'widget',
      embed: 'cv_1',
      load: '1',
      look: {
        text: 'Seen.',
        width: 9,
        height: 9,
        pending: false,
        partial: false,
        faults: [{ cause: 'faint', element: 'p', style: 'color: red', text: 'Dim', background: '#fff' }],
      },
    })
    .add({
      kind: 'card',
      sessionKey: SESSION,
      place: 'dashboard',
      name: 'sales',
      state: 'error',
      alert: 'No.',
      embed: 'pinned-1',
    })
    .add({ kind: 'proxy', origin: 'http://127.0.0.1:18790', message: 'ready', embed: 'cv_1' })
    .add({ kind: 'widget', embed: 'cv_1', load: '1', entry: { type: 'exception', text: 'Oh.', detail: 'At', source: 'a.js' } })
    .view('a', [{ text: 'Here.', frames, images: [{ name: 'a.png', loaded: true }], cards }])
    .send('b')
    .frames(tool('start', { args: { media: 'out/b.png', note: ['Words'] } }))
    .frames(tool('result', { isError: true, result: { content: [text('Failed.')], details: { why: 'So.' } } }), run('b', 'Sent.'))
    .history(user('a'), assistant('a', [text(reply), imageBlock('a.png')]), user('b'), assistant('b', 'Sent.'))
    .add({ kind: 'message', sessionKey: SESSION, message: assistant('c', 'Stored.') })
    .add({ kind: 'model-text', runId: 'c', sessionKey: SESSION, text: 'Stored.' })
    .add({ kind: 'refusal', message: 'No.' })
    .add({ kind: 'gap', cause: 'paused', count: 1 }).events;
}

/** Passes every string through `change`, those inside a frame too. */
function mapped(value, change, name = '') {
  if (typeof value === 'string') return change(value, name);
  if (Array.isArray(value)) return value.map((item) => mapped(item, change, name));
  if (!value || typeof value !== 'object') return value;
  const fields = Object.fromEntries(Object.entries(value).map(([field, item]) => [field, mapped(item, change, field)]));
  return value.kind === 'frame'
    ? { ...fields, text: value.text && JSON.stringify(mapped(JSON.parse(value.text), change)) }
    : fields;
}

/** With one of these changed, an event is no longer read, which would leave nothing to look at. */
const STEERING = /^(?:kind|type|event|method|state|stream|phase|role|direction|via|credential|form|mode|cause|idempotencyKey)$/;
const logged = (events) => events.map((event, key) => ({ ...event, key }));

function outputsOf(events, pick) {
  const log = replay(events);
  const turns = log.turns().filter(pick);
  expect(turns).not.toHaveLength(0);
  const captures = [true, false].map((prose) => exportCapture(logged(events), log, turns, { prose }));
  return [
    ...captures.flatMap((capture) => [captureText(capture), bugReport(capture, {})]),
    JSON.stringify([reportOf(events), reportOfTurn(logged(events), log, turns[0])]),
    scrubberOf(logged(events), log).scrub(turns[0].raw.text),
  ];
}

function leaksOf(secret, outputs) {
  const length = Math.min(12, secret.length);
  const pieces = Array.from({ length: secret.length - length + 1 }, (_, at) => secret.slice(at, at + length));
  return outputs.flatMap((output) => {
    const at = Math.max(...pieces.map((piece) => output.indexOf(piece)));
    return at < 0 ? [] : output.slice(Math.max(0, at - 80), at + 40);
  });
}

test('the day has an event of every kind', () => {
  const kinds = eventSchema.def.options.map(({ shape }) => shape.kind.def.values[0]);
  expect([...new Set(day().map(({ kind }) => kind))].sort()).toEqual(kinds.sort());
});

test.each(Object.entries(KINDS))('%s, planted in any strings, is in no output of any turns', async (_, secrets) => {
  const check = ({ secret, spelled }, period, choice) => {
    let count = 0;
    const methods = new Set(day().map(({ name }) => name));
    const plant = (value, name) => {
      if (STEERING.test(name) || methods.has(value) || count++ % period) return value;
      const parameter = `${value.includes('?') ? '&' : '?'}note=${encodeURIComponent(spelled)}`;
      return /^https?:/.test(value) && name !== 'origin' ? value + parameter : `${value} ${spelled}`;
    };
    const events = day().map((event) => mapped(event, plant));
    expect(
      leaksOf(
        secret,
        outputsOf(events, (_turn, index) => index === 0 || (choice >> index) % 2),
      ),
    ).toEqual([]);
  };
  await fc.assert(fc.property(secrets, fc.constantFrom(1, 1, 2, 3, 7), fc.nat(15), check), {
    seed: 2026,
    numRuns: 8,
    endOnFailure: true,
    includeErrorInReport: true,
  });
});

test.each(Object.entries(KINDS))('%s in a reply changes no finding of its export', async (_, secrets) => {
  const check = ({ spelled }) => {
    const reply = `Take ${spelled}\nand then some more.\n**MEDIA:out/3f2a9c1e7b4d8f60a5c3e1b7d9f20486.png**`;
    const traffic = new Traffic().send('r').frames(run('r', reply));
    const { events, turn } = traffic.history(user('r'), assistant('r', reply.replace(' some more', '')));
    const [reported] = reportOf(events).turns;
    expect(codes(reported)).toEqual(codes(turn));
    expect(reported.attachments.at(-1).source).toBe('out/3f2a9c1e7b4d8f60a5c3e1b7d9f20486.png');
  };
  await fc.assert(fc.property(secrets, check), { seed: 2026, numRuns: 5 });
});

test('what one turn shows to be a secret is hidden in the export of another', () => {
  const { events } = new Traffic().frames(run('a', 'password=sunny4days'), run('b', 'Try sunny4days.'));
  expect(
    leaksOf(
      'sunny4days',
      outputsOf(events, ({ id }) => id === 'b'),
    ),
  ).toEqual([]);
});

test('all that stands under a secret’s name in a tool’s arguments goes, and a count of tokens stays', () => {
  const args = { media: 'a.png', token: { value: 'sunny' }, password: 48213907, argv: ['--secret', 'rainy'], max_tokens: 64 };
  const { events } = new Traffic().frames(tool('start', { args }), run('b', 'Sent.'));
  expect(reportOf(events).turns[0].tools[0].args).toEqual({
    ...args,
    token: { value: '[removed]' },
    password: '[removed]',
    argv: ['--secret', '[removed]'],
  });
});

test('the gateway’s token in a transcript is hidden, although no sign-in gives it away', () => {
  const token = '9f3c1a7e5b2d8f604c1e7a9b3d5f2086e4a1c7b9d3f50e28';
  const line = JSON.stringify({ type: 'message', id: 'm', message: assistant('r', `Open it with ${token}.`) });
  expect(leaksOf(token, outputsOf(openFile(new TextEncoder().encode(`${line}\n`)), Boolean))).toEqual([]);
});

test('an iframe’s load loses its query at once, and waits until the page has hidden its credentials', async () => {
  const credentials = new Credentials();
  const reported = [];
  const loads = new HeldLoads(
    ([, , addresses]) => (signedIn ? credentials.hide(addresses) : undefined),
    (load) => reported.push(load),
  );
  let signedIn = false;
  loads.add(
    iframeLoad({ url: `http://localhost/${TOKEN}/a?t=1`, time: 1, status: 302, redirect: 'http://sam:pw@localhost/b?c' }),
  );
  await new Promise(setImmediate);
  expect(reported).toEqual([]);
  credentials.learn(TOKEN);
  signedIn = true;
  loads.release();
  await new Promise(setImmediate);
  expect(reported).toMatchObject([{ url: `http://localhost/${'•'.repeat(TOKEN.length)}/a`, redirect: 'http://localhost/b' }]);
});
