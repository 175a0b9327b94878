import { ALL_SESSIONS } from '../../store/selection.ts';
import { Text } from '../parts/text.tsx';
import { useStore } from '../parts/use-store.ts';

/** “All sessions” and the filter look only at what is in the log, which a search for a lost reply must not hide. */
export function ListCoverage() {
  const { allHistory, canAsk, pickedSession, query, problemsOnly } = useStore();
  const { name, notes } = allHistory.state.value;
  const isSearching = pickedSession.value === ALL_SESSIONS || query.value !== '' || problemsOnly.value;
  if (!canAsk.value || !isSearching || (name === 'loaded' && !notes.length)) return null;
  const load = () => {
    pickedSession.value = ALL_SESSIONS;
    void allHistory.load();
  };
  return (
    <p class="notice">
      <Text
        value={[
          ...notes,
          {
            partial: 'This list covers only the messages that the page has loaded.',
            loading: 'Loading all sessions…',
            loaded: '',
          }[name],
        ].join(' ')}
      />
      {name === 'partial' && (
        <button type="button" class="link" onClick={load}>
          Load all sessions
        </button>
      )}
    </p>
  );
}
