import { analyse, compare, type Trial } from './analyse.ts';

const JOBS = { analyse, compare };

export interface Job {
  name: keyof typeof JOBS;
  trial: Trial;
}

self.onmessage = ({ data: { name, trial } }: MessageEvent<Job>) => self.postMessage(JOBS[name](trial));
