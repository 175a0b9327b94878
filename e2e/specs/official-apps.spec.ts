import fs from 'node:fs';
import path from 'node:path';
import { loopbackOnly } from '../../src/playwright/chromium.ts';
import { findChromium } from '../../src/playwright/find-chromium.ts';
import { installOfficialApps } from '../support/pinned-release.ts';
import { asker, expect, OPENCLAW, test } from '../support/test.ts';

const FOLDER = installOfficialApps();
const PDF = path.join(FOLDER, 'sample.pdf');
fs.writeFileSync(PDF, '%PDF-1.4\n%%EOF');

const shader = (colour) => ({
  fragmentShader: `void mainImage(out vec4 colour, in vec2 place) { colour = ${colour}(1.0, 0.5, 0.0, 1.0); }`,
});

/** Each App's tool and its arguments, and what its screenshot deserves: some visible text, or a finding. */
const CASES = [
  { app: 'basic-react', tool: 'get-time', shows: /Server Time/ },
  { app: 'budget-allocator', tool: 'get-budget-data', shows: /Marketing/ },
  { app: 'cohort-heatmap', tool: 'get-cohort-data', shows: /Cohort/ },
  { app: 'scenario-modeler', tool: 'get-scenario-data', shows: /MRR/ },
  { app: 'shadertoy', tool: 'render-shadertoy', args: shader('vec4'), shows: /^/ },
  {
    app: 'shadertoy',
    tool: 'render-shadertoy',
    args: shader('vex4'),
    code: 'widget/app-request-refused',
    quotes: /vex4/,
    says: /fix that too/,
  },
  { app: 'threejs', tool: 'show_threejs_scene', code: 'widget/script-error', quotes: /needs eval/, says: /needs no eval/ },
  { app: 'pdf', tool: 'display_pdf', args: { url: PDF }, code: 'tool/app-not-made', quotes: /exceeds/, says: /under 2 MiB/ },
  { app: 'system-monitor', tool: 'get-system-info', shows: /CPU/ },
];

const serverOf = (app) => ({
  command: process.execPath,
  args: [
    path.join(FOLDER, `node_modules/@modelcontextprotocol/server-${app}/dist/index.js`),
    '--stdio',
    ...(app === 'pdf' ? [PDF] : []),
  ],
});
const servers = Object.fromEntries(CASES.map(({ app }) => [app, serverOf(app)]));

test.use({
  openclaw: { ...OPENCLAW, config: { mcp: { apps: { enabled: true }, servers } } },
  withPanel: false,
  // WebGL needs the software renderer that the other tests turn off.
  launchOptions: { executablePath: findChromium(), args: [loopbackOnly(), '--enable-unsafe-swiftshader'] },
});

for (const { app, tool, args = {}, shows, code, quotes, says } of CASES) {
  test(`${app} ${code ?? 'is ok'}`, async ({ chat, page }, info) => {
    const turn = await asker(chat)({ tools: [{ name: `${app}__${tool}`, args }] }, 'There.');
    await page.screenshot({ path: info.outputPath('app.png') });
    if (code) {
      const finding = { code, message: expect.stringMatching(quotes), advice: expect.stringMatching(says) };
      expect(turn.problems).toContainEqual(expect.objectContaining(finding));
    } else {
      expect(turn).toHaveNoProblems();
      expect(turn.embeds[0].look.text).toMatch(shows);
    }
  });
}

test('system-monitor meets the limit on tool calls, and is told to poll less often', async ({ chat }) => {
  const { embeds } = await asker(chat)({ tools: [{ name: 'system-monitor__get-system-info', args: {} }] }, 'There.');
  // Its own pace is exactly the limit, so only jitter takes it over. Each restart of its polling adds a call.
  const toggle = chat.embed(embeds[0].preview.title).getByRole('button', { name: /Stop|Start/ });
  const refusalsAfterRestart = async () => {
    await toggle.click({ clickCount: 2 });
    return (await chat.turns())[0].embeds[0].calls.filter(({ failed }) => failed).length;
  };
  await expect.poll(refusalsAfterRestart, { intervals: [300], timeout: 120_000 }).toBeGreaterThan(0);
  await expect(chat).toHaveProblem('widget/app-call-failed');
  const [{ problems }] = await chat.turns();
  expect(problems.find(({ code }) => code === 'widget/app-call-failed').advice).toMatch(/^Poll less often/);
});
