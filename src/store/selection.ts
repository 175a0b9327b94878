import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { isLoud } from '../problems/problem.ts';
import type { EventLog } from './event-log.ts';
import { parseFilter } from './filter.ts';

export const ALL_SESSIONS = '';

/** Which turns are listed, and which one is shown. */
export function createSelection(log: ReadonlySignal<EventLog>, sessionOnScreen: ReadonlySignal<string | undefined>) {
  const query = signal('');
  const problemsOnly = signal(false);
  const pickedSession = signal<string | undefined>(undefined);
  const pickedTurn = signal<string | undefined>(undefined);

  const filter = computed(() => parseFilter(query.value));
  const session = computed(() => pickedSession.value ?? sessionOnScreen.value ?? ALL_SESSIONS);
  const listed = computed(() => {
    const [key, loudOnly, { matches }] = [session.value, problemsOnly.value, filter.value];
    return log.value.turns.value.filter(
      (turn) => (key === ALL_SESSIONS || turn.sessionKey === key) && (!loudOnly || turn.findings.some(isLoud)) && matches(turn),
    );
  });
  return {
    query,
    problemsOnly,
    pickedSession,
    pickedTurn,
    filter,
    session,
    listed,
    sessions: computed(() =>
      [...new Set([session.value, ...log.value.turns.value.map(({ sessionKey }) => sessionKey)])].filter(Boolean).sort(),
    ),
    /** The newest turn, until the user picks one. */
    selected: computed(
      () => (pickedTurn.value && listed.value.findLast(({ id }) => id === pickedTurn.value)) || listed.value.at(-1),
    ),
    reset(): void {
      pickedSession.value = pickedTurn.value = undefined;
    },
  };
}
