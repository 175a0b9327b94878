import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { bugReport } from '../archive/bug-report.ts';
import { captureText, exportCapture } from '../archive/export-capture.ts';
import { counted } from '../problems/problem.ts';
import type { Turn } from '../turns/model.ts';
import { copyText } from './parts/buttons.tsx';
import { Checkbox } from './parts/fields.tsx';
import { useStore } from './use-store.ts';

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Makes what may leave the panel, for the dialog and for the one-click bug report. */
export function useSharing() {
  const { log, host, tell } = useStore();
  const capture = (turns: Turn[], prose: boolean) => exportCapture(log.value.events, log.value.derived, turns, { prose });
  return {
    save(turns: Turn[], prose: boolean): void {
      const made = capture(turns, prose);
      download(`rich-output-${made.createdAt.slice(0, 19).replaceAll(':', '-')}.json`, captureText(made));
    },
    copyReport(turn: Turn, prose: boolean): void {
      const copied = copyText(bugReport(capture([turn], prose), { inspector: host.version, browser: navigator.userAgent }));
      if (!copied) tell('The browser refused to copy.', true);
      else
        tell(
          `Bug report copied, without secrets. ${prose ? 'It includes chat text; Export can leave the prose out.' : 'The prose is left out.'}`,
        );
    },
  };
}

export function ShareDialog({ onClose }: { onClose(): void }) {
  const { log, selected } = useStore();
  const { save, copyReport } = useSharing();
  const dialog = useRef<HTMLDialogElement>(null);
  const withoutProse = useSignal(false);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const turns = log.value.turns.value;
  const turn = selected.value;
  const action = (label: string, run?: () => void, name?: string) => (
    <button
      type="button"
      class={name}
      onClick={() => {
        dialog.current?.close();
        run?.();
      }}
    >
      {label}
    </button>
  );
  return (
    <dialog ref={dialog} aria-labelledby="share-title" onClose={onClose}>
      <h2 id="share-title">Export</h2>
      <p>
        Chat text, file paths and canvas documents are included. Tokens, capabilities, tickets, URL credentials and signed query
        values are removed.
      </p>
      <Checkbox
        label="Leave the prose out, and keep only directives"
        checked={withoutProse.value}
        onChange={(checked) => (withoutProse.value = checked)}
      />
      <div class="actions">
        {action('Cancel')}
        {turn && action('Copy bug report', () => copyReport(turn, !withoutProse.value))}
        {turn && action('Save this turn', () => save([turn], !withoutProse.value))}
        {action(`Save the log (${counted(turns.length, 'turn')})`, () => save(turns, !withoutProse.value), 'primary')}
      </div>
    </dialog>
  );
}
