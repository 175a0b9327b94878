import type { Page } from '@playwright/test';
import type { Report } from '../files/write/report.ts';
import { chatPath } from '../openclaw/routes.ts';
import { HANDSHAKE_TIME } from '../openclaw/widget-protocol.ts';
import { counted } from '../problems/problem.ts';
import { Inquirer } from '../turns/inquirer.ts';
import { revealing } from '../turns/reveal.ts';
import type { Turn } from '../turns/turn.ts';
import { awaitChat } from './composer.ts';
import { askPage } from './observe.ts';
import { until } from './wait.ts';
import { logOf, type PageLog } from './watch.ts';
import { withhold } from './withhold.ts';

const LONGEST_CONNECTING = 30_000;
/** A page that has made no progress with a turn for this long has done all that it will. */
const IDLE = 6000;

/** The page wakes the model when a widget throws, and marks what it shows as read. */
const WRITES = /wake|agent|send|chat\.(?:send|inject|abort)|sessions\.(?:send|steer|patch|create)/;

/** Opens a running gateway's Control UI so that it sends no message. Resolves once its chat is there. */
export async function visit(page: Page, address: string, last: number): Promise<PageLog> {
  const { OPENCLAW_GATEWAY_TOKEN: token, OPENCLAW_GATEWAY_PASSWORD: password } = process.env;
  const url = new URL(address);
  const hasToken = /[#?&]token=/.test(address);
  if (token && !hasToken) url.hash = `token=${encodeURIComponent(token)}`;
  await withhold(page, WRITES);
  const watched = await logOf(page, {}, new Inquirer(last));
  const { gateway } = watched.log;
  // Playwright's own message would hold the whole address, with the token.
  await page.goto(url.href).catch((error) => {
    throw new Error(`${url.origin} could not be opened (${/net::\w+/.exec(String(error))?.[0] ?? 'no answer'}).`);
  });
  if (password && !token && !hasToken) await awaitChat(page, password);
  await until(`a Control UI at ${url.origin} to connect.`, () => gateway.connected || gateway.refusal, LONGEST_CONNECTING);
  if (!gateway.connected)
    throw new Error(
      `The gateway turned the page away: “${gateway.refusal}”. Set OPENCLAW_GATEWAY_TOKEN or OPENCLAW_GATEWAY_PASSWORD.`,
    );
  await awaitChat(page);
  return watched;
}

const isTold = ({ status, unknowns, outputs }: Turn) =>
  status !== 'waiting' && !unknowns.length && outputs.every(({ outcome }) => outcome !== 'waiting');

/** The page loads a file or an embed only once it is on screen. */
async function show(page: Page, watched: PageLog, turn: Turn): Promise<void> {
  if (turn.channel || (!turn.outputs.length && !turn.goesOn)) return;
  await askPage(page, revealing(turn, watched.log));
  let progress = { state: '', time: 0 };
  const isDone = async () => {
    const now = watched.shownTurns().find(({ id }) => id === turn.id) ?? turn;
    const state = JSON.stringify([now.evidenceEvents, now.findings.length]);
    if (state !== progress.state) progress = { state, time: Date.now() };
    if (isTold(now)) return !(await watched.isBusy(progress.time));
    return now.settled && Date.now() > progress.time + IDLE;
  };
  // What is still awaited then is reported as unknown.
  await until('the turn', isDone, 3 * HANDSHAKE_TIME).catch(() => {});
}

/** The verdict on the latest turns of the session that the page shows. */
export async function judgeLatest(page: Page, watched: PageLog, last: number): Promise<Report> {
  await until('history', () => watched.shownTurns().length, IDLE).catch(() => {});
  for (const turn of watched.shownTurns().slice(-last).reverse()) await show(page, watched, turn);
  const turns = (await watched.turns()).slice(-last);
  return { ...(await watched.report()), turns };
}

/** The turns since a time that are not `ok`, in every session. */
export async function judgeAll(page: Page, watched: PageLog, since: number): Promise<Report> {
  const { sessionKeys, notes } = await watched.history.load(since);
  const isRecent = ({ time }: { time: number | string }) => new Date(time).getTime() >= since;
  const unseenIn = (key: string) =>
    watched.log
      .turns(Date.now())
      .filter((turn) => turn.sessionKey === key && isRecent(turn) && !turn.channel && /unknown|waiting/.test(turn.status));
  await watched.inquire();

  // Only the page can show that a web chat reply is drawn, so each such session is opened.
  const { origin, pathname, hash } = new URL(page.url());
  for (const key of sessionKeys.filter((each) => unseenIn(each).length)) {
    if (watched.log.gateway.sessionOnScreen !== key) {
      await page.goto(origin + chatPath(pathname.replace(/\/chat(?:\/.*)?$|\/$/, ''), key) + hash);
      await until('its history', () => watched.log.gateway.showsSession(key), LONGEST_CONNECTING).catch(() => {});
    }
    for (const turn of unseenIn(key).reverse()) await show(page, watched, turn);
  }

  const report = await watched.report();
  const recent = report.turns.filter(isRecent);
  const turns = recent.filter(({ status }) => status !== 'ok');
  const summary = `Checked ${counted(recent.length, 'turn')} in ${counted(sessionKeys.length, 'session')}. The ${recent.length - turns.length} that had no problems are not listed.`;
  return { ...report, turns, notes: [summary, ...notes, ...report.notes] };
}
