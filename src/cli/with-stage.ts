import { createRequire } from 'node:module';
import { escapedLines } from '../general/inert.ts';
import type { Stage } from '../playwright/stage.ts';
import { type Output, printTo, refuse } from './output.ts';

function hasPlaywright(): boolean {
  try {
    return Boolean(createRequire(import.meta.url).resolve('@playwright/test'));
  } catch {
    return false;
  }
}

/** Standard output is kept for the report. */
export const progress = (line: string): void => printTo(process.stderr, `${line}\n`);

/** Runs a command that starts a browser, and stops all that it started however it ends. Only this loads Playwright. */
export async function withStage(command: string, use: (stage: Stage) => Promise<Output>): Promise<Output> {
  if (!hasPlaywright()) return refuse(`${command} needs Playwright. Run: npm install --save-dev @playwright/test`);
  const stage = new (await import('../playwright/stage.ts')).Stage(progress);
  let interrupted = false;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => {
      interrupted = true;
      void stage.stop().then(() => process.exit(130));
    });
  }
  try {
    return await use(stage);
  } catch (error) {
    const message = escapedLines(error instanceof Error ? error.message : String(error)).replace(/(?<=token=)[^\s"&]+/g, '…');
    return { stderr: interrupted ? '' : `rich-output: ${message}\n`, exitCode: 2 };
  } finally {
    await stage.stop();
  }
}
