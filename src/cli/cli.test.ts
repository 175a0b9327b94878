import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { painter } from '../files/write/terminal.ts';
import { normalize } from '../normalizer/normalize.ts';
import { fixture, fixturePath } from '../testing/fixtures.ts';
import { codes } from '../testing/traffic.ts';
import { diagnostics } from './check/diagnostics.ts';

const command = (args, input = '', env = {}) =>
  spawnSync(process.execPath, [path.join(import.meta.dirname, 'main.ts'), ...args], {
    input,
    encoding: 'utf8',
    env: { ...process.env, GITHUB_ACTIONS: '', ...env },
  });

test('check prints the line, carets under the span, and the fix', () => {
  const { stdout, status } = command(['check'], 'Hi\n图表: MEDIA:/a.png\n');
  expect(stdout).toContain(' --> <stdin>:2:5\n2 | 图表: MEDIA:/a.png\n  |       ^^^^^^^^^^^^\n');
  expect(stdout).toMatch(/^error\[media\/not-at-line-start\].*= fix: 图表:\n +MEDIA:\/a\.png/s);
  expect([status, stdout.includes('\x1b')]).toEqual([1, false]);
});

test('check says how it read its input', () => {
  const payload = '{"mediaUrl":"/a.png"}';
  expect(command(['check'], payload).stdout).toBe(
    '1 attachment, 0 embeds; no problems (payload, OpenClaw 2026.9.6). This checked syntax only; `rich-output run` tries a reply on a real gateway.\n',
  );
  expect(command(['check'], `~~~\n${payload}\n~~~`).stdout).toContain(
    '0 attachments, 0 embeds; no problems (text, OpenClaw 2026.9.6)',
  );
});

test('colour is used when asked for', () => {
  expect(diagnostics('f', 'MEDIA:..', normalize('MEDIA:..').problems, painter(true))).toContain('\x1b[31merror');
});

test('control characters in the input are shown escaped', () => {
  expect(command(['check'], 'MEDIA:../\x1b[2J\x9b\u202e.png').stdout).toContain('MEDIA:../\\x1b[2J\\x9b\\u{202e}.png');
});

test('--json is the library’s result, under the release and surface given', () => {
  const text = 'MEDIA:/My Files/a.png';
  const { stdout } = command(['check', '--json', '--release', '2026.7.1', '--surface', 'channel'], `\ufeff${text}`);
  expect(JSON.parse(stdout)).toEqual(normalize(text, { release: '2026.7.1', surface: 'channel' }));
});

test('--fix fixes text and JSON, and leaves a clean input as it is', () => {
  expect(command(['check', '--fix'], '- MEDIA:http://example.com/a.png\n[view ref=a]\n')).toMatchObject({
    stdout: 'MEDIA:https://example.com/a.png\n[embed ref="a" /]\n',
    status: 0,
  });
  expect(JSON.parse(command(['check', '--fix'], '{"message":"**MEDIA:/a.png**"}').stdout)).toEqual({ message: 'MEDIA:/a.png' });
  expect(command(['check', '--fix'], '{ "text":"Hi" }').stdout).toBe('{ "text":"Hi" }');
});

test.each([
  [['check', 'no-such-file'], '', /no-such-file: There is no such file/],
  [['inspect', '.'], '', /folder/],
  [['check'], '{"role": "assistant", "content": [', /not valid JSON/],
  [['check'], '{"text": "One"}\n{"text": "Two"}', /several go in one list/],
  [['check'], "{ text: 'Hi', mediaUrl: '/a.png' }", /lacks its double quotes/],
  [['check'], JSON.stringify('Hi\n[embed ref="a" /]'), /one quoted string/],
  [['check'], 'a'.repeat(3e6), /limit of 2 MB/],
  [['check', '--surface', 'sms'], '', /--surface takes/],
  [['check', '--release', 'new'], '', /--release takes/],
  [['check', '--nope'], '', /--nope/],
  [['inspect', fixturePath('reasons.jsonl')], '', /not valid JSON/],
  [['path', 'safari'], '', /chrome, firefox or plugin/],
])('%j gets one line and exit 2', (args, input, cause) => {
  const { stdout, stderr, status } = command(args, input);
  expect([stdout, stderr.trim().split('\n').length, status]).toEqual(['', 1, 2]);
  expect(stderr).toMatch(cause);
});

