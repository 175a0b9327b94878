import fs from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { awaitChat } from '../../src/playwright/composer.ts';
import { writeContents } from '../../src/playwright/gateway/contents.ts';
import { appIn, changeApp } from '../support/mcp-app.ts';
import { startProxy } from '../support/proxy.ts';
import { asker } from '../support/test.ts';

const support = path.join(import.meta.dirname, '../support');

/** Unlike the fixtures' own merging, this replaces a list. */
function merged(config, change) {
  const isSection = (value) => value?.constructor === Object;
  const fields = Object.entries(change).map(([name, value]) => [name, isSection(value) ? merged(config?.[name], value) : value]);
  return { ...config, ...Object.fromEntries(fields) };
}

/** What a user does to follow a remedy. */
export function userOf({ chat, page, gateway, faults, own }) {
  const ask = asker(chat);
  const pathOf = (name) => path.join(gateway.workspace, 'out', name);
  function write(file, content) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
    return file;
  }
  async function reload() {
    await page.reload();
    await awaitChat(page);
  }
  return {
    ...{ chat, page, gateway, faults, own, ask, write, reload, support, path: pathOf },
    attach(name, content) {
      write(pathOf(name), content);
      return ask(`MEDIA:out/${name}`);
    },
    embed(id, html, height = 200) {
      writeContents(gateway, { documents: { [id]: html } });
      return ask(`[embed ref="${id}" height="${height}" /]`);
    },
    /** Changes the test's MCP server and its App, and has the model call the tool that shows it. */
    app(changes) {
      changeApp(gateway, changes);
      return ask({ tools: [{ name: 'viz__chart', args: { total: 1 } }] }, 'There.');
    },
    /** Clicks the newest App's button, and gives its turn once the call is answered. */
    async refresh({ prompt }) {
      await appIn(page).getByRole('button', { name: 'Refresh' }).click();
      const now = async () => (await chat.turns()).find((turn) => turn.prompt === prompt);
      await expect.poll(async () => (await now()).embeds[0].calls.at(-1)?.failed).toBeDefined();
      return now();
    },
    forward: (port, to) => own(startProxy({ port: to }, {}, { port })),
    async configure(change) {
      const file = path.join(gateway.state, 'openclaw.json');
      write(file, JSON.stringify(merged(JSON.parse(fs.readFileSync(file, 'utf8')), change)));
      await gateway.restart();
      await reload();
    },
    copyPlugin(changeManifest) {
      const folder = path.join(gateway.home, 'plugin');
      fs.cpSync(path.join(support, 'plugin'), folder, { recursive: true });
      const manifest = path.join(folder, 'openclaw.plugin.json');
      write(manifest, JSON.stringify(changeManifest(JSON.parse(fs.readFileSync(manifest, 'utf8')))));
      return folder;
    },
    /** The same turn, once it has got a finding that comes after it has settled. */
    async later({ prompt }, code) {
      const now = async () => (await chat.turns()).find((turn) => turn.prompt === prompt);
      await expect.poll(async () => (await now()).problems.map((found) => found.code)).toContain(code);
      return now();
    },
  };
}
