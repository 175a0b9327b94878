import type { ConsoleEntry, WidgetSize } from '../../events/widget.ts';
import type { Normalized, Preview, TagDirective } from '../../normalizer/types.ts';
import type { EmbedTarget } from '../../openclaw/embed-target.ts';
import type { HostedHtml } from '../../openclaw/facts.ts';
import type { ToolUse } from '../../openclaw/messages.ts';
import type { Severity } from '../../problems/catalogue.ts';
import type { Span } from '../../problems/problem.ts';
import type { Settings, TurnState } from '../assemble/record.ts';
import type { Finding } from './finding.ts';
import type { Step } from './trail.ts';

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

export interface Embed extends Item {
  preview?: Preview;
  /** Absent when the parser made nothing of it. */
  target?: EmbedTarget;
  outcome: 'shown' | 'failed' | 'unknown';
  /** What its document did in the page, if that was seen. */
  console?: WidgetConsole;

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

/** A call that carries output, or tries to. */
export interface ToolCall extends ToolUse {
  /** Absent until it has a result. */
  failed?: boolean;
}

export interface Results {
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

export interface Turn extends Inspection {
  id: string;
  sessionKey: string;
  runId?: string;
  time: number;
  prompt: string;
  state: TurnState;
  /** It is `running`, and its end is not likely to have been missed. */
  goesOn: boolean;
  /** The worst that can be said of it. `ok` is a claim, so an unknown outcome or a failed check prevents it. */
  status: 'error' | 'warning' | 'waiting' | 'unknown' | 'ok';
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
