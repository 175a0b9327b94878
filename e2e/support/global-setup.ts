import { ensureChromium } from '../../src/playwright/find-chromium.ts';
import { findFirefox } from './firefox.ts';
import { installPinned } from './pinned-release.ts';

/** Downloads happen here, outside any test's time limit. */
export default function globalSetup() {
  ensureChromium(console.log);
  installPinned('2026.9.6');
  if (findFirefox()) return;
  const missing = 'Firefox or geckodriver was not found on PATH, or in the FIREFOX and GECKODRIVER settings.';
  if (process.env.REQUIRE_FIREFOX) throw new Error(missing);
  console.log(`\nSKIPPING THE FIREFOX TESTS. ${missing}\n`);
}
