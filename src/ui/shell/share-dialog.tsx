import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { counted } from '../../problems/problem.ts';
import { Checkbox } from '../parts/fields.tsx';
import { useStore } from '../parts/use-store.ts';
import { SharePreview } from './share-preview.tsx';
import { useSharing } from './use-sharing.ts';

const ALWAYS_SHARED =
  'An export holds each directive and finding, the paths and URLs that replies name, ids, session and tool names, and times.';
const PROSE =
  'Unticking this also shares chat text, documents and tool data, in which secrets are crossed out only as a best effort.';

export function ShareDialog({ onClose }: { onClose(): void }) {
  const { log, selected, listed, sessions } = useStore();
  const { save, copyReport } = useSharing();
  const dialog = useRef<HTMLDialogElement>(null);
  const withoutProse = useSignal(true);
  const reading = useSignal(false);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const turns = log.value.turns.value;
  const turn = selected.value;
  const listedSessions = new Set(listed.value.map(({ sessionKey }) => sessionKey));
  const unlisted = [...new Set(turns.map(({ sessionKey }) => sessionKey))].filter((key) => !listedSessions.has(key));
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
      <p>{ALWAYS_SHARED}</p>
      {unlisted.length > 0 && (
        <p class="unlisted">
          <b>Save the log</b> also saves {counted(unlisted.length, 'session')} that the list is not showing:{' '}
          {unlisted.map((key) => sessions.value.get(key)).join(', ')}.
        </p>
      )}
      <Checkbox
        label="Leave the prose out, and keep only directives"
        checked={withoutProse.value}
        onChange={(checked) => (withoutProse.value = checked)}
      />
      <p class="faint">{PROSE}</p>
      <details onToggle={({ currentTarget }) => (reading.value = currentTarget.open)}>
        <summary>Read what will be shared</summary>
        {reading.value && <SharePreview turn={turn} turns={turns} prose={!withoutProse.value} />}
      </details>
      <div class="actions">
        {action('Cancel')}
        {turn && action('Copy bug report', () => copyReport(turn, !withoutProse.value))}
        {turn && action('Save this turn', () => save([turn], !withoutProse.value))}
        {action(`Save the log (${counted(turns.length, 'turn')})`, () => save(turns, !withoutProse.value), 'primary')}
      </div>
    </dialog>
  );
}
