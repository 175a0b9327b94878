import type { Ask } from '../events/ask.ts';
import type { Normalized } from '../normalizer/types.ts';
import type { Quoted } from './assemble/gateway-log.ts';
import type { Settings } from './assemble/record.ts';
import type { RunState } from './assemble/run.ts';
import type { ToolCall } from './calls/remarks.ts';
import type { Verdict } from './outputs/text/copies.ts';
import type { ChannelFate, Prediction } from './readers/channel/summary.ts';
import type { Judged, Unknown } from './receipts/output.ts';
import type { Inquiry } from './receipts/trail.ts';
import type { Status } from './status.ts';
import type { Views } from './views.ts';

export type RawSource =
  'stream' | 'end of run' | 'final' | 'stored' | 'history' | 'asked' | 'transcript' | 'raw stream' | 'typed' | 'none';

/** What the four panes show. */
export interface Inspection extends Views {
  outputs: Judged[];
  raw: { text: string; source: RawSource; note: string };
  visibleText: string;
  rules: Normalized['rules'];
  settings: Settings;
  tools: ToolCall[];
  prediction?: Prediction;
  channel?: ChannelFate;
}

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
  verdict: Verdict;
  /** Every reason why an output, or the turn as a whole, has no receipt. */
  unknowns: Unknown[];
  /** Nothing more is awaited. */
  settled: boolean;
  /** At this time its findings may change although nothing has happened. */
  waitsUntil?: number;
  /** What to ask the gateway now, and what once it has settled. */
  inquiries: Inquiry[];
  questions: Ask[];
  /** Keys of the requests, loads and documents that its receipts rest on, and the lines of the gateway's log. */
  evidenceEvents: number[];
  logLines: Quoted[];
}
