import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import manifest from '../../package.json' with { type: 'json' };
import { inspect } from '../../src/index.ts';
import { openPanel } from '../../src/playwright/devtools.ts';
import { run } from '../../src/testing/frames.ts';
import { launchBrowser } from '../support/browser.ts';
import { panelParts } from '../support/panel.ts';
import { CACHE, ROOT } from '../support/paths.ts';
import { expect, test } from '../support/test.ts';

// Users have neither this project's Node nor its tools on their PATH.
const PATH = process.env.PATH.split(path.delimiter)
  .filter((folder) => !folder.startsWith(ROOT))
  .join(path.delimiter);
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(?:lifecycle|package|node|exec|config_local_prefix)|^NODE$/.test(name)),
  ),
  PATH,
  // With a display, the demo would stay open. The others belong to the Playwright that runs this test.
  ...Object.fromEntries(
    Object.keys(process.env)
      .filter((name) => /DISPLAY$|^(?:TEST_|PW_)/.test(name))
      .map((name) => [name, undefined]),
  ),
};
const sh = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();

async function scratch(own) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'rich-output-install-'));
  await own({ stop: () => fs.rmSync(folder, { recursive: true, force: true }) });
  return folder;
}

const SOURCES = {
  'npm pack': (folder) => path.join(folder, sh(ROOT, 'npm', 'pack', '--silent', '--pack-destination', folder).split('\n').at(-1)),
  'a git URL': () => `git+${pathToFileURL(ROOT)}`,
};

for (const [name, source] of Object.entries(SOURCES)) {
  test(`installed from ${name}, the package has both builds, the library and the command`, async ({ own, standIn }) => {
    test.setTimeout(900_000);
    const folder = await scratch(own);
    fs.writeFileSync(path.join(folder, 'package.json'), '{ "type": "module" }');
    sh(folder, 'npm', 'install', '--loglevel=error', '--no-audit', '--no-fund', source(folder));
    expect(
      fs.readdirSync(path.join(folder, 'node_modules')).filter((dependency) => /preact|wxt|playwright|^node$/.test(dependency)),
    ).toEqual([]);

    const program =
      "import { normalize } from 'rich-output-inspector';\nconsole.log(normalize('MEDIA:/a.png').attachments[0]?.source);";
    fs.writeFileSync(path.join(folder, 'use.ts'), program);
    expect(sh(folder, 'node', '--input-type=module', '-e', program)).toBe('/a.png');
    expect(sh(folder, path.join(ROOT, 'node_modules/.bin/tsc'), '--strict', '--noEmit', '--module', 'nodenext', 'use.ts')).toBe(
      '',
    );

    const command = (...args) => sh(folder, path.join(folder, 'node_modules/.bin/rich-output'), ...args);
    expect(command('inspect', path.join(ROOT, 'src/testing/fixtures/recordings/2026.7.1-embed-ref.har'))).toContain(
      '1 turn; no problems',
    );
    expect(spawnSync('node_modules/.bin/rich-output', ['open'], { cwd: folder, env, encoding: 'utf8' }).stderr).toContain(
      'needs Playwright',
    );
    const [chromeBuild, firefoxBuild] = ['chrome', 'firefox'].map((browser) => command('path', browser));
    expect(JSON.parse(fs.readFileSync(path.join(firefoxBuild, 'manifest.json'))).browser_specific_settings.gecko.id).toBeTruthy();
    expect(chromeBuild).toContain(fs.realpathSync(folder));

    const chrome = await own(launchBrowser({ extension: chromeBuild }));
    const [page] = chrome.context.pages();
    (await standIn.connection(() => page.goto(standIn.origin))).send(run('r', 'Installed'));
    await expect(panelParts(await openPanel(page)).rows).toHaveText([/Installed/]);
  });
}

const EXAMPLE = /```ts\n(import \{ expect, test \}[\s\S]*?)```/.exec(fs.readFileSync(path.join(ROOT, 'README.md'), 'utf8'))[1];

test('installed beside Playwright, the README’s example passes, a missing file fails, and the demo runs', async ({ own }) => {
  test.setTimeout(900_000);
  const folder = await scratch(own);
  const write = (name, text) => fs.writeFileSync(path.join(folder, name), text);
  // With no "type", Playwright loads the package through require(), as in a project that `npm init` made.
  write('package.json', '{}');
  const peers = ['@playwright/test', '@types/node'].map((name) => `${name}@${manifest.devDependencies[name]}`);
  sh(folder, 'npm', 'install', '--loglevel=error', '--no-audit', '--no-fund', SOURCES['npm pack'](folder), ...peers);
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
  expect([opened.status, opened.stdout]).toEqual([0, expect.stringMatching(/delivery\/file-not-found.*\d turns.*Screenshot/s)]);
});

test('the source zip builds the Firefox zip again, as Mozilla’s review requires', async ({ own }) => {
  test.setTimeout(900_000);
  const folder = await scratch(own);
  sh(ROOT, 'npm', 'run', 'zip');
  const filesOf = (name) =>
    Object.entries(unzipSync(fs.readFileSync(path.join(ROOT, `.output/${manifest.name}-${manifest.version}-${name}.zip`))));
  for (const [name, bytes] of filesOf('sources')) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), bytes);
  }
  sh(folder, 'npm', 'ci', '--loglevel=error', '--no-audit', '--no-fund');
  const rebuilt = ([name, bytes]) => fs.readFileSync(path.join(folder, '.output/firefox-mv3', name)).equals(bytes);
  expect(filesOf('firefox').map(([name]) => name)).toContain('manifest.json');
  expect(
    filesOf('firefox')
      .filter((file) => !rebuilt(file))
      .map(([name]) => name),
  ).toEqual([]);
});
