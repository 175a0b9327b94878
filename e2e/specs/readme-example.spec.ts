import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { inspect } from '../../src/index.ts';
import { env, pack, scratch, sh } from '../support/installing.ts';
import { CACHE, ROOT } from '../support/paths.ts';
import { expect, test } from '../support/test.ts';

const EXAMPLE = /```ts\n(import \{ expect, test \}[\s\S]*?)```/.exec(fs.readFileSync(path.join(ROOT, 'README.md'), 'utf8'))[1];

test('installed beside Playwright, the README’s example passes, a missing file fails, and the demo runs', async ({ own }) => {
  test.setTimeout(900_000);
  const folder = await scratch(own);
  const write = (name, text) => fs.writeFileSync(path.join(folder, name), text);
  // With no "type", Playwright loads the package through require(), as in a project that `npm init` made.
  write('package.json', '{}');
  const peers = ['@playwright/test', '@types/node'].map((name) => `${name}@${manifest.devDependencies[name]}`);
  sh(folder, 'npm', 'install', '--loglevel=error', '--no-audit', '--no-fund', pack(folder), ...peers);
  write('report.spec.ts', EXAMPLE);
  write('missing.spec.ts', EXAMPLE.replace("'out/sales.csv':", "'out/other.csv':"));
  expect(
    sh(
      folder,
      path.join(ROOT, 'node_modules/.bin/tsc'),
      '--strict',
      '--noEmit',
      '--module',
      'nodenext',
      '--types',
      'node',
      'report.spec.ts',
    ),
  ).toBe('');

  // OpenClaw needs a newer Node than the package does.
  const start = (script, ...args) =>
    spawnSync(process.execPath, [path.join('node_modules', script), ...args], {
      cwd: folder,
      env: { ...env, RICH_OUTPUT_CACHE: CACHE },
      encoding: 'utf8',
    });
  const { stdout } = start('@playwright/test/cli.js', 'test', '--workers=1', '--reporter=json');
  const results = Object.fromEntries(JSON.parse(stdout).suites.map(({ file, specs }) => [file, specs[0].tests[0].results[0]]));
  expect(results['report.spec.ts']).toMatchObject({ status: 'passed', errors: [] });
  const { error, attachments } = results['missing.spec.ts'];
  expect(error.message).toMatch(/delivery\/file-not-found.*help: /s);
  expect(inspect(attachments.find(({ name }) => name === 'rich-output-capture').path).turns[0]).toHaveProblem(
    'delivery/file-not-found',
  );

  const opened = start('rich-output-inspector/.output/lib/cli.js', 'open');
  expect(opened.status, opened.stdout + opened.stderr).toBe(0);
  expect(opened.stdout).toMatch(/delivery\/file-not-found.*\d turns.*Screenshot/s);
});
