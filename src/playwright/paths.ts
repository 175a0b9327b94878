import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';

/** The package asks for itself by name, so this holds in a checkout and in an installed copy alike. */
const packageFolder = () => path.dirname(createRequire(import.meta.url).resolve('rich-output-inspector/package.json'));

export const buildOf = (browser: 'chrome' | 'firefox'): string => path.join(packageFolder(), '.output', `${browser}-mv3`);

/** Where releases of OpenClaw are installed. */
export const cacheFolder = (): string =>
  path.resolve(
    process.env.RICH_OUTPUT_CACHE ??
      path.join(process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), '.cache'), 'rich-output-inspector'),
  );

export const pluginFolder = (): string => path.join(packageFolder(), '.output', 'plugin');
