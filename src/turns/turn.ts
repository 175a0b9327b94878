import type { Ask } from '../events/ask.ts';
import type { ConsoleEntry, WidgetSize } from '../events/widget.ts';
import type { Normalized, Preview, Send, TagDirective } from '../normalizer/types.ts';
import type { EmbedTarget } from '../openclaw/embed-target.ts';
import type { HostedHtml } from '../openclaw/facts.ts';
import type { ToolUse } from '../openclaw/messages.ts';
import type { Severity } from '../problems/catalogue.ts';
import type { Span } from '../problems/problem.ts';
import type { Quoted } from './assemble/gateway-log.ts';
import type { Settings } from './assemble/record.ts';
import type { RunState } from './assemble/run.ts';
import type { Finding } from './receipts/finding.ts';
import type { Step } from './receipts/trail.ts';

interface Item {
  span?: Span;
  findings: Finding[];
  trail: Step[];
}

export interface Attachment extends Item {
  source: string;
  /** Other ways in which the turn names the same file. */
  spellings?: string[];
  outcome: 'delivered' | 'rejected' | 'unknown';
  /** A ticketed URL from which the panel can show or play it. */
  media?: { kind: 'image' | 'audio'; url: string };
  /** The gateway's check of the file could add to what is known. */
  checkable?: boolean;
  /** What the gateway said when the panel asked it. */
  checked?: string;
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

export interface Embed extends Item {
  preview?: Preview;
  /** Absent when the parser made nothing of it. */
  target?: EmbedTarget;
  outcome: 'shown' | 'failed' | 'unknown';
  /** What its document did in the page, if that was seen. */
  console?: WidgetConsole;
  /** For an MCP App: the messages of its last handshake, and its newest calls. */
  handshake?: { message: string; time: number }[];
  calls?: AppCall[];
  /** A request for its file could tell why the gateway refused it. */
  checkable?: boolean;
  /** The HTML that the page was given for it, and the event that brought it. */
  html?: HostedHtml & { event: number };
}

export interface Tag extends Pick<TagDirective, 'name' | 'id' | 'accepted' | 'span'> {
  findings: Finding[];
  /** The gateway removed it from the text; it survives only in `openclawDelivery`. */
  metadataOnly?: boolean;
}

/** A directive inside code, which is not meant to act. */
export interface Example extends Omit<Item, 'trail'> {
  label: string;
}

/** Whether the gateway or the page lost, doubled or cut the text. */
export interface Verdict {
  status: Severity | 'ok' | 'waiting' | 'unknown';
  text: string;
}

export interface ToolCall extends ToolUse {
  /** Absent until it has a result. */
  failed?: boolean;
  /** It carries output, or may have been meant to. Any other is the agent's own work, such as reading a file. */
  bearsOnOutput: boolean;
  /** What to check, if it was meant to show something. */
  note?: string;
  /** What the gateway could be asked, in order to tell whether it was. */
  questions?: Ask[];
}

/** What became of a reply that went to a channel. */
export interface ChannelFate {
  name: string;
  outcome: 'sent' | 'refused' | 'unknown';
  /** The `sent` step of the reply as a whole. */
  step: Step;
  /** What the gateway could be asked, in order to tell, and from when. */
  questions: Ask[];
  readAt?: number;
  /** The lines of the log that it rests on, and the events that brought them. */
  logLines: Quoted[];
  events: number[];
}

/** The messages that a channel's reader should get. */
export interface Prediction {
  channel: string;
  sends: Send[];
}

export interface Results {
  channel?: ChannelFate;
  prediction?: Prediction;
  tools: ToolCall[];
  verdict?: Verdict;
  attachments: Attachment[];
  embeds: Embed[];
  tags: Tag[];
  examples: Example[];
  /** Findings about the turn as a whole. */
  general: Finding[];
}

export type RawSource =
  'stream' | 'end of run' | 'final' | 'stored' | 'history' | 'asked' | 'transcript' | 'raw stream' | 'typed' | 'none';

/** What the four panes show. */
export interface Inspection extends Results {
  raw: { text: string; source: RawSource; note: string };
  visibleText: string;
  rules: Normalized['rules'];
  settings: Settings;
  /** Every finding, once. */
  findings: Finding[];
}

export type Status = 'ok' | 'warning' | 'error' | 'unknown' | 'waiting';

export interface Turn extends Inspection {
  id: string;
  sessionKey: string;
  runId?: string;
  time: number;
  prompt: string;
  state: RunState;
  /** It is `running`, and its end is not likely to have been missed. */
  goesOn: boolean;
  status: Status;
  /** What keeps it from a tick, besides its findings and its unknown outcomes, in a sentence each. */
  doubts: string[];
  /** Nothing more is awaited. */
  settled: boolean;
  /** At this time its findings may change although nothing has happened. */
  waitsUntil?: number;
  /** Keys of the requests, loads and documents that its findings rest on. */
  evidenceEvents: number[];
}

export const allFindings = ({ general, attachments, embeds, tags, examples }: Results): Finding[] => [
  ...general,
  ...[...attachments, ...embeds, ...tags, ...examples].flatMap(({ findings }) => findings),
];

/** A tag that the parser accepts can still come to nothing. */
export const isApplied = ({ accepted, findings }: Tag): boolean =>
  accepted && !findings.some(({ code }) => /^tag\/(?:voice-|speech-dropped|overridden)/.test(code));
