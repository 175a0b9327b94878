import type { ConsoleEntry, WidgetReport } from '../../events/widget.ts';
import { digestOf } from '../../general/digest.ts';
import { promptFault, WIDGET, WRAPPER_MARK } from '../../openclaw/widget-protocol.ts';
import { quietly } from '../channel.ts';
import type { FirstScripts } from './added-scripts.ts';
import { describeCall, describeValue, outlineOf } from './describe-value.ts';

/** A document opens its line to the host with this message. */
export const HELLO = 'rich-output:widget';
/** For each load, and for console output and for all else apart, so that logging in a loop hides no error. */
export const MOST_ENTRIES = 100;
const LONGEST_TEXT = 1000;
const PAUSE = 200;
const MOST_ADDED_SCRIPTS = 8;
const breaksIn = (text: string) => text.split('\n').length - 1;
const NO_SIZE = { width: 0, height: 0, contentHeight: 0 };
const LEVELS = {
  log: 'log',
  info: 'log',
  debug: 'log',
  dir: 'log',
  table: 'log',
  trace: 'log',
  group: 'log',
  groupCollapsed: 'log',
  warn: 'warn',
  error: 'error',
} as const;

type TapEntry = ConsoleEntry & { scripts?: FirstScripts };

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
  const send: (report: WidgetReport & Pick<TapEntry, 'scripts'> & { fromHost?: unknown }) => void = port1.postMessage.bind(port1);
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
  /** `describe` runs only for an entry that is kept. */
  function tell(type: ConsoleEntry['type'], describe: () => Omit<TapEntry, 'type'>): void {
    const kind = Number(type in LEVELS);
    counts[kind] = (counts[kind] ?? 0) + 1;
    if (counts[kind] > MOST_ENTRIES) {
      dropped++;
      schedule();
      return;
    }
    const { text, scripts, ...more } = describe();
    send({ entry: { type, text: text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT - 1)}…` : text, ...more }, scripts });
  }

  /** A line counts without our own script. The host takes off those of the scripts that a sandbox put before the document. */
  function placeOf(file = '', line = 0, column = 0): Partial<TapEntry> {
    if (!line) return {};
    if (file !== location.href && !file.startsWith('about')) return { source: file.split('?')[0], line, column };
    const scripts = [...document.scripts].slice(0, MOST_ADDED_SCRIPTS).filter((script) => script !== injected);
    const ownLines = injected?.isConnected ? breaksIn(injected.textContent) : 0;
    return { line: Math.max(0, line - ownLines), column, scripts: scripts.map(({ text }) => [digestOf(text), breaksIn(text)]) };
  }

  function onError(event: Event): void {
    const { target, message, filename, lineno, colno } = event as ErrorEvent;
    if (target instanceof Element)
      tell('failed', () => ({ text: target.getAttribute('src') ?? target.getAttribute('href') ?? '', detail: target.localName }));
    else tell('exception', () => ({ text: message, ...placeOf(filename, lineno, colno) }));
  }

  function placeOfError(error: unknown) {
    const stack = error instanceof Error ? String(error.stack).replace(error.message, '') : '';
    const [, file, line, column] = /((?:about|https?):[^\s()]+):(\d+):(\d+)/.exec(stack) ?? [];
    return placeOf(file, Number(line), Number(column));
  }

  const on = <Name extends keyof (WindowEventMap & DocumentEventMap)>(
    name: Name,
    handle: (event: (WindowEventMap & DocumentEventMap)[Name]) => void,
  ) => addEventListener(name, (event) => event.isTrusted && quietly(() => handle(event as never)), true);

  host.postMessage({ type: HELLO }, '*', [port2]);
  for (const [name, level] of Object.entries(LEVELS) as [keyof typeof LEVELS, ConsoleEntry['type']][])
    console[name] = observed(console[name], (args) =>
      tell(level, () => ({
        text: describeCall(args),
        outline: outlineOf(args),
        detail: name === 'table' || name === 'debug' ? name : undefined,
        ...(name === 'error' && placeOfError(new Error())),
      })),
    );
  console.assert = observed(console.assert, ([holds, ...args]) => {
    if (!holds)
      tell('error', () => ({
        text: `Assertion failed: ${args.length ? describeCall(args) : 'console.assert'}`,
        outline: outlineOf(args),
      }));
  });
  for (const name of ['alert', 'confirm', 'prompt'] as const)
    window[name] = observed(window[name], ([text]) =>
      tell('dialog', () => ({ text: describeValue(text), detail: name })),
    ) as never;
  // Nothing in the page can see what it posts to an MCP App.
  on('message', ({ source, data }) => source === parent && data.jsonrpc && send({ fromHost: data }));
  on('error', onError);
  on('unhandledrejection', ({ reason }) => tell('rejection', () => ({ text: describeValue(reason), ...placeOfError(reason) })));
  on('securitypolicyviolation', ({ blockedURI, effectiveDirective, sourceFile, lineNumber, columnNumber }) =>
    tell('blocked', () => ({ text: blockedURI, detail: effectiveDirective, ...placeOf(sourceFile, lineNumber, columnNumber) })),
  );
  on('load', schedule);
  on('resize', schedule);
  document.addEventListener('DOMContentLoaded', () =>
    new ResizeObserver(schedule).observe(document.body ?? document.documentElement),
  );

  MessagePort.prototype.postMessage = observed(MessagePort.prototype.postMessage, ([message]) => {
    const { type, prompt } = message as { type?: string; prompt?: string };
    if (type === WIDGET.prompt) tell('prompt', () => ({ text: String(prompt), detail: promptFault(String(prompt)) }));
  });
  watchSendPrompt((prompt) => tell('dropped-prompt', () => ({ text: describeValue(prompt), detail: 'no click came before it' })));
}
