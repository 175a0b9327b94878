import type { ReadonlySignal } from '@preact/signals';
import { bugReport } from '../files/write/bug-report.ts';
import { exportCapture } from '../files/write/export-capture.ts';
import { scrubberOf } from '../files/write/log-scrubber.ts';
import { specOf } from '../files/write/spec.ts';
import type { Turn } from '../turns/turn.ts';
import type { EventLog } from './event-log.ts';

/** Makes all that leaves the panel. */
export function createSharing(log: ReadonlySignal<EventLog>, inspector: string) {
  const capture = (turns: Turn[], prose: boolean) => exportCapture(log.value.events, log.value.derived, turns, { prose });
  return {
    capture,
    report: (turn: Turn, prose: boolean) => bugReport(capture([turn], prose), { inspector, browser: navigator.userAgent }),
    spec: (turn: Turn) => specOf(capture([turn], true)),
    /** A copied piece can be too short to show that it is a secret, so the whole log has a say. */
    clipboard(text: string): string {
      const scrubber = scrubberOf(log.value.events, log.value.derived);
      scrubber.learnTexts([text]);
      return scrubber.scrub(text);
    },
  };
}
