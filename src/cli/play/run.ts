import { McpRelay } from '../../playwright/mcp-relay.ts';
import type { Output } from '../output.ts';
import { verdict } from '../verdict.ts';
import { withStage } from '../with-stage.ts';
import type { PlayOptions } from './options.ts';
import { openPlayer, serverFault, settingsOf, subjectOf } from './player.ts';

/** `rich-output run`. */
export async function play(options: PlayOptions): Promise<Output> {
  const [settings, subject] = [await settingsOf(options), await subjectOf(options)];
  const { app, headed } = options;
  return withStage('run', async (stage) => {
    const relay = app && stage.own(new McpRelay(app.command));
    await relay?.restart();
    const fault = serverFault(relay, options);
    if (fault) throw new Error(fault);
    const player = await openPlayer(stage, options, settings, subject, { headed, relay });
    const prompts: string[] = [];
    for (const scene of subject.scenes) {
      stage.progress(`Playing turn ${prompts.length + 1} of ${subject.scenes.length}…`);
      prompts.push((await player.play(scene)).prompt);
    }
    const whole = await player.log.report();
    const report = await player.reportOn(
      whole.turns.filter(({ prompt }) => prompts.includes(prompt)),
      subject,
    );
    if (headed) {
      stage.progress('Close the browser to get the report.');
      await player.page.waitForEvent('close', { timeout: 0 });
    }
    return verdict({ ...report, notes: [...new Set([...whole.notes, ...report.notes])] }, options);
  });
}
