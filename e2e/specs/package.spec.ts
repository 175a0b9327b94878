import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import manifest from '../../package.json' with { type: 'json' };
import { openPanel } from '../../src/playwright/devtools.ts';
import { run } from '../../src/testing/frames.ts';
import { launchBrowser } from '../support/browser.ts';
import { env, pack, scratch, sh } from '../support/installing.ts';
import { panelParts } from '../support/panel.ts';
import { ROOT } from '../support/paths.ts';
import { expect, test } from '../support/test.ts';

const SOURCES = {
  'npm pack': pack,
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
      'embed cv_123 shown',
    );
    expect(spawnSync('node_modules/.bin/rich-output', ['open'], { cwd: folder, env, encoding: 'utf8' }).stderr).toContain(
      'needs Playwright',
    );
    const installed = path.join(folder, 'node_modules', manifest.name);
    const linked = fs.readFileSync(path.join(installed, 'README.md'), 'utf8').match(/(?<=\]\()[^#):]+(?=[#)])/g);
    expect(linked.filter((file) => !fs.existsSync(path.join(installed, file)))).toEqual([]);
    const [chromeBuild, firefoxBuild] = ['chrome', 'firefox'].map((browser) => command('path', browser));
    expect(JSON.parse(fs.readFileSync(path.join(firefoxBuild, 'manifest.json'))).browser_specific_settings.gecko.id).toBeTruthy();
    expect(chromeBuild).toContain(fs.realpathSync(folder));

    const chrome = await own(launchBrowser({ extension: chromeBuild }));
    const [page] = chrome.context.pages();
    (await standIn.connection(() => page.goto(standIn.origin))).send(run('r', 'Installed'));
    await expect(panelParts(await openPanel(page)).rows).toHaveText([/Installed/]);
  });
}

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
  for (const browser of ['chrome', 'firefox']) {
    const licences = Buffer.from(Object.fromEntries(filesOf(browser))['licenses.md']).toString();
    // The last is bundled only into a worker.
    for (const name of ['preact', 'markdown-it', '@codemirror/view', '@streamparser/json'])
      expect(licences).toContain(`## ${name} `);
  }
  expect(
    filesOf('firefox')
      .filter((file) => !rebuilt(file))
      .map(([name]) => name),
  ).toEqual([]);
});
