import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { copyWorkspace, writeContents } from './contents.ts';

/** A user's workspace with links of each kind, and the gateway's copy of it. */
function copied() {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'contents-')));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  const at = (name) => path.join(root, name);
  for (const name of ['own/out/a.txt', 'beside/b.txt']) {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), 'original');
  }
  fs.symlinkSync(at('own/out'), at('own/latest'));
  fs.symlinkSync('../beside', at('own/shared'));
  fs.symlinkSync('../beside/b.txt', at('own/b.txt'));
  const gateway = { state: at('home/state'), workspace: at('home/state/workspace') };
  copyWorkspace(at('own'), gateway.workspace);
  return { gateway, read: (name) => fs.readFileSync(at(name), 'utf8') };
}

test('a link that leaves the workspace leads to the same file from the copy', () => {
  expect(copied().read('home/state/workspace/shared/b.txt')).toBe('original');
});

test('a link within the workspace leads into the copy, so the original is never changed', () => {
  const { gateway, read } = copied();
  writeContents(gateway, { files: { 'latest/a.txt': 'changed' } });
  expect([read('own/out/a.txt'), read('home/state/workspace/out/a.txt')]).toEqual(['original', 'changed']);
});

test.each(['shared/b.txt', 'shared/new/c.txt', 'b.txt', '../c.txt'])('%s is refused, since it lies outside the copy', (name) => {
  const { gateway, read } = copied();
  expect(() => writeContents(gateway, { files: { [name]: 'changed' } })).toThrow('leads out of workspace/');
  expect(read('beside/b.txt')).toBe('original');
});

test('the next test finds the workspace as it was', () => {
  const { gateway, read } = copied();
  writeContents(gateway, { files: { 'out/a.txt': 'changed', 'out/new.txt': 'new' } })();
  expect(read('home/state/workspace/out/a.txt')).toBe('original');
  expect(fs.readdirSync(path.join(gateway.workspace, 'out'))).toEqual(['a.txt']);
});
