import path from 'node:path';
import { samples } from '../src/playwright/demo/samples.ts';
import { playTour, previewPainted } from '../src/playwright/demo/tour.ts';
import { openPanel } from '../src/playwright/devtools.ts';
import { writeContents } from '../src/playwright/gateway/contents.ts';
import { Stage } from '../src/playwright/stage.ts';
import { panelParts } from './support/panel.ts';
import { CACHE, ROOT } from './support/paths.ts';
import { installPinned } from './support/pinned-release.ts';

/** Takes every tab in both themes and three sizes into .cache/screenshots, and the chosen few into docs/images. */
const SIZES = { wide: { width: 1400, height: 560 }, short: { width: 1400, height: 250 }, narrow: { width: 400, height: 760 } };
const FOR_DOCS = { 'Inspect-light-wide': 'panel', 'Journey-dark-wide': 'journey', 'Playground-light-wide': 'playground' };

installPinned('2026.9.6');
const stage = new Stage(console.log);
try {
  const { gateway, page, play } = await stage.open({ withPanel: true, telegram: true, offline: true });
  writeContents(gateway, samples());
  const parts = panelParts(await openPanel(page));
  const { devtools, rows, frameRows, showTab, setTheme, button } = parts;
  const shoot = (...file) => devtools.screenshot({ path: path.join(...file), animations: 'disabled' });
  await playTour(play);

  await devtools.setViewportSize(SIZES.wide);
  for (const [text, name, inPreview] of [
    ['Three embeds', 'blank-embed'],
    ['These almost work', 'attachments'],
    ['this week', 'telegram'],
    ['its script has a mistake', 'widget', '0'],
  ]) {
    await rows.filter({ hasText: text }).click();
    if (inPreview) await previewPainted(parts.panel, inPreview);
    await shoot(ROOT, 'docs/images', `${name}.png`);
  }
  await rows.last().click();
  await button('Open in playground').click();
  // The playground has to finish loading before DevTools' command menu is typed into.
  await previewPainted(parts.panel);
  await showTab('Inspect');
  for (const theme of ['dark', 'light']) {
    await devtools.setViewportSize(SIZES.wide);
    await setTheme(theme);
    for (const [size, viewport] of Object.entries(SIZES)) {
      await devtools.setViewportSize(viewport);
      for (const tab of ['Journey', 'Frames', 'Playground', 'Inspect']) {
        await showTab(tab);
        if (tab === 'Frames') await frameRows.first().click();
        // In a small dock the preview is out of view, where the browser paints nothing.
        if (size === 'wide' && (tab === 'Inspect' || tab === 'Playground')) await previewPainted(parts.panel);
        const name = `${tab}-${theme}-${size}`;
        await shoot(CACHE, 'screenshots', `${name}.png`);
        if (FOR_DOCS[name]) await shoot(ROOT, 'docs/images', `${FOR_DOCS[name]}.png`);
      }
    }
  }
} finally {
  await stage.stop();
}