test('--help and --version', () => {
  expect(command(['--help']).stdout).toContain('rich-output inspect FILE');
  expect(command(['--version']).stdout).toBe(`${manifest.version}\n`);
});

test('inspect reads well, and gives JSON', () => {
  const file = fixturePath('recordings/2026.9.6-mixed-history-reload.har');
  expect(command(['inspect', file])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/✓ out\/chart\.png.*error\[delivery\/file-not-found\] \(observed\)/s),
  });
  const { turns } = JSON.parse(command(['inspect', file, '--json']).stdout);
  expect(turns).toMatchObject([{ sessionKey: 'agent:main:mixed-history-reload', embeds: [{ outcome: 'shown' }] }]);
  expect(command(['inspect', fixturePath('recordings/2026.7.1-embed-ref.har')]).status).toBe(0);
});

test('export makes a HAR safe to share, with its findings', () => {
  const har = fixturePath('control-ui-2026.9.6.har');
  const [, token] = /\\"token\\":\\"([^\\]+)/.exec(fixture('control-ui-2026.9.6.har'));
  const findings = (args, input) =>
    JSON.parse(command(['inspect', ...args, '--json'], input).stdout).turns.map((turn) => codes(turn));
  for (const flags of [[], ['--no-prose'], ['--prose']]) {
    const { stdout, status } = command(['export', har, ...flags]);
    expect([status, stdout.includes(token), JSON.parse(stdout).prose]).toEqual([0, false, flags[0] === '--prose']);
    expect(findings(['-'], stdout)).toEqual(findings([har]));
  }
});

test('in GitHub Actions, only our own annotations reach the runner as commands', () => {
  const reply = '::notice::one **MEDIA:/a.png**\n##[error]two MEDIA:/b.png\n  ::stop-commands::three';
  const row = JSON.stringify({ type: 'message', id: 'm', message: { role: 'assistant', content: reply } });
  const runs = [
    [['check']],
    [['check', '--json']],
    [['check', '--fix']],
    [['inspect', '-'], row],
    [['export', '-', '--as-test'], row],
  ];
  const outputs = runs.map(([args, input = reply]) => command(args, input, { GITHUB_ACTIONS: 'true' }));
  const lines = outputs.flatMap(({ stdout, stderr }) => (stdout + stderr).split('\n'));
  expect(lines.filter((line) => /^\s*::|##\[/.test(line))).toEqual(
    Array(2).fill(expect.stringMatching(/^::error title=media[^#]*(?:#(?!#)[^#]*)*$/)),
  );
  expect(JSON.parse(outputs[1].stdout).text).toBe(normalize(reply).text);
});

test.each(['LE', 'BE'])('UTF-16 %s with a byte order mark reads as UTF-8 does', (order) => {
  const wide = (text) => (order === 'LE' ? (bytes) => bytes : (bytes) => bytes.swap16())(Buffer.from(`\ufeff${text}`, 'utf16le'));
  const row = `${JSON.stringify({ type: 'message', id: 'm', timestamp: 1e12, message: { role: 'assistant', content: '图 **MEDIA:/a.png**' } })}\r\n`;
  for (const text of [row, String(fixture('capture-v2.json')), String(fixture('control-ui-2026.9.6.har'))]) {
    const { stdout } = command(['inspect', '-', '--json'], wide(text));
    expect(JSON.parse(stdout)).toEqual(JSON.parse(command(['inspect', '-', '--json'], text).stdout));
  }
});
