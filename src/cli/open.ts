import { createRequire } from 'node:module';
import type { Paint } from '../files/write/terminal.ts';
import { type Output, refuse } from './output.ts';

function hasPlaywright(): boolean {
  try {
    return Boolean(createRequire(import.meta.url).resolve('@playwright/test'));
  } catch {
    return false;
  }
}

export async function open(address: string | undefined, paint: Paint): Promise<Output> {
  if (address && !/^https?:\/\//.test(address))
    return refuse(`open takes an http(s) URL such as http://127.0.0.1:18789, not “${address}”.`);
  if (!hasPlaywright()) return refuse('open needs Playwright. Run: npm install --save-dev @playwright/test');
  const demo = new (await import('../playwright/demo/demo.ts')).Demo();
  let interrupted = false;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => {
      interrupted = true;
      void demo.stop().then(() => process.exit(130));
    });
  }
  try {
    await demo.run(address, paint);
    return { exitCode: 0 };
  } catch (error) {
    return { stderr: interrupted ? '' : `rich-output: ${error instanceof Error ? error.message : error}\n`, exitCode: 2 };
  } finally {
    await demo.stop();
  }
}
