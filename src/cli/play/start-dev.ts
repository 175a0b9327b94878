import type { Output } from '../output.ts';
import { withStage } from '../with-stage.ts';
import type { PlayOptions } from './options.ts';
import { settingsOf, subjectOf } from './player.ts';

/** `rich-output dev`. What is wrong with its input from the start is refused, and what goes wrong later is printed. */
export async function dev(options: PlayOptions): Promise<Output> {
  await settingsOf(options);
  await subjectOf(options);
  return withStage('dev', async (stage) => {
    await new (await import('./dev.ts')).DevLoop(stage, options).run();
    return { exitCode: 0 };
  });
}
