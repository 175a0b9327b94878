import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { until } from '../../src/playwright/wait.ts';
import { spawnCommand } from './command.ts';

/** `rich-output dev --json`, and the verdicts that it prints. */
export function startDev(args, options) {
  const child = spawnCommand(['dev', '--json', ...args], options);
  const verdicts = [];
  let [taken, errors] = [0, ''];
  createInterface({ input: child.stdout }).on('line', (line) => verdicts.push({ ...JSON.parse(line), printedAt: Date.now() }));
  child.stderr.on('data', (chunk) => (errors += chunk));
  const exited = once(child, 'exit');
  return {
    child,
    verdicts,
    /** The next verdict, with its latest turn's status, codes and visible text. */
    async next() {
      const verdict = await until(
        () => `a verdict. ${errors}`,
        () => verdicts[taken],
        180_000,
      );
      taken++;
      const turn = verdict.turns.at(-1);
      return {
        ...verdict,
        turn,
        status: turn?.status,
        codes: turn?.problems.map(({ code }) => code),
        text: turn?.embeds[0]?.look?.text,
      };
    },
    async stop() {
      child.kill('SIGINT');
      return (await exited)[0];
    },
  };
}
