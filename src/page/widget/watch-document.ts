import type { ConsoleEntry, WidgetReport } from '../../events/widget.ts';
import { GUARD_MARK, promptFault, WIDGET, WRAPPER_MARK } from '../../openclaw/widget-protocol.ts';
import { quietly } from '../channel.ts';
import { describeCall, describeValue } from './describe-value.ts';

/** A document opens its line to the host with this message. */
export const HELLO = 'rich-output:widget';
/** For each load, and for console output and for all else apart, so that logging in a loop hides no error. */
export const MOST_ENTRIES = 100;
const LONGEST_TEXT = 1000;
const PAUSE = 200;
const NO_SIZE = { width: 0, height: 0, contentHeight: 0 };
const LEVELS = { log: 'log', info: 'log', debug: 'log', warn: 'warn', error: 'error' } as const;

/** Calls `before` ahead of a function, which stays what it was in every other way. */
const observed = <F extends object>(native: F, before: (args: unknown[]) => void): F =>
  new Proxy(native, {
    apply(target, self, args) {
      quietly(() => before(args));
      return Reflect.apply(target as () => unknown, self, args);
    },
  });

/** The wrapper of show_widget drops a prompt with no click behind it before any port sees it. */
function watchSendPrompt(onIgnored: (prompt: unknown) => void): void {
  const trap = (send: object) => {
    const value = observed(send, ([prompt]) => navigator.userActivation.isActive || onIgnored(prompt));
    Object.defineProperty(window, 'sendPrompt', { value, writable: true, enumerable: true, configurable: true });
  };
  // This runs just before each script does. In any other document the name has to stay undefined.
  const parsing = new MutationObserver(() => {
    const isNext = document.scripts[document.scripts.length - 1]?.text.includes(WRAPPER_MARK);
    if (isNext && !('sendPrompt' in window)) Object.defineProperty(window, 'sendPrompt', { set: trap, configurable: true });
  });
  parsing.observe(document, { childList: true, subtree: true });
  addEventListener('DOMContentLoaded', () => parsing.disconnect());
}

/** Runs before a document's own scripts, and tells `host` what it does. */
export function watchDocument(host: Window): void {
  const { port1, port2 } = new MessageChannel();
  const send: (report: WidgetReport) => void = port1.postMessage.bind(port1);
  const later = setTimeout.bind(window);
  const whenDrawn = requestAnimationFrame.bind(window);
  const injected = document.currentScript;
  const counts = [0, 0];
  let dropped = 0;
  let sent = '';
  let scheduled = false;

  function sendState(): void {
    scheduled = false;
    const root = document.documentElement;
    // A frame that has been hidden keeps its last size, and whatever it holds then seems to fit.
    const isLaidOut = root.getClientRects().length > 0;
    if (!isLaidOut) whenDrawn(schedule);
    const size = isLaidOut ? { width: innerWidth, height: innerHeight, contentHeight: root.scrollHeight } : NO_SIZE;
    const state = { size, dropped };
    if (sent !== JSON.stringify(state)) send(state);
    sent = JSON.stringify(state);
  }
  function schedule(): void {
    if (scheduled || document.readyState !== 'complete') return;
    scheduled = true;
    later(() => quietly(sendState), PAUSE);
  }
  function tell(type: ConsoleEntry['type'], text: () => string, more?: Partial<ConsoleEntry>): void {
    const kind = Number(type in LEVELS);
    counts[kind] = (counts[kind] ?? 0) + 1;
    if (counts[kind] <= MOST_ENTRIES) send({ entry: { type, text: text().slice(0, LONGEST_TEXT), ...more } });
    else {
      dropped++;
      schedule();
    }
  }
  function onError(event: Event): void {
    const { target } = event;
    if (target instanceof Element) {
      tell('failed', () => target.getAttribute('src') ?? target.getAttribute('href') ?? '', { detail: target.localName });
      return;
    }
    const { message, filename, lineno, colno } = event as ErrorEvent;
    const isOwn = filename === location.href || filename.startsWith('about');
    const first = document.scripts[0];
    const linesBefore =
      isOwn && first && (first === injected || first.text.includes(GUARD_MARK)) ? first.text.split('\n').length - 1 : 0;
    tell('exception', () => message, {
      source: isOwn ? undefined : filename.split('?')[0],
      line: Math.max(0, lineno - linesBefore),
      column: colno,
    });
  }
  const on = <Name extends keyof (WindowEventMap & DocumentEventMap)>(
    name: Name,
    handle: (event: (WindowEventMap & DocumentEventMap)[Name]) => void,
  ) => addEventListener(name, (event) => event.isTrusted && quietly(() => handle(event as never)), true);

  host.postMessage({ type: HELLO }, '*', [port2]);
  for (const [name, level] of Object.entries(LEVELS) as [keyof typeof LEVELS, ConsoleEntry['type']][])
    console[name] = observed(console[name], (args) => tell(level, () => describeCall(args)));
  on('error', onError);
  on('unhandledrejection', ({ reason }) => tell('rejection', () => describeValue(reason)));
  on('securitypolicyviolation', ({ blockedURI, effectiveDirective }) =>
    tell('blocked', () => blockedURI, { detail: effectiveDirective }),
  );
  on('load', schedule);
  on('resize', schedule);
  document.addEventListener('DOMContentLoaded', () =>
    new ResizeObserver(schedule).observe(document.body ?? document.documentElement),
  );

  MessagePort.prototype.postMessage = observed(MessagePort.prototype.postMessage, ([message]) => {
    const { type, prompt } = message as { type?: string; prompt?: string };
    if (type === WIDGET.prompt) tell('prompt', () => String(prompt), { detail: promptFault(String(prompt)) });
  });
  watchSendPrompt((prompt) => tell('dropped-prompt', () => describeValue(prompt), { detail: 'no click came before it' }));
}
