import type { Store } from '../../store/create-store.ts';
import { ALL_SESSIONS } from '../../store/selection.ts';
import { Text } from '../parts/text.tsx';
import { useStore } from '../parts/use-store.ts';
import { linkTrouble, type Reason } from './link-trouble.ts';

function reasonOf(store: Store): Reason {
  const { log, file, link, connected, refusal, recording, query, problemsOnly, pickedSession, session } = store;
  const turns = log.value.turns.value;
  const showAll = () => {
    query.value = '';
    problemsOnly.value = false;
    pickedSession.value = ALL_SESSIONS;
  };
  const filtered = turns.some(({ sessionKey }) => session.value === ALL_SESSIONS || sessionKey === session.value);
  if (filtered) return { title: 'No turn matches', text: 'The filter hides every turn.', action: ['Show all turns', showAll] };
  if (file.current.value) return { title: 'No replies in this file', text: 'The Frames tab lists the file’s other events.' };
  if (link.value.name === 'starting') return { title: 'Looking for the page…', text: '' };
  if (link.value.name === 'loading') return { title: 'The page is loading…', text: '' };
  const trouble = linkTrouble(store);
  if (trouble) return trouble;
  if (!connected.value)
    return {
      title: 'Not connected',
      text: refusal.value
        ? `The gateway refused the page: ${refusal.value}`
        : 'The Control UI has no connection to its gateway. Sign in, or check that the gateway is running.',
    };
  if (!recording.value)
    return { title: 'Recording is paused', text: 'Replies are not captured.', action: ['Resume', store.toggleRecording] };
  return {
    title: 'No replies yet',
    text: 'Send a message in the chat.',
    action: turns.length ? ['Show other sessions', showAll] : undefined,
  };
}

export function EmptyState() {
  const { title, text, action } = reasonOf(useStore());
  return (
    <div class="empty-state">
      <h2>{title}</h2>
      <p>
        <Text value={text} />
      </p>
      {action && (
        <button type="button" class="primary" onClick={action[1]}>
          {action[0]}
        </button>
      )}
    </div>
  );
}
