import { expect } from '@playwright/test';
import { awaitChat, pressSend, writeDraft } from '../../src/playwright/composer.ts';
import { call } from '../../src/playwright/gateway/call.ts';
import { writeContents } from '../../src/playwright/gateway/contents.ts';
import { until } from '../../src/playwright/wait.ts';
import { forgetHistory } from '../support/page-history.ts';
import { MODERN_PARTS, PARTS, Plan } from './plans.ts';
import { HISTORY_FAULTS } from './planter.ts';
import { pageShows, timesOnPage } from './reading.ts';

const SHOWN_PANE = 'openclaw-chat-pane[aria-hidden="false"]';

/** A seeded user of the real Control UI. `log` tells what it did. */
export class User {
  log = [];
  #state;
  #split = false;

  /** `stage` has the `page`, `chat`, `gateway`, `proxy`, `planter` and the panel's `parts`. */
  constructor(seed, stage) {
    Object.assign(this, stage, { seed });
    this.#state = Math.imul(seed, 2654435761);
    this.isModern = this.gateway.release >= '2026.8';
  }

  pick(choices) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return choices[Math.floor((this.#state / 2 ** 32) * choices.length)];
  }

  async play(turns) {
    const everywhere = [
      'spoilHistory',
      'spoilHistory',
      'reload',
      'reconnect',
      'pause',
      'stop',
      'fail',
      'switchSession',
      'reloadMidRun',
    ];
    const modern = ['steer', 'startNew', 'split', 'scrollBack', 'runElsewhere', 'switchSession'];
    const actions = [...Array(10).fill('ask'), ...everywhere, ...(this.isModern ? modern : [])];
    while (this.planter.plans.length < turns) {
      this.action = this.pick(actions);
      this.log.push(this.action);
      await this[this.action]();
    }
  }

  plan(count = this.pick([1, 1, 2, 2, 3])) {
    const plan = new Plan(this.seed, this.planter.plans.length + 1, this.gateway);
    const parts = { ...PARTS, ...(this.isModern && MODERN_PARTS) };
    const names = new Set(Array.from({ length: count }, () => this.pick(Object.keys(parts))));
    for (const name of names) parts[name](plan);
    plan.story = [this.action, ...names].join(', ');
    writeContents(this.gateway, plan);
    this.planter.add(plan);
    return plan;
  }

  get #chatPane() {
    return this.page.locator(`${SHOWN_PANE}, openclaw-app`).last();
  }

  #sessionInPanel = () => this.parts.panel.getByLabel('Session', { exact: true });

  /** After a reload the panel names no session until it has read the page. */
  async #currentSession() {
    await expect(this.#sessionInPanel()).not.toHaveValue('');
    return this.#sessionInPanel().inputValue();
  }

  /** Sends a plan. A `hold` stops the model after the plan's sentence. */
  send(plan, hold) {
    const replies = plan.replies;
    if (hold) replies.push({ ...replies.pop(), held: hold.promise });
    return this.chat.send(plan.prompt, { replies });
  }

  /** Starts a turn, and resolves once its first words have reached the page. */
  async begin(plan) {
    const hold = Promise.withResolvers();
    plan.lines.unshift('And so it goes on.');
    // After reasoning, the gateway holds the first words back.
    plan.thinking = undefined;
    const turn = this.send(plan, hold);
    // A busy page can take long to accept a prompt, so the wait for its answer starts only after that.
    await until('the prompt to be sent', () => plan.runId, 90_000);
    // An older page can leave a prompt, or the stream of one that the gateway has queued, undrawn until the run ends.
    if (this.isModern) await expect(this.page.getByText(plan.marker).first()).toBeVisible();
    else await until('the first words', () => plan.answeredIn);
    return { turn, release: hold.resolve };
  }

  async look(plan) {
    await this.#read(plan);
    if (this.isModern || plan.wasInHistory || !plan.items.some(({ kind }) => kind === 'file')) return;
    // An older page draws most files from stored text alone, which it does not always ask for after a run.
    plan.itemsBeforeReload = structuredClone(plan.items);
    await this.reload();
    await expect(this.page.getByText(plan.marker).first()).toBeVisible();
    await expect(this.page.getByText('Checking...')).toHaveCount(0);
    await this.#read(plan);
  }

  async #read(plan) {
    plan.doubledByPage ||= (await timesOnPage(this.page, plan.marker)) > 1;
    for (const item of plan.items.filter(({ lookFor }) => lookFor)) {
      const look = async () => (item.onPage = await pageShows(this.page, item));
      // What works is given time to appear. What does not has been judged by now.
      if (item.works)
        await expect
          .poll(look, { timeout: 10_000 })
          .toBe(true)
          .catch(() => {});
      else await look();
    }
  }

  async ask(plan = this.plan()) {
    plan.atOnce = await this.send(plan);
    await this.look(plan);
    await expect(this.#sessionInPanel()).toHaveValue(plan.sessionKey);
    await this.#settleNamesakes(plan, plan.atOnce);
  }

  /** Where two files have one name, the panel says that a check settles it. */
  async #settleNamesakes({ namesake, marker }, { attachments }) {
    if (!attachments.some(({ source, outcome }) => source === namesake && outcome === 'unknown')) return;
    // A widget's error can wake the model, and the panel then moves on to that turn.
    await this.parts.rows.filter({ hasText: marker }).click();
    const item = this.parts.directives.locator('.item', { has: this.parts.panel.locator('.item-head', { hasText: namesake }) });
    await item.getByRole('button', { name: 'Ask the gateway to check this file' }).click();
    await expect(item.locator('.fate')).toHaveText('rejected');
    await this.parts.panel.getByRole('listbox', { name: 'Turns' }).press('End');
  }

