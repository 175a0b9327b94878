import { samples } from '../../src/playwright/demo/samples.ts';
import { writeContents } from '../../src/playwright/gateway/contents.ts';
import { startGateway } from '../../src/playwright/gateway/gateway.ts';
import { installPinned } from './pinned-release.ts';

/** A pinned release of the real gateway, with the demo's files and documents. */
export async function startSampleGateway({ release = '2026.9.6', ...options } = {}) {
  installPinned(release);
  const gateway = await startGateway({ release, ...options });
  writeContents(gateway, samples());
  return gateway;
}
