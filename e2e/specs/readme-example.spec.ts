import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { CHANNEL_FILES } from '../channels/files.ts';
import { env, pack, scratch, sh } from '../support/installing.ts';
import { CACHE, ROOT } from '../support/paths.ts';
import { expect, test } from '../support/test.ts';

const examplesIn = (page) =>
  [...fs.readFileSync(path.join(ROOT, page), 'utf8').matchAll(/```ts\n([\s\S]*?)```/g)].map(([, code]) => code);
const [EXAMPLE] = examplesIn('README.md');
const guide = (words) => examplesIn('docs/testing.md').find((code) => code.includes(words));
const IMPORT = "import { expect, test } from 'rich-output-inspector/playwright';";

test('installed beside Playwright, the manual’s examples pass, and a failure is explained and can be made a test', async ({
  own,
}) => {
  test.setTimeout(900_000);
  const folder = await scratch(own);
  const write = (name, text) => fs.writeFileSync(path.join(folder, name), text);
  // With no "type", Playwright loads the package through require(), as in a project that `npm init` made.
  write('package.json', '{}');
  const peers = ['@playwright/test', '@types/node'].map((name) => `${name}@${manifest.devDependencies[name]}`);
  sh(folder, 'npm', 'install', '--loglevel=error', '--no-audit', '--no-fund', pack(folder), ...peers);
  write('a-report.spec.ts', EXAMPLE);
  write('b-missing.spec.ts', EXAMPLE.replace('MEDIA:out/sales.csv', '**MEDIA:out/sales.csv**'));
  write('server.mjs', `import ${JSON.stringify(path.join(ROOT, 'e2e/support/mcp-server.js'))};`);
  write('c-app.spec.ts', guide('the button works'));
  write('note.ogg', CHANNEL_FILES['out/voice-1.ogg']);
  const withNote =
    "import fs from 'node:fs';\ntest.use({ openclaw: { files: { 'out/note.ogg': fs.readFileSync('note.ogg') } } });";
  write('d-telegram.spec.ts', [IMPORT, withNote, guide('as a voice note')].join('\n'));

  // OpenClaw needs a newer Node than the package does.
  const start = (script, ...args) =>
    spawnSync(process.execPath, [path.join('node_modules', script), ...args], {
      cwd: folder,
      env: { ...env, RICH_OUTPUT_CACHE: CACHE },
      encoding: 'utf8',
    });
  const specsIn = ({ specs = [], suites = [] }) => [...specs, ...suites.flatMap(specsIn)];
  const play = (...names) =>
    specsIn(JSON.parse(start('@playwright/test/cli.js', 'test', '--workers=1', '--reporter=json', ...names).stdout)).map(
      ({ tests }) => tests[0].results[0],
    );
  const [report, missing, app, telegram] = play();
  for (const result of [report, app, telegram]) expect(result).toMatchObject({ status: 'passed', errors: [] });
  expect(report.steps.map(({ title }) => title)).toEqual(['chat.send “Report, please”']);
  expect(missing.error.message).toMatch(/media\/not-at-line-start.*help: /s);
  const attached = Object.fromEntries(missing.attachments.map(({ name, body, path: file }) => [name, file ?? atob(body)]));
  expect(attached).toMatchObject({
    'rich-output-findings': expect.stringContaining('media/not-at-line-start'),
    'gateway-warnings': expect.any(String),
  });

  const command = (...args) => start('rich-output-inspector/.output/lib/cli.js', ...args);
  const spec = command('export', attached['rich-output-capture'], '--as-test').stdout;
  write('e-written.spec.ts', spec);
  write('f-fixed.spec.ts', spec.replaceAll('**', ''));
  const specs = fs.readdirSync(folder).filter((name) => name.endsWith('.spec.ts'));
  const types = ['--strict', '--noEmit', '--module', 'nodenext', '--types', 'node'];
  expect(sh(folder, path.join(ROOT, 'node_modules/.bin/tsc'), ...types, ...specs)).toBe('');
  const [written, fixed] = play('e-written', 'f-fixed');
  expect(written.error.message.match(/error\[.*?\]/g), written.error.message).toEqual(['error[media/not-at-line-start]']);
  expect(fixed).toMatchObject({ status: 'passed', errors: [] });

  const opened = command('open');
  expect(opened.status, opened.stdout + opened.stderr).toBe(0);
  expect(opened.stdout).toMatch(/To Telegram: sent.*delivery\/file-not-found.*\d turns.*Screenshot/s);
});
