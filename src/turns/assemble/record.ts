import type { Logged, ViewEvent } from '../../events/event.ts';
import type { Reading } from '../../events/reading.ts';
import type { Fields } from '../../general/fields.ts';
import { blocksOf, isToolBlock, textsOf } from '../../openclaw/blocks.ts';
import type { StoredMessage } from '../../openclaw/gateway-frames.ts';
import type { Settings, TurnState } from '../checks/model.ts';
import { Stream } from './stream.ts';

/** One sighting of a reply's text. */
export interface Copy {
  text: string;
  /** Set when the text came in several blocks. */
  texts?: string[];
  /** Attachment, error and canvas blocks. */
  blocks: Fields[];
  event: number;
  time: number;
  truncated?: boolean;
  delivery?: StoredMessage['openclawDelivery'];
  reading?: Reading;
}

/** One row of the transcript, and each form in which it has been seen. */
export interface Row {
  id?: string;
  /** Who wrote it: the model as its answer or before a tool call, or the gateway. */
  author: 'model' | 'commentary' | 'mirror' | 'media' | 'notice';
  pushed?: Copy;
  /** The newest form in history. */
  history?: Copy;
  /** From `chat.message.get`, which does not cut. */
  full?: Copy;
  /** From `sessions.get`, which gives what is on disk. */
  asked?: Copy;
}

export interface ToolUse {
  name: string;
  args?: unknown;
  result?: string;
  failed?: boolean;
  event: number;
}

/** Everything seen of one turn, before any judgement. */
export class TurnRecord {
  readonly id: string;
  readonly sessionKey: string;
  readonly time: number;
  settings: Settings;
  runId?: string;
  prompt?: string;
  promptId?: string;
  /** The key of the first event that may say how this turn loaded in the present page. */
  evidenceFrom: number;
  socket?: string;
  state: TurnState = 'done';
  /** It was seen while it ran, and not only in history. */
  live = false;
  endedAt?: number;
  ending?: { event: number; error?: string; detail?: string };
  readonly stream = new Stream();
  endOfRun?: Copy;
  final?: Copy;
  readonly rows = new Map<string, Row>();
  readonly tools = new Map<string, ToolUse>();
  /** The references that the gateway's own parser found. */
  announced: string[] = [];
  view?: Logged<ViewEvent>;
  /** A history response that should have held the reply and did not. */
  omittedBy?: { event: number; time: number };
  gap?: { event: number; what: string };
  readonly events: number[] = [];

  constructor(id: string, sessionKey: string, time: number, firstEvent: number, settings: Settings) {
    this.id = id;
    this.sessionKey = sessionKey;
    this.time = time;
    this.evidenceFrom = firstEvent;
    this.settings = settings;
  }

  finish(state: TurnState, time: number): void {
    // A run can end twice; an abort or an error is not undone by what follows it.
    if (this.state === 'running' || this.state === 'done') this.state = state;
    this.endedAt ??= time;
  }
}

export const latest = (row: Row): Copy | undefined => row.history ?? row.pushed ?? row.full ?? row.asked;

export function copyOf(message: StoredMessage, { key, time, reading }: { key: number; time: number; reading?: Reading }): Copy {
  const texts = textsOf(message);
  return {
    text: texts.join('\n'),
    texts: texts.length > 1 ? texts : undefined,
    blocks: blocksOf(message).filter(
      (block) => !isToolBlock(block) && typeof block.type === 'string' && !/text$|thinking$/.test(block.type),
    ),
    event: key,
    time,
    truncated: message.__openclaw?.truncated,
    delivery: message.openclawDelivery,
    reading,
  };
}
