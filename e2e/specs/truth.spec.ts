import fs from 'node:fs';
import { inspect } from '../../src/index.ts';
import { freePortPair } from '../../src/playwright/gateway/loopback.ts';
import { logOf } from '../../src/playwright/watch.ts';
import { claimsAddedByGaps } from '../../src/testing/gaps.ts';
import { replay } from '../../src/turns/turn-log.ts';
import { startProxy } from '../support/proxy.ts';
import { test as base, expect, exported, OPENCLAW, WITH_TOOLS, withProse } from '../support/test.ts';
import { describeFigures, gistOf, hasFewUnknown, Tally } from '../truth/claims.ts';
import { Planter } from '../truth/planter.ts';
import { readPanel } from '../truth/reading.ts';
import { User } from '../truth/user.ts';

const { SEEDS = '1', TURNS = '10', RELEASE } = process.env;

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  planter: async ({}, use) => use(new Planter(await freePortPair())),
  faultyProxy: async ({ own, gateway, planter }, use) => {
    const proxy = await own(startProxy(gateway, planter));
    planter.origin = proxy.origin;
    await use(proxy);
  },
  chatUrl: async ({ gateway, faultyProxy }, use) => use(await gateway.newChat(faultyProxy.origin)),
});

test.use({ openclaw: WITH_TOOLS });
if (RELEASE) test.use({ openclaw: { ...OPENCLAW, release: RELEASE, config: {} } });

const findingsOf = (turns) => turns.map(({ id, status, findings }) => [id, status, findings.map(({ message }) => message)]);

for (const seed of SEEDS.split(',').map(Number)) {
  test(`nothing false is said of a working day, seed ${seed}`, async ({
    page,
    gateway,
    faultyProxy: proxy,
    planter,
    live: parts,
  }, info) => {
    // How long a day takes depends on the machine, and is not under test. A step that hangs meets a limit of its own.
    test.setTimeout(120_000 + TURNS * 90_000);
    page.context().setDefaultTimeout(90_000);
    const user = new User(seed, { page, gateway, proxy, planter, parts, chat: parts.chat });
    const watched = await logOf(page);
    try {
      await user.play(Number(TURNS));
      await expect.poll(() => (watched.log.turns(Date.now()), watched.log.waiting)).toBe(false);
    } finally {
      fs.writeFileSync(
        info.outputPath('events.json'),
        JSON.stringify({ format: 'rich-output-capture', version: 2, events: watched.events }),
      );
      fs.writeFileSync(info.outputPath('plans.json'), JSON.stringify(planter.plans));
      console.log(`Seed ${seed}: ${user.log.join(' ')}`);
    }

    const { plans } = planter;
    const isOurs = ({ sessionKey }) => plans.some((plan) => plan.sessionKey === sessionKey);
    const isPlanned = (turn) =>
      isOurs(turn) &&
      !turn.problems.some(
        ({ code, message }) =>
          code === 'turn/failed' && (turn.textSource === 'history' || /Planted refusal|rejected/.test(message)),
      );
    const seen = (await watched.report()).turns.filter(isPlanned);
    const tally = new Tally().log(plans, seen, (plan) => plan.isElsewhere);
    const atOnce = new Tally();
    for (const plan of plans.filter((each) => each.atOnce)) {
      const then = { historyFaultPassed: false, sandboxReopened: false, items: plan.itemsBeforeReload ?? plan.items };
      atOnce.turn({ ...plan, ...then }, plan.atOnce, plan.itemsBeforeReload !== undefined);
    }
    console.log(`Seed ${seed}: ${describeFigures(tally)}`);
    fs.writeFileSync(info.outputPath('figures.json'), JSON.stringify(tally));

    const saved = inspect(await exported(parts, withProse(parts, /Save the log/), info.outputPath('export'))).turns;
    const inPanel = new Tally().log(plans, saved.filter(isPlanned), (plan) => plan.isElsewhere || plan.wasPaused);
    const wrong = [
      ...tally.wrong,
      ...atOnce.wrong.map((claim) => `at once: ${claim}`),
      ...inPanel.wrong.map((claim) => `in the panel: ${claim}`),
    ];
    expect.soft(wrong, `seed ${seed}`).toEqual([]);
    // A soak counts them over all its seeds.
    if (!process.env.SEEDS) expect.soft(hasFewUnknown(tally), describeFigures(tally)).toBe(true);
    expect.soft(saved.map(gistOf), 'the export agrees with the panel').toEqual(await readPanel(parts));
    expect.soft(findingsOf(replay(watched.events).turns()), 'a replay agrees').toEqual(findingsOf(watched.log.turns(Date.now())));
    expect.soft(await claimsAddedByGaps(watched.events, seed, 100)).toEqual([]);
  });
}
