import { findChromium, findFirefox } from '../../src/playwright/find-browser.ts';
import { installOpenClaw } from '../../src/playwright/gateway/install-openclaw.ts';

/** Downloads happen here, outside any test's time limit. */
export default async function globalSetup() {
  findChromium();
  await installOpenClaw('2026.9.6');
  if (findFirefox()) return;
  const missing = 'Firefox or geckodriver was not found on PATH, or in the FIREFOX and GECKODRIVER settings.';
  if (process.env.REQUIRE_FIREFOX) throw new Error(missing);
  console.log(`\nSKIPPING THE FIREFOX TESTS. ${missing}\n`);
}
