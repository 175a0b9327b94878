import { parsedDiagrams, wantedDiagrams } from '../../normalizer/diagrams/parsed.ts';
import { analyse, compare, type Trial } from './analyse.ts';

/** The diagrams that the panel has to parse before the analysis is complete. */
export interface Wanted {
  wanted: string[];
}

const JOBS = { compare, analyse: (trial: Trial) => ({ ...analyse(trial), wanted: [...wantedDiagrams] }) };

export interface Job {
  name: keyof typeof JOBS;
  trial: Trial;
  parsed?: typeof parsedDiagrams;
}

self.onmessage = ({ data: { name, trial, parsed = new Map() } }: MessageEvent<Job>) => {
  wantedDiagrams.clear();
  for (const [source, fault] of parsed) parsedDiagrams.set(source, fault);
  self.postMessage(JOBS[name](trial));
};
