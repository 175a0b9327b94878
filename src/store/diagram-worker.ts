import { parseDiagram } from '../normalizer/diagrams/parse.ts';

self.onmessage = async ({ data }: MessageEvent<string>) => self.postMessage(await parseDiagram(data));
