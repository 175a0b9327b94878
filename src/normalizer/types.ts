import type { SendKind } from '../openclaw/telegram.ts';
import type { Problem, Span } from '../problems/problem.ts';

/** A reply as the gateway hands it to a channel. */
export interface Payload {
  text?: string;
  /** The message tool's spelling of `text`. */
  message?: string;
  mediaUrl?: string;
  mediaUrls?: string[];
  replyToId?: string;
  replyToCurrent?: boolean;
  audioAsVoice?: boolean;
  isReasoning?: boolean;
}

/** A message as the Control UI receives it. */
export interface Message {
  role: string;
  content?: unknown;
  [field: string]: unknown;
}

/** A tool's call or result, the message tool's arguments, or a canvas result. */
export type ToolJson = Record<string, unknown>;

export type Input = string | Payload | Message | ToolJson;
export type Surface = 'control-ui' | 'channel';

export interface Options {
  /** Any OpenClaw version. Default: 2026.9.6, the newest that was tested. */
  release?: string;
  /** Default `control-ui`. A payload is always `channel`, and a message always `control-ui`. */
  surface?: Surface;
  /** The channel that the reply goes to, which implies the surface and that channel's own options. */
  channel?: string;
  markdownImages?: boolean;
  currentMessageId?: string;
  /** References already sent in streamed blocks. */
  sentMedia?: string[];
  allowExternalEmbedUrls?: boolean;
}

export interface Preview {
  kind: 'canvas';
  surface: 'assistant_message';
  render: 'url';
  url?: string;
  viewId?: string;
  title?: string;
  preferredHeight?: number;
  className?: string;
  style?: string;
  sandbox?: 'strict' | 'scripts';
  boardWidgetName?: string;
  mcpApp?: Record<string, string>;
}

interface Written {
  /** Whether OpenClaw's parser acts on it. */
  accepted: boolean;
  /** Absent for structured fields and blocks. */
  span?: Span;
}

export interface MediaDirective extends Written {
  kind: 'media';
  form: 'line' | 'image' | 'field' | 'block';
  source: string;
}

/** `tts` stands for every speech tag. */
export const TAG_NAMES = ['audio_as_voice', 'reply_to_current', 'reply_to', 'tts', 'react', 'react_to_current'] as const;

export interface TagDirective extends Written {
  kind: 'tag';
  name: (typeof TAG_NAMES)[number];
  id?: string;
}

export interface EmbedDirective extends Written {
  kind: 'embed';
  preview?: Preview;
}

export type Directive = MediaDirective | TagDirective | EmbedDirective;

/** One message that the reader of a channel gets. */
export interface Send {
  kind: SendKind;
  /** As the reader sees it, without Markdown. Beside a file it is the caption. */
  text?: string;
  /** The last part of each path. */
  files: string[];
  /** The labels of the buttons under it. */
  buttons?: string[];
  /** The id of the message that it replies to, or `current` if that is not known. */
  replyTo?: string;
}

export interface Normalized {
  /** What stays visible. */
  text: string;
  /** What OpenClaw's parser hands on, in order. */
  attachments: { source: string }[];
  /** Releases before 2026.9.2 also keep a `canvas` block that has no preview at all; its `preview` is then missing. */
  canvases: { type: 'canvas'; preview?: Preview }[];
  replyToId: string | null;
  replyToCurrent: boolean;
  audioAsVoice: boolean;
  silent: boolean;
  directives: Directive[];
  problems: Problem[];
  /** Predicted, for a channel whose own rules are known. */
  sends?: Send[];
  /** The release whose rules were applied. */
  rules: string;
}
