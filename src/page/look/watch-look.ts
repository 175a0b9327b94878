import type { Look, LookFault } from '../../events/widget.ts';
import { APP } from '../../openclaw/widget-protocol.ts';
import { CHANNEL, isFirst, quietly } from '../channel.ts';
import { isEmbed } from '../widget/is-embed.ts';
import { faultsOf } from './faults.ts';
import { Survey } from './survey.ts';

/** How long a fault has to last before it is reported. A widget may draw late, and its frame is resized after it has. */
const GRACE: Record<LookFault['cause'], number> = {
  empty: 3500,
  hidden: 3500,
  'no-size': 3500,
  loading: 5000,
  'cut-down': 1000,
  'cut-sideways': 1000,
  faint: 1000,
  'eval-error': 0,
};
const PAUSE = 100;
/** A widget that changes all the time, such as a clock, is looked at and reported less often after this many reports. */
const QUICK_REPORTS = 20;
const SLOW_PAUSE = 2000;
const SLOW_REPORT_GAP = 30_000;
/** Looking takes no more than one part in this many of the widget's time. */
const DUTY = 25;
const NO_REPORT = { verdict: '', look: '', time: 0 };

function watchLook(report: (look: Look) => void): void {
  const later = setTimeout.bind(window);
  const observer = new MutationObserver(() => schedule());
  const observe = (root: Node) =>
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  const whenRendered = requestAnimationFrame.bind(window);
  let wasRendered = true;
  /** How long each present fault has been seen. */
  let lasted = new Map<string, number>();
  let last = NO_REPORT;
  let [reports, cost, lookedAt, dueAt] = [0, 0, 0, Infinity];

  function schedule(pause = reports < QUICK_REPORTS ? PAUSE : SLOW_PAUSE): void {
    const due = performance.now() + Math.max(pause, cost * DUTY);
    if (due >= dueAt || document.readyState !== 'complete') return;
    dueAt = due;
    later(() => dueAt === due && quietly(lookAgain), due - performance.now());
  }

  function lookAgain(): void {
    dueAt = Infinity;
    // A hidden frame shows nothing, which says nothing of its document.
    if (!innerWidth || !innerHeight || !document.documentElement.getClientRects().length) return void schedule(SLOW_PAUSE);
    const time = performance.now();
    const survey = new Survey();
    const found = faultsOf(survey);
    cost = performance.now() - time;
    survey.shadowRoots.forEach(observe);
    // Off screen, a widget gets no animation frames and no resize notices, so it can neither draw nor ask for its height.
    const elapsed = (cause: LookFault['cause']) =>
      wasRendered || cause === 'faint' || cause === 'cut-sideways' ? time - lookedAt : 0;
    lasted = new Map(found.map(({ cause }) => [cause, lasted.has(cause) ? (lasted.get(cause) ?? 0) + elapsed(cause) : 0]));
    if (wasRendered) whenRendered(() => (wasRendered = true));
    [wasRendered, lookedAt] = [false, time];
    const faults = found.filter(({ cause }) => (lasted.get(cause) ?? 0) >= GRACE[cause]);
    const pending = faults.length < found.length;
    // A style sheet or an animation can fix a fault without any mutation.
    if (found.length) schedule(pending ? 2.5 * PAUSE : SLOW_PAUSE);

    const look = { text: survey.text, width: innerWidth, height: innerHeight, faults, pending, partial: survey.isPartial };
    const now = { verdict: `${faults.map(({ cause }) => cause)} ${pending}`, look: JSON.stringify(look), time };
    if (now.look === last.look) return;
    if (now.verdict === last.verdict && reports >= QUICK_REPORTS && time < last.time + SLOW_REPORT_GAP) return void schedule();
    reports++;
    last = now;
    report(look);
  }

  observe(document);
  for (const name of ['load', 'readystatechange', 'transitionend', 'animationend'])
    document.addEventListener(name, () => schedule(), true);
  addEventListener('resize', () => schedule());
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => schedule());
  const onInput = () => {
    reports = Math.min(reports, QUICK_REPORTS / 2);
    schedule();
  };
  for (const name of ['click', 'keyup']) addEventListener(name, onInput, true);
  // An App's verdict waits for a look that follows its tool's result, so that one is reported even if nothing has changed.
  addEventListener('message', ({ source, data }) => {
    if (source !== parent || data?.method !== APP.result) return;
    [dueAt, last] = [Infinity, NO_REPORT];
    schedule();
  });
  schedule();
}

/** Reports what is visible in an embed. It is loaded only where a Control UI has one, so other pages do not pay for it. */
export function installLook(): void {
  quietly(
    () => isEmbed() && isFirst(CHANNEL.looking) && watchLook((look) => top?.postMessage({ type: CHANNEL.looking, look }, '*')),
  );
}
