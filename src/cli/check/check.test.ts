import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { run } from '../run.ts';
import { checkText } from './check-file.ts';

const found = (text, name = 'SKILL.md') =>
  checkText(name, text, {}, true).problems.map(({ code, span }) => [code, text.slice(span.start, span.end)]);

function folderWith(files) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'rich-output-check-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  return folder;
}

test('examples are checked as replies, at their place in the file', () => {
  const skill = '1. Say:\r\n\r\n   ```text\r\n   Hi\r\n   See MEDIA:out/a.png\r\n   ```\r\n\r\n> Or `[embed ref=a /]`.\r\n';
  expect(found(skill)).toEqual([
    ['media/not-at-line-start', 'MEDIA:out/a.png'],
    ['embed/unquoted-value', 'ref=a'],
  ]);
  expect(found('```json\n{"mediaUrl": "http://example.com/a.png"}\n```').map(([code]) => code)).toEqual(['media/not-https']);
});

test.each([
  '`MEDIA:<path>` or `MEDIA:{file}` or `MEDIA:$OUT/chart.png` or `MEDIA:https://...` or `MEDIA:<path or URL>`',
  '`MEDIA:` lines, `[embed ...]`, `[embed]`, `[[reply_to:<id>]]` and `[[audio_as_voice]]`',
  '```\n[embed ref="<id>" height="<px>" /]\n[embed url="<url>" /]\n```',
  '```bash\ngrep "MEDIA:/tmp/a.png" log\n```',
  'The plugin’s tool should answer with:\n```json\n{"mediaUrl": "/a.png"}\n```',
  '`![Map](https://example.com/a.png)` or `![alt](url)` or `![...](...)`',
  'Not like this: `**MEDIA:/a.png**` <!-- rich-output-ignore -->',
])('%j has no problem', (text) => expect(found(text)).toEqual([]));

test('the syntax round a placeholder is still checked', () => {
  const [{ message, fix }] = checkText('a.md', '`**MEDIA:<path>**`', {}, true).problems;
  expect([message.split(' ')[0], fix.text]).toEqual(['“MEDIA:<path>”', 'MEDIA:<path>']);
});

test('a log’s problems are placed in their line, with no fix', () => {
  const log = `${JSON.stringify({ ts: 1, event: 'assistant_message_end', runId: 'r', rawText: '"é"\n[embed ref="a" /]\nMEDIA:../a.png' })}\n`;
  expect(found(log, 'raw.jsonl')).toEqual([['media/path-traversal', 'MEDIA:../a.png']]);
});

test('folders are walked as git sees them, and --strict fails on a warning', async () => {
  const folder = folderWith({
    '.gitignore': 'drafts/\n*.old.md',
    'drafts/a.md': '`MEDIA:../a.png`',
    'b.old.md': '`MEDIA:../a.png`',
    'skill/SKILL.md': 'Say\n`[embed ref="a" height="9" /]`',
  });
  const check = (...args) => run(['check', '--examples', ...args]);
  expect(await check(folder)).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/SKILL\.md:2:17.*1 file, 1 example; 0 errors, 1 warning/s),
  });
  expect((await check(folder, '--strict')).exitCode).toBe(1);
  const { files } = JSON.parse((await check(`${folder}/drafts`, `${folder}/b.old.md`, '--json')).stdout);
  expect(files.map(({ problems }) => problems)).toMatchObject(
    Array(2).fill([{ code: 'media/path-traversal', line: 1, column: 2 }]),
  );
  expect((await check(folder, `${folder}/gone.md`)).exitCode).toBe(2);
});

test.each([
  ['Reply with exactly this:\n\n```json\n{"text": "Hi", "mediaUrl": "/a.ogg"}\n```', 'media/wrong-surface'],
  ['```python\nprint(f"MEDIA:{path}")\n```', 'media/printed-by-script'],
  ['Show it as `![Chart](out/a.png)`.', 'media/markdown-image'],
])('%j has %s', (text, code) => expect(found(text).map(([each]) => each)).toEqual([code]));

test('linked folders and a skill’s scripts are read, each once, and a looping link is named', async () => {
  const folder = folderWith({
    'real/SKILL.md': '`MEDIA:../a.png`',
    'real/draw': '#!/bin/sh\necho "MEDIA:$1"',
    'real/NOTES': 'echo "MEDIA:$1"',
    'real/say.sh': 'echo "MEDIA:$1"',
    'skills/other.sh': 'echo "MEDIA:$1"',
  });
  fs.symlinkSync('../real', `${folder}/skills/linked`);
  fs.symlinkSync('.', `${folder}/real/again`);
  const { files } = JSON.parse((await run(['check', '--examples', '--json', `${folder}/skills`])).stdout);
  expect(files.map((file) => [path.basename(file.path), file.problems[0].code])).toEqual([
    ['draw', 'media/printed-by-script'],
    ['say.sh', 'media/printed-by-script'],
    ['SKILL.md', 'media/path-traversal'],
  ]);
  fs.symlinkSync('loop', `${folder}/skills/loop`);
  for (const name of ['skills', 'skills/loop'])
    expect(await run(['check', '--examples', `${folder}/${name}`])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('leads back to itself'),
    });
});

test('--ignore leaves a code out, and annotations name the place', async () => {
  const folder = folderWith({ 'a,b.txt': 'Hi\nMEDIA:../100%.png' });
  const check = (...args) => run(['check', `${folder}/a,b.txt`, ...args]);
  expect((await check('--annotate')).annotations).toMatch(
    /^::error file=\S*a%2Cb\.txt,line=2,col=1,title=media\/path-traversal::.*100%25\.png/m,
  );
  expect(await check('--ignore', 'media/path-traversal')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('no problems'),
  });
  expect((await check('--ignore', 'media/typo')).exitCode).toBe(2);
});

test('--strict fails on a broken payload in a folder, and still skips JSON of another kind', async () => {
  const clean = { 'a.txt': 'Hi', 'package.json': '{"name":"skill"}', 'list.json': '[{"id":1}]' };
  const exitCodeOf = async (files, ...flags) => (await run(['check', folderWith(files), ...flags])).exitCode;
  const broken = { ...clean, 'reply.json': '{"mediaUrl": "/a.png"' };
  expect([await exitCodeOf(clean, '--strict'), await exitCodeOf(broken), await exitCodeOf(broken, '--strict')]).toEqual([
    0, 0, 2,
  ]);
});
