import type { ConsoleEntry, WidgetSize } from '../../../events/widget.ts';
import type { EmbedDirective, Preview } from '../../../normalizer/types.ts';
import type { EmbedTarget } from '../../../openclaw/embed-target.ts';
import { embedNameOf, targetOf } from '../../../openclaw/embed-target.ts';
import type { HostedHtml } from '../../../openclaw/facts.ts';
import type { Output } from '../../receipts/output.ts';
import type { Written } from '../../receipts/written.ts';

export interface EmbedOutput extends Output {
  origin: Written['origin'];
  preview?: Preview;
  /** Absent when the parser made nothing of it. */
  target?: EmbedTarget;
}

export interface WidgetConsole {
  entries: ConsoleEntry[];
  /** How many more there were than are kept. */
  dropped: number;
  size?: WidgetSize;
}

/** A call that an MCP App made of its own server's tools. */
export interface AppCall {
  name: string;
  args?: unknown;
  result?: unknown;
  /** The gateway's words, if it gave no result. */
  error?: string;
  /** Absent until it is answered. */
  failed?: boolean;
  time: number;
  /** In milliseconds. */
  took?: number;
}

/** A request with its answer, or a notification. */
export interface AppMessage {
  from: 'app' | 'host';
  method: string;
  params?: unknown;
  /** Absent for a notification. */
  outcome?: 'answered' | 'refused' | 'unanswered';
  result?: unknown;
  error?: string;
  time: number;
  /** In milliseconds. */
  took?: number;
  /** How many messages before it were not kept. */
  skipped?: number;
}

export interface EmbedDetails {
  /** What its document did in the page, if that was seen. */
  console?: WidgetConsole;
  /** What the reader can see of it. `partial`: only the first part of a very large document was looked at. */
  look?: { text: string; width: number; height: number; partial?: boolean };
  /** For an MCP App: its newest requests and notifications, in both directions. */
  traffic?: AppMessage[];
  /** For an MCP App: the messages of its last handshake, and its newest calls. */
  handshake?: { message: string; time: number }[];
  calls?: AppCall[];
  /** A request for its file could tell why the gateway refused it. */
  checkable?: boolean;
  /** The HTML that the page was given for it, and the event that brought it. */
  html?: HostedHtml & { event: number };
}

export function embedOutputOf(
  { directive: { preview, accepted }, ...written }: Written<EmbedDirective>,
  release: string,
): EmbedOutput {
  const target = accepted && preview ? targetOf(preview, release) : undefined;
  return { ...written, name: embedNameOf(preview) ?? 'embed', preview, target, failsAt: 'loaded' };
}
