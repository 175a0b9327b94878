import type { ReadonlySignal } from '@preact/signals';
import { contextOf } from '../events/context.ts';
import { bugReport } from '../files/write/bug-report.ts';
import { exportCapture } from '../files/write/export-capture.ts';
import { textWithoutSecrets } from '../redact/without-secrets.ts';
import type { Turn } from '../turns/checks/turn.ts';
import type { EventLog } from './event-log.ts';

/** Makes all that leaves the panel. */
export function createSharing(log: ReadonlySignal<EventLog>, selected: ReadonlySignal<Turn | undefined>, inspector: string) {
  const capture = (turns: Turn[], prose: boolean) => exportCapture(log.value.events, log.value.derived, turns, { prose });
  return {
    capture,
    report: (turn: Turn, prose: boolean) => bugReport(capture([turn], prose), { inspector, browser: navigator.userAgent }),
    /** A copied piece can be too short to show that it is a secret, so the turn that it is from has a say. */
    clipboard(text: string): string {
      const turn = selected.value;
      return textWithoutSecrets(text, [...contextOf(log.value.events), ...(turn ? log.value.eventsOf(turn) : [])]);
    },
  };
}
