import { APP_ELEMENT } from '../openclaw/selectors.ts';

/**
 * The page's scripts and the extension's talk through DOM events on the top document. Unlike `postMessage`, these
 * reach none of the page's own listeners, and a frame of another origin cannot send them.
 */
export const CHANNEL = {
  /** Page to extension: events, one a line, each as its context kind, a tab and its JSON. */
  events: 'rich-output:events',
  /** Page to extension: a gateway socket has opened. */
  wake: 'rich-output:wake',
  /** Page to extension: an embed has begun to load, and needs the script that reports its look. */
  look: 'rich-output:look',
  /** In an embed: that script is there. It is also the type of the script's messages. */
  looking: 'rich-output:looking',
  /** Extension to page: a question from the panel, as JSON. */
  ask: 'rich-output:ask',
  /** Extension or Playwright to page: the addresses of an iframe's load, one a line. */
  hide: 'rich-output:hide',
  /** The page's answer, at once: the same addresses without its credentials. */
  hidden: 'rich-output:hidden',
  /** Extension to page: the site is no longer enabled. */
  stop: 'rich-output:stop',
  /** Playwright to page: read each frame at once from now on, since nothing that is reported on `pagehide` arrives. */
  hurry: 'rich-output:hurry',
  /** Within the page: a tap asks whether there is one already, as when Playwright watches a page that has the extension. */
  present: 'rich-output:present',
  /** Within the page: the recorder takes over from the tap. */
  join: 'rich-output:join',
} as const;

type Name = (typeof CHANNEL)[keyof typeof CHANNEL];

export function emit(name: Name, detail?: unknown): void {
  document.dispatchEvent(new CustomEvent(name, { detail }));
}

export function listen(name: Name, handle: (detail: unknown) => void): void {
  document.addEventListener(name, (event) => quietly(() => handle((event as CustomEvent<unknown>).detail)));
}

/** A fault of ours must never surface in the page. */
export function quietly(work: () => void): void {
  try {
    work();
  } catch {
    // Nowhere to report it without the page noticing.
  }
}

export const isControlUi = (): boolean => document.querySelector(APP_ELEMENT) !== null;

/** Whether no other tap is in this document. From now on there is one. */
export function isFirst(name: Name = CHANNEL.present): boolean {
  const isAlone = document.dispatchEvent(new Event(name, { cancelable: true }));
  document.addEventListener(name, (event) => event.preventDefault());
  return isAlone;
}
