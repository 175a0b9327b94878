import { computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import type { Turn } from '../../turns/turn.ts';
import { JobWorker } from '../job-worker.ts';
import type { Search } from './find-hits.ts';
import { type Filter, type Hits, parseFilter, searchedIn } from './parse-filter.ts';

/** Characters sent to the worker at a time, and how long it may take over them. */
const BATCH = 1_000_000;
const SEARCH_TIMEOUT = 3000;
const TOO_SLOW = 'This regular expression takes too long, and is not applied.';

/** A filter, with its hits by the id of their turn. */
interface Applied {
  filter: Filter;
  hits: Map<string, { turn: Turn; found: Hits }>;
}

function nextBatch(turns: Turn[], { hits }: Applied): Turn[] {
  const batch: Turn[] = [];
  let size = 0;
  for (const turn of turns) {
    if (hits.get(turn.id)?.turn === turn) continue;
    batch.push(turn);
    size += turn.raw.text.length + turn.prompt.length + 100;
    if (size > BATCH) break;
  }
  return batch;
}

/** What is typed in the filter box. A regular expression runs in a worker, and the list changes once it has been through every turn. */
export function createFilter(turns: ReadonlySignal<Turn[]>) {
  const query = signal('');
  const typed = computed((): Applied => ({ filter: parseFilter(query.value), hits: new Map() }));
  const applied = signal(typed.value);
  const givenUp = signal<Applied | undefined>(undefined);
  const worker = new JobWorker<Search, Hits[]>(
    () => new Worker(new URL('./search-worker.ts', import.meta.url), { type: 'module' }),
  );
  let searching: Applied | undefined;

  async function search(wanted: Applied): Promise<void> {
    searching = wanted;
    for (let batch = nextBatch(turns.peek(), wanted); batch.length; batch = nextBatch(turns.peek(), wanted)) {
      const timer = setTimeout(() => worker.stop(), SEARCH_TIMEOUT);
      const found = await worker.run({ expressions: wanted.filter.expressions, turns: batch.map(searchedIn) });
      clearTimeout(timer);
      if (searching !== wanted) return;
      if (!found) givenUp.value = wanted;
      if (!found) return;
      for (const [index, turn] of batch.entries()) wanted.hits.set(turn.id, { turn, found: found[index] ?? [] });
      // A running turn changes all the time, so what is known is not held back for it.
      if (batch.at(-1)?.id === turns.peek().at(-1)?.id) applied.value = { ...wanted };
    }
    searching = undefined;
    applied.value = { ...wanted };
  }

  effect(() => {
    const wanted = typed.value;
    if (wanted.filter.expressions.length && givenUp.value !== wanted) {
      void turns.value;
      if (searching !== wanted) void search(wanted);
      return;
    }
    searching = undefined;
    worker.stop();
    applied.value = givenUp.peek() === wanted ? { filter: parseFilter(''), hits: new Map() } : wanted;
  });

  return {
    query,
    filterError: computed(() => (givenUp.value === typed.value ? TOO_SLOW : typed.value.filter.error)),
    filter: computed(() => {
      const { filter, hits } = applied.value;
      return {
        source: filter,
        matches: (turn: Turn) => filter.matches(turn, hits.get(turn.id)?.found),
        highlights: (turn: Turn) => filter.highlights(hits.get(turn.id)?.found),
      };
    }),
  };
}
