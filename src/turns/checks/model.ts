import type { Config } from '../../events/event.ts';
import type { Normalized, Preview, TagDirective } from '../../normalizer/types.ts';
import type { ProblemCode, Severity } from '../../problems/catalogue.ts';
import { type Problem, problem, type Span } from '../../problems/problem.ts';

export interface Finding extends Problem {
  /** Observed: the gateway or the browser said so. Inferred: it follows from the rules. */
  evidence: 'observed' | 'inferred';
  /** Keys of the events that show it. */
  events: number[];
}

export const observed = (code: ProblemCode, what: string, effect: string, events: number[], severity?: Severity): Finding => ({
  ...problem(code, what, effect, severity),
  evidence: 'observed',
  events,
});

export const inferred = (...parts: Parameters<typeof observed>): Finding => ({ ...observed(...parts), evidence: 'inferred' });

export interface Step {
  name: 'written' | 'parsed' | 'gateway' | 'loaded' | 'shown';
  status: 'ok' | 'failed' | 'waiting' | 'unknown';
  note: string;
}

export const step = (name: Step['name'], status: Step['status'], note: string): Step => ({ name, status, note });

/** A trail stops at the first step that failed or is still awaited. */
export function trailOf(steps: Step[]): Step[] {
  const stop = steps.findIndex(({ status }) => status === 'failed' || status === 'waiting');
  return stop < 0 ? steps : steps.slice(0, stop + 1);
}

interface Item {
  span?: Span;
  findings: Finding[];
  trail: Step[];
}

export interface Attachment extends Item {
  source: string;
  outcome: 'delivered' | 'rejected' | 'unknown';
  /** A ticketed URL from which the panel can show or play it. */
  media?: { kind: 'image' | 'audio'; url: string };
}

export interface Embed extends Item {
  preview?: Preview;
  /** Whether the parser made a preview of it. */
  accepted: boolean;
  outcome: 'shown' | 'failed' | 'unknown';
}

export interface Tag extends Pick<TagDirective, 'name' | 'id' | 'accepted' | 'span'> {
  findings: Finding[];
  /** The gateway removed it from the text; it survives only in `openclawDelivery`. */
  metadataOnly?: boolean;
}

export interface Settings {
  version?: string;
  config?: Config;
}

export type RawSource = 'stream' | 'end of run' | 'final' | 'stored' | 'history' | 'asked' | 'typed' | 'none';

/** What the four panes show. */
export interface Inspection {
  raw: { text: string; source: RawSource; note: string };
  visibleText: string;
  rules: Normalized['rules'];
  settings: Settings;
  attachments: Attachment[];
  embeds: Embed[];
  tags: Tag[];
  /** Findings about the turn as a whole. */
  general: Finding[];
  /** Every finding, once. */
  findings: Finding[];
}

export type TurnState = 'running' | 'done' | 'aborted' | 'failed';

export interface Turn extends Inspection {
  id: string;
  sessionKey: string;
  runId?: string;
  time: number;
  prompt: string;
  state: TurnState;
  /** An outcome is still awaited; at this time the wait ends. */
  waitsUntil?: number;
  /** Keys of the requests, loads and documents that its findings rest on. */
  evidence: number[];
}
