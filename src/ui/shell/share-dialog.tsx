import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { counted } from '../../problems/problem.ts';
import { Checkbox } from '../parts/fields.tsx';
import { useStore } from '../parts/use-store.ts';
import { useSharing } from './use-sharing.ts';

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
