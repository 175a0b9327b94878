import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Builder } from 'selenium-webdriver';
import firefox from 'selenium-webdriver/firefox.js';
import { onPath } from '../../src/playwright/gateway/installed.ts';
import { buildOf } from '../../src/playwright/paths.ts';
import { until } from '../../src/playwright/wait.ts';

// These run in Firefox's own chrome, through internals that may move between versions.
const OPEN_PANEL = `
  const { require } = ChromeUtils.importESModule('resource://devtools/shared/loader/Loader.sys.mjs');
  window.box = await require('devtools/client/framework/devtools').gDevTools.showToolboxForTab(gBrowser.selectedTab, { toolId: 'webconsole' });
  const tool = box.getAdditionalTools().find(({ label }) => label === 'Rich Output');
  if (!tool) return false;
  await box.selectTool(tool.id);
  window.view = box.doc.getElementById('toolbox-panel-iframe-' + tool.id).contentDocument.querySelector('browser');
  window.actorOf = (context) => context.currentWindowGlobal.getActor('MarionetteCommands');
  return Boolean(view?.browsingContext?.currentWindowGlobal?.documentURI.spec.endsWith('panel.html'));`;

/** Firefox and its driver, or nothing if either is missing. */
export function findFirefox() {
  const browser = process.env.FIREFOX ?? onPath('firefox-esr', 'firefox');
  const geckodriver = process.env.GECKODRIVER ?? onPath('geckodriver');
  return browser && geckodriver ? { firefox: browser, geckodriver } : undefined;
}

/** Firefox with the built extension, and a way into the panel in its real toolbox. */
export async function launchFirefox() {
  const tools = findFirefox();
  const downloads = fs.mkdtempSync(path.join(os.tmpdir(), 'rich-output-downloads-'));
  const options = new firefox.Options().setBinary(tools.firefox).addArguments('-headless', '--width=1400', '--height=1100');
  const preferences = {
    'network.dns.forceResolve': '127.0.0.1',
    'extensions.webextOptionalPermissionPrompts': false,
    'devtools.toolbox.footer.height': 520,
    'browser.download.folderList': 2,
    'browser.download.dir': downloads,
    'browser.download.alwaysOpenPanel': false,
  };
  for (const [name, value] of Object.entries(preferences)) options.setPreference(name, value);
  const service = new firefox.ServiceBuilder(tools.geckodriver).addArguments('--allow-system-access');
  const driver = await new Builder().forBrowser('firefox').setFirefoxOptions(options).setFirefoxService(service).build();
  const addonId = await driver.installAddon(buildOf('firefox'), true);

  async function inChrome(body, ...args) {
    await driver.setContext('chrome');
    try {
      const script = `const done = arguments[arguments.length - 1];
        (async (...args) => { ${body} })(...arguments).then((value) => done({ value }), (error) => done({ error: String(error) }));`;
      const { value, error } = await driver.executeAsyncScript(script, ...args);
      if (error) throw new Error(error);
      return value;
    } finally {
      await driver.setContext('content');
    }
  }

  const inPanel = (action, ...args) =>
    inChrome(
      'return actorOf(view.browsingContext).executeScript(args[0], args[1], {})',
      `return (${action})(...arguments)`,
      args,
    );
  return {
    driver,
    downloads,
    inChrome,
    inPanel,
    openPanel: () => until('the panel', () => inChrome(OPEN_PANEL)),
    textOf: (selector) =>
      inPanel((wanted) => [...document.querySelectorAll(wanted)].map(({ innerText }) => innerText).join('\n'), selector),
    /** A real click on the first element that an XPath finds. */
    click: (xpath) =>
      until(xpath, () =>
        inChrome(
          `const actor = actorOf(view.browsingContext);
          const [element] = await actor.findElements('xpath', args[0], {});
          return element && (await actor.clickElement(element, { toJSON: () => ({}) }), true);`,
          xpath,
        ),
      ),
    /** The text of every frame inside the panel. */
    previewText: () =>
      inChrome(`
        const frames = view.browsingContext.getAllBrowsingContextsInSubtree().slice(1);
        const read = async (context) => actorOf(context).executeScript('return document.body?.innerText', [], {});
        return (await Promise.all(frames.map((context) => read(context).catch(() => '')))).join('\\n');`),
    stopBackground: () =>
      inChrome(
        'await WebExtensionPolicy.getByID(args[0]).extension.terminateBackground({ ignoreDevToolsAttached: true, disableResetIdleForTest: true })',
        addonId,
      ),
    async screenshot(file) {
      await driver.setContext('chrome');
      fs.writeFileSync(file, await driver.takeScreenshot(), 'base64');
      await driver.setContext('content');
    },
    async close() {
      await driver.quit();
      fs.rmSync(downloads, { recursive: true, force: true });
    },
  };
}
