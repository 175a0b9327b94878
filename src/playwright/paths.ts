import path from 'node:path';

export const ROOT = path.resolve(import.meta.dirname, '../..');
/** Installed OpenClaw releases, screenshots and test results. Not in git. */
export const CACHE = path.join(ROOT, '.cache');
export const buildOf = (browser) => path.join(ROOT, '.output', `${browser}-mv3`);
