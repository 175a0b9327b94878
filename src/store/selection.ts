import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { isWarningOrError } from '../problems/problem.ts';
import { maskOnScreen } from '../redact/mask.ts';
import type { EventLog } from './event-log.ts';
import { createFilter } from './filter/create-filter.ts';

export const ALL_SESSIONS = '';

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
const LONGEST_NAME = 32;

/** A key that a person chose is a name. One that the gateway made is not, so the first prompt serves. */
function nameOfSession(key: string, prompt: string): string {
  const id = UUID.exec(key)?.[0];
  if (!id) return key.replace(/^agent:main:/, '');
  const words = prompt.slice(0, 200).replace(/\s+/g, ' ').trim();
  const opening = words.length > LONGEST_NAME ? `${words.slice(0, LONGEST_NAME)}…` : words;
  return `${opening ? `“${maskOnScreen(opening)}”` : 'New session'} (${id.slice(0, 8)})`;
}

/** Which turns are listed, and which one is shown. */
export function createSelection(log: ReadonlySignal<EventLog>, sessionOnScreen: ReadonlySignal<string | undefined>) {
  const { query, filter, filterError } = createFilter(computed(() => log.value.turns.value));
  const problemsOnly = signal(false);
  const pickedSession = signal<string | undefined>(undefined);
  const pickedTurn = signal<string | undefined>(undefined);

  const session = computed(() => pickedSession.value ?? sessionOnScreen.value ?? ALL_SESSIONS);
  const listed = computed(() => {
    const [key, onlyProblems, { matches }] = [session.value, problemsOnly.value, filter.value];
    return log.value.turns.value.filter(
      (turn) =>
        (key === ALL_SESSIONS || turn.sessionKey === key) &&
        (!onlyProblems || turn.findings.some(isWarningOrError)) &&
        matches(turn),
    );
  });
  /** The newest turn, until the user picks one. */
  const selected = computed(
    () => (pickedTurn.value && listed.value.findLast(({ id }) => id === pickedTurn.value)) || listed.value.at(-1),
  );

  return {
    query,
    problemsOnly,
    pickedSession,
    pickedTurn,
    filter,
    filterError,
    session,
    listed,
    /** The name of each session, by its key. */
    sessions: computed(() => {
      const prompts = new Map<string, string>(session.value ? [[session.value, '']] : []);
      for (const { sessionKey, prompt } of log.value.turns.value) if (!prompts.get(sessionKey)) prompts.set(sessionKey, prompt);
      return new Map([...prompts.keys()].sort().map((key) => [key, nameOfSession(key, prompts.get(key) ?? '')]));
    }),
    selected,
    /** The turn that the filter led to stays selected. */
    emptyFilter(): void {
      const shown = selected.value;
      query.value = '';
      if (shown && selected.value?.id !== shown.id) pickedTurn.value = shown.id;
    },
    reset(): void {
      pickedSession.value = pickedTurn.value = undefined;
    },
  };
}
