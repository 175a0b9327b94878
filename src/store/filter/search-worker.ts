import { findHits, type Search } from './find-hits.ts';

self.onmessage = ({ data }: MessageEvent<Search>) => self.postMessage(findHits(data));
