import { json } from 'node:stream/consumers';
import { realParser } from './real-parser.ts';

// A process of its own, because Playwright's loader takes the place of the one that reaches into a release's chunks.
const parse = await realParser(process.argv[2]);
const readingsOf = (input) => ['control-ui', 'channel'].map((kind) => parse({ kind, input, options: {} }));
process.stdout.write(JSON.stringify((await json(process.stdin)).map(readingsOf)));
