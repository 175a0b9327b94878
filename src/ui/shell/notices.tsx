import { X } from 'lucide-preact';
import { useEffect, useRef } from 'preact/hooks';
import { counted } from '../../problems/problem.ts';
import { IconButton } from '../parts/buttons.tsx';
import { Text } from '../parts/text.tsx';
import { useStore } from '../parts/use-store.ts';
import { linkTrouble } from './link-trouble.ts';
import { ListCoverage } from './list-coverage.tsx';

const SHOWN_FOR = 5000;
const ACTION_FOR = 30_000;
const LOSSES = { evicted: 'evicted from a full buffer', paused: 'skipped while paused', invalid: 'dropped as invalid' };

/** Clear takes the list away and Undo its own button, and either may have had the focus. */
function useKeptFocus(canUndo: boolean): void {
  const couldUndo = useRef(canUndo);
  useEffect(() => {
    const isLost = canUndo !== couldUndo.current && document.hasFocus() && document.activeElement === document.body;
    couldUndo.current = canUndo;
    if (isLost)
      ['#notice-action', '.turns .list', '#filter']
        .map((selector) => document.querySelector<HTMLElement>(selector))
        .find(Boolean)
        ?.focus();
  }, [canUndo]);
}

/** Whatever limits what the panel can show is said here, never left to be guessed. */
export function Notices() {
  const store = useStore();
  const { notice, file, log, selected } = store;

  const current = notice.value;
  const dismiss = () => (notice.value = undefined);
  useEffect(() => {
    const timer = current && setTimeout(dismiss, current.action ? ACTION_FOR : SHOWN_FOR);
    return () => clearTimeout(timer);
  }, [current]);

  useKeptFocus(current?.action?.[0] === 'Undo');
  const lost = Object.entries(log.value.lost.value).flatMap(([cause, count]) =>
    count ? `${counted(count, 'event')} ${LOSSES[cause as keyof typeof LOSSES]}.` : [],
  );
  const standing = store.notes.value;
  const trouble =
    !file.current.value && (selected.value || store.link.value.name === 'extension-reloaded') ? linkTrouble(store) : undefined;
  const loading = file.loading.value;
  return (
    <div class="notices" aria-live="polite">
      {loading && (
        <p class="notice">
          Opening <Text value={loading.name} /> <progress aria-label="Opening the file" value={loading.progress} />
        </p>
      )}
      {trouble && (
        <p class="notice">
          {trouble.title}. {trouble.text}
          {trouble.action && (
            <button type="button" class="link" onClick={trouble.action[1]}>
              {trouble.action[0]}
            </button>
          )}
        </p>
      )}
      {standing && (
        <p class="notice">
          <Text value={standing} />
        </p>
      )}
      <ListCoverage />
      {lost.length > 0 && (
        <p class="notice">
          <span class="grow">{lost.join(' ')}</span>
          <IconButton icon={X} label="Dismiss" onClick={() => log.value.dismissLosses()} />
        </p>
      )}
      {file.refusal.value && (
        <p class="notice alert" role="alert">
          <span class="grow">
            <Text value={file.refusal.value} />
          </span>
          <IconButton icon={X} label="Dismiss" onClick={() => (file.refusal.value = undefined)} />
        </p>
      )}
      {current && (
        <p class="notice">
          <span class="grow">
            <Text value={current.text} />
          </span>
          {current.action && (
            <button id="notice-action" type="button" class="link" onClick={store.actOnNotice}>
              {current.action[0]}
            </button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={dismiss} />
        </p>
      )}
    </div>
  );
}
