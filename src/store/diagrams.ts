import { signal } from '@preact/signals';
import type { DiagramFault } from '../normalizer/diagrams/parsed.ts';
import { parseWanted, wantedDiagrams } from '../normalizer/diagrams/parsed.ts';
import { JobWorker } from './job-worker.ts';

const LONGEST_PARSE = 10_000;

/** Parses diagrams in a worker, where a diagram has no DOM to reach and can be stopped. */
export function createDiagrams() {
  const worker = new JobWorker<string, DiagramFault | null>(
    () => new Worker(new URL('./diagram-worker.ts', import.meta.url), { type: 'module' }),
  );
  /** Changes when more have been parsed. */
  const revision = signal(0);
  let isParsing = false;

  async function parse(source: string): Promise<DiagramFault | null> {
    const timer = setTimeout(() => worker.stop(), LONGEST_PARSE);
    const fault = await worker.run(source);
    clearTimeout(timer);
    return fault === undefined ? { line: 1, words: 'Mermaid’s parser did not finish reading it' } : fault;
  }

  return {
    revision,
    async parseWanted(): Promise<void> {
      if (isParsing || !wantedDiagrams.size) return;
      isParsing = true;
      await parseWanted(parse);
      isParsing = false;
      revision.value++;
    },
  };
}

export type Diagrams = ReturnType<typeof createDiagrams>;
