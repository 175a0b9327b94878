import { OPENCLAW } from '../support/test.ts';
import { CHANNEL_FILES } from './files.ts';

/** Both channels, with the streaming mode that a real gateway has by default. */
export const ON_CHANNELS = {
  release: OPENCLAW.release,
  files: { ...OPENCLAW.files, ...CHANNEL_FILES },
  documents: OPENCLAW.documents,
  telegram: true,
  discord: true,
  config: { channels: { telegram: { streaming: { mode: 'progress' } } } },
};