  async reload() {
    await this.page.reload();
    await awaitChat(this.page);
  }

  /** The page can need several tries: the gateway closes a socket on which a widget has asked before the handshake. */
  async reconnect() {
    let isLetIn = false;
    const listen = (socket) => socket.on('framereceived', ({ payload }) => (isLetIn ||= payload.includes('hello-ok')));
    this.page.on('websocket', listen);
    this.proxy.dropSockets();
    await until('the page to reconnect', () => isLetIn, 90_000);
    this.page.off('websocket', listen);
  }

  async spoilHistory() {
    const plan = this.plan(0);
    await this.ask(plan);
    const name = this.pick(Object.keys(HISTORY_FAULTS));
    Object.assign(plan, { historyFault: HISTORY_FAULTS[name], story: name });
    await forgetHistory(this.page);
    await this.reload();
  }

  async pause() {
    const { button } = this.parts;
    const plan = Object.assign(this.plan(), { wasPaused: true });
    const whole = this.pick([true, false]);
    if (whole) await button('Pause recording').click();
    const { turn, release } = await this.begin(plan);
    if (!whole) await button('Pause recording').click();
    release();
    await turn;
    await this.look(plan);
    await button('Resume recording').click();
  }

  async reloadMidRun() {
    const plan = Object.assign(this.plan(), { wasInterrupted: true });
    const { turn, release } = await this.begin(plan);
    await this.reload();
    release();
    const report = await turn;
    await this.look(plan);
    await this.#settleNamesakes(plan, report);
    // An older page that was loaded during a run can go on offering to stop it, in place of sending.
    if (!this.isModern) await this.reload();
  }

  async stop() {
    const plan = this.plan(0);
    plan.codes.push('turn/aborted');
    const { turn, release } = await this.begin(plan);
    await this.page.getByRole('button', { name: 'Stop generating' }).first().click();
    await turn;
    release();
  }

  async fail() {
    const turn = await this.chat.send(`Failure ${this.log.length}`, { replies: [{ error: 'Planted refusal' }] });
    expect(turn).toHaveProblem('turn/failed');
  }

  async steer() {
    const [first, second] = [this.plan(0), this.plan()];
    const { turn, release } = await this.begin(first);
    const sent = this.send(second);
    await this.page.locator('.chat-bubble', { hasText: second.prompt }).first().waitFor();
    release();
    const [, report] = await Promise.all([turn, sent]);
    await this.look(second);
    await this.#settleNamesakes(second, report);
  }

  async startNew() {
    const before = await this.#currentSession();
    const composer = await writeDraft(this.page, '/new');
    // Until its list of sessions has caught up with a run's end, the page hands the draft back, to be sent later.
    const hasMoved = async () => {
      if ((await this.#sessionInPanel().inputValue()) !== before) return true;
      if ((await composer.inputValue()) === '/new') await pressSend(this.page);
      return false;
    };
    await expect.poll(hasMoved, { intervals: [2000] }).toBe(true);
    await this.ask();
  }

  async switchSession() {
    const current = await this.#currentSession();
    const known = [...new Set(this.planter.plans.map(({ sessionKey }) => sessionKey))].filter((key) => key !== current);
    const key = this.pick([...known, undefined]);
    const link = this.page.locator(`[data-session-key="${key}"] a`).first();
    if (key && (await link.isVisible())) await link.click();
    else await this.page.goto(key ? `${this.proxy.origin}/chat?session=${key}` : await this.gateway.newChat(this.proxy.origin));
    await (key ? expect(this.#sessionInPanel()).toHaveValue(key) : awaitChat(this.page));
  }

  /** After a close the page can swap the pane that is left, and a click would go on waiting for the old one's button. */
  async split() {
    const shown = this.page.locator(SHOWN_PANE);
    // Only the active pane shows its buttons, and it need not be the last.
    const button = shown.getByRole('button', { name: this.#split ? 'Close pane' : 'Open split view' });
    this.#split = !this.#split;
    const hasChanged = async () => {
      if ((await shown.count()) > 1 === this.#split) return true;
      await button.evaluateAll((found) => found.at(-1)?.click());
      return false;
    };
    await expect.poll(hasChanged, { intervals: [2000] }).toBe(true);
  }

  async scrollBack() {
    const thread = this.#chatPane.locator('.chat-thread').first();
    await thread.waitFor();
    // The middle of the thread can be a widget's frame, which hands the wheel on.
    await thread.hover({ force: true });
    for (const distance of [-3000, -30_000, -30_000, 100_000, 100_000]) {
      await this.page.mouse.wheel(0, distance);
      await this.page.waitForTimeout(400);
    }
  }

  /** A run that another client starts, in a session that is not on screen. */
  async runElsewhere() {
    const { gateway } = this;
    const current = await this.#currentSession();
    const plan = Object.assign(this.plan(0), {
      sessionKey: new URL(await gateway.newChat()).searchParams.get('session'),
      isElsewhere: true,
    });
    gateway.model.script.set(plan.prompt, plan.replies);
    const params = { sessionKey: plan.sessionKey, message: plan.prompt, idempotencyKey: crypto.randomUUID() };
    await call(gateway.origin, { token: gateway.token }, { method: 'chat.send', params });
    await this.ask();
    await expect(this.#sessionInPanel()).toHaveValue(current);
  }
}
