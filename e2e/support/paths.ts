import path from 'node:path';

export const ROOT = path.resolve(import.meta.dirname, '../..');
export const CACHE = path.join(ROOT, '.cache');

// The releases that our tests run are pinned, so they stay out of the user's own cache.
process.env.RICH_OUTPUT_CACHE = CACHE;
process.env.RICH_OUTPUT_RELEASE = '2026.9.6';
