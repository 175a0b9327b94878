import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CALLS_AS_TEXT } from '../../testing/calls-as-text.ts';
import { agent, run, TOKEN } from '../../testing/frames.ts';
import { Traffic } from '../../testing/traffic.ts';
import { exportAll } from './export-capture.ts';
import { replaysOf } from './replay.ts';
import { specOf } from './spec.ts';

const call = (name, args) => agent('r', 'tool', { phase: 'start', name, toolCallId: name, args });
const captureOf = (reply, { prompt, calls = [], html } = {}) => {
  const traffic = new Traffic().send('r', prompt).frames(calls, run('r', reply));
  if (html) traffic.call('canvas.document.view', { docId: 'cv_1' }, { html });
  return exportAll(traffic.events);
};

/** Runs a spec with fixtures that only note what they are given. */
async function givenBy(spec) {
  const given = {};
  const chat = { send: (prompt, { replies }) => Object.assign(given, { prompt, replies }) };
  const fake = Object.assign((_, body) => body({ chat }), {
    describe: Object.assign((_, body) => body(), { configure() {} }),
    use: ({ openclaw }) => Object.assign(given, openclaw),
    beforeEach: (hook) => hook({ gateway: { port: 20000 }, context: { route: (blocks) => Object.assign(given, { blocks }) } }),
  });
  await new Function('test', 'expect', spec.replace(/^(?:import .*\n)+/, ''))(fake, () => ({ toHaveNoProblems() {} }));
  return given;
}

test('whatever a capture says stays text in its spec', () => {
  const pieces = [
    '`',
    '$',
    '{',
    '}',
    '\\',
    '"',
    "'",
    '\n',
    '\r',
    '\u2028',
    '\u202e',
    '*/',
    '//',
    ' throw 1; ',
    'a',
    '\nMEDIA:out/a',
  ];
  const words = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => `a${parts.join('')}a`);
  const property = fc.asyncProperty(words, async (text) => {
    const calls = [call('show_widget', { title: text, widget_code: text, [text]: 1 }), call(text, {})];
    const capture = captureOf(`[embed ref="cv_1" /]\n${text}`, { prompt: text, calls, html: text });
    expect(await givenBy(specOf(capture))).toMatchObject({
      prompt: 'Replay',
      documents: { cv_1: text },
      replies: [{ tools: [{ name: 'show_widget', args: { title: text, widget_code: text } }] }, `[embed ref="cv_1" /]\n${text}`],
    });
  });
  return fc.assert(property, { seed: 25, numRuns: 150 });
});

test('no other tool and no address that would be fetched is replayed, and each is named', () => {
  const reply =
    'Hi ![A](https://example.com/a.png)\nMEDIA:https://example.com/b.png\nMEDIA:out/c.png\nMEDIA:http://example.com/refused.png';
  const made = [call('exec', { command: 'ls' }), call('message', { media: 'https://example.com/d.png' })];
  const [{ text, calls, leftOut }] = replaysOf(captureOf(reply, { calls: made }));
  expect([text.match(/\w+\.png/g), calls]).toEqual([['c.png', 'refused.png'], []]);
  expect(leftOut.join('\n')).toMatch(/b\.png.*a\.png.*“exec”.*“message”.*fetch/s);
});

test('a tool that does more than show output is replayed only where it is named', () => {
  const capture = captureOf('Done.', { calls: [call('plot', { rows: 3 })] });
  expect([[], ['plot']].map((allowed) => replaysOf(capture, allowed)[0].calls)).toEqual([
    [],
    [{ name: 'plot', args: { rows: 3 } }],
  ]);
});

test.each(CALLS_AS_TEXT)('%j is replayed after other words, so that it is not run', (reply) => {
  expect(replaysOf(captureOf(reply))).toMatchObject([
    { text: `Replayed:\n${reply}`, leftOut: [expect.stringMatching(/tool call/)] },
  ]);
});

test.each(['[embed ref="a" /]', '[[reply_to_current]] {"a":1}', '<b>Hi</b>', 'Final totals: a=1', '[Note] Use {a}.'])(
  '%j is replayed as it is',
  (reply) => expect(replaysOf(captureOf(reply))).toMatchObject([{ text: reply, leftOut: [] }]),
);

test('the page of a spec reaches the gateway and its sandbox, and no other port or host', async () => {
  const { blocks } = await givenBy(specOf(captureOf('Hi.')));
  const hosts = ['127.0.0.1:20000', '127.0.0.1:20001', '127.0.0.1:18789', 'example.com:20000'];
  expect(hosts.map((host) => blocks(new URL(`http://${host}/`)))).toEqual([false, false, true, true]);
});

test.each([
  ['cv_1/index.html', []],
  ['other/../%63v_1/index.html', []],
  ['cv_10/index.html', ['cv_1']],
])('beside an embed of the address %s, the documents replayed are %j', (path, ids) => {
  const reply = `[embed url="/__openclaw__/canvas/documents/${path}" /]\n[embed ref="cv_1" /]`;
  const [{ documents, leftOut }] = replaysOf(captureOf(reply, { html: '<p>Hi</p>' }));
  expect([Object.keys(documents), leftOut.length]).toEqual([ids, 1 - ids.length]);
});

test('each file has a marked place, a missing one stays missing, and no secret is written', async () => {
  const missing = { check: { available: false, code: 'file-not-found' } };
  const traffic = new Traffic()
    .send('r')
    .frames(run('r', `${TOKEN}\nMEDIA:out/a.png\nMEDIA:out/b.png\nMEDIA:/data/c.pdf`))
    .check('out/b.png', 200, missing);
  traffic.time += 60_000;
  const spec = specOf({ ...exportAll(traffic.events), until: traffic.time });
  expect(spec.match(/SUPPLY/g)).toHaveLength(3);
  expect(Object.keys((await givenBy(spec)).files)).toEqual(['out/a.png']);
  expect(spec).not.toContain(TOKEN);
});
