import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fixture } from '../../testing/fixtures.ts';
import { run } from '../../testing/frames.ts';
import { codes, Traffic } from '../../testing/traffic.ts';
import { replay } from '../../turns/turn-log.ts';
import { checkFileSize, LARGEST_FILE } from './bytes.ts';
import { FileError } from './file-error.ts';
import { openFile } from './open-file.ts';

const turnsOf = (content) => replay(openFile(Buffer.from(content))).turns();
const har = fixture('control-ui-2026.9.6.har').toString();
const capture = fixture('capture-v1.json').toString();

test('a capture of format version 1 opens whole', () => {
  const [turn, ...others] = turnsOf(capture);
  expect(others).toEqual([]);
  expect(openFile(Buffer.from(capture)).slice(1)).toEqual(JSON.parse(capture).events);
  expect(codes(turn)).toEqual(['delivery/file-not-found', 'media/not-https', 'media/loopback-host']);
  expect(turn).toMatchObject({
    embeds: [{ outcome: 'shown' }],
    tags: [{ name: '[[reply_to_current]]' }],
    raw: { source: 'end of run' },
  });
});

test.each(['2026.9.6', '2026.5.7'])('Chromium’s own HAR of %s opens without its credentials', (version) => {
  const events = openFile(fixture(`control-ui-${version}.har`));
  const log = replay(events);
  expect(log.gateway.settings.version).toBe(version);
  expect(log.turns().flatMap(({ embeds }) => embeds.map(({ outcome }) => outcome))).toContain('shown');
  const secrets = [
    ...fixture(`control-ui-${version}.har`)
      .toString()
      .matchAll(/(?:token|Token|signature)\\":\\"([\w-]+)/g),
  ].map((match) => match[1]);
  expect(secrets.length).toBeGreaterThan(2);
  expect(secrets.filter((secret) => JSON.stringify(events).includes(secret))).toEqual([]);
});

test('a byte order mark and CRLF change nothing', () => {
  expect(turnsOf(`\ufeff${har.replaceAll('\n', '\r\n')}`)).toEqual(turnsOf(har));
});

test.each([
  ['milliseconds, as Playwright writes', (time) => time * 1000],
  ['text', String],
])('message times in %s read like Chrome’s seconds', (_, spell) => {
  const respelled = JSON.parse(har);
  for (const message of respelled.log.entries.flatMap((entry) => entry._webSocketMessages ?? []))
    message.time = spell(message.time);
  expect(turnsOf(JSON.stringify(respelled))).toEqual(turnsOf(har));
});

test('messages without times are read in their order', () => {
  const untimed = JSON.parse(har);
  for (const message of untimed.log.entries.flatMap((entry) => entry._webSocketMessages ?? [])) message.time = -1;
  const texts = (content) => turnsOf(content).map(({ raw }) => raw.text);
  expect(texts(JSON.stringify(untimed))).toEqual(texts(har));
});

test.each([
  ['an empty file', '', /empty/],
  ['a cut file', har.slice(0, 5000), /cut short/],
  ['plain text', 'hello', /not JSON/],
  ['broken JSON', '{"token": secret}', /^The file is not valid JSON[^"]*$/],
  ['foreign JSON', '{"name":"package"}', /neither a HAR file nor/],
  [
    'a HAR from Firefox',
    har.replaceAll('_webSocketMessages', 'other'),
    /no WebSocket messages\. Firefox saves none.*export a capture/,
  ],
  ['a newer capture', capture.replace('"version":1', '"version":99'), /format version 99.*Update/],
  ['a damaged capture', capture.replace('"kind":"frame"', '"kind":"fame"'), /event \d+ has a bad “kind”/],
  ['Latin-1', Buffer.from(capture.replace('"frame"', '"framé"'), 'latin1'), /not UTF-8/],
  ['a compressed file', gzipSync(har), /Unpack it/],
  ['deep nesting', '['.repeat(1e6), /limit of 2,000 levels/],
])('%s is refused by name', (_, content, cause) => {
  expect(() => turnsOf(content)).toThrow(cause);
});

test('a file past the size limit is refused unread', () => {
  expect(() => checkFileSize(LARGEST_FILE + 1)).toThrow(/limit is 256 MB/);
});

test('a mangled file opens or is refused, and never crashes', () => {
  const leaves = (node) =>
    Object.keys(node).flatMap((key) => [[node, key], ...(node[key] && typeof node[key] === 'object' ? leaves(node[key]) : [])]);
  const small = fixture('recordings/2026.7.1-embed-ref.har').toString();
  const changes = fc.array(fc.tuple(fc.nat(), fc.jsonValue({ maxDepth: 1 })), { minLength: 1, maxLength: 4 });
  const check = (content, list) => {
    const file = JSON.parse(content);
    const places = leaves(file);
    for (const [index, value] of list) places[index % places.length][0][places[index % places.length][1]] = value;
    try {
      expect(turnsOf(JSON.stringify(file))).toBeInstanceOf(Array);
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
    }
  };
  return fc.assert(fc.property(fc.constantFrom(small, capture), changes, check), { seed: 2026, numRuns: 300 });
});

test('a frame in a capture is held to the same depth as one from the page', () => {
  const deep = JSON.parse(capture);
  deep.events.find(({ name }) => name === 'chat.history').text =
    `{"payload":{"messages":${'['.repeat(20_000)}${']'.repeat(20_000)}}}`;
  expect(openFile(Buffer.from(JSON.stringify(deep))).filter(({ type }) => type === 'too-deep')).toHaveLength(1);
  expect(turnsOf(JSON.stringify(deep))).toHaveLength(1);
});

test('a capture of format version 2 opens whole', () => {
  const saved = fixture('capture-v2.json');
  expect(openFile(saved).slice(1)).toEqual(JSON.parse(saved).events);
  expect(turnsOf(saved).map(codes)).toEqual(turnsOf(capture).map(codes));
});

test('a view in a capture of version 1 still finds its turn by the prompt’s letters', () => {
  const traffic = new Traffic('2026.5.7').send('r', 'Is it *up*?').frames(run('r', 'Yes.'));
  const { events } = traffic.view('r', [{ text: 'Yes.' }], { promptId: undefined, prompt: 'Isitup' });
  const [{ verdict }] = turnsOf(JSON.stringify({ format: 'rich-output-capture', version: 1, events }));
  expect(verdict.text).toContain('Neither the gateway nor the page');
});
