#!/usr/bin/env node
import v8 from 'node:v8';
import { printTo } from './output.ts';
import { run } from './run.ts';

// V8 would let the heap grow to several times what is alive, and its young generation by 200 MB. For a large HAR file that is gigabytes.
v8.setFlagsFromString('--heap-growing-percent=20 --semi-space-growth-factor=1');

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

const {
  stdout = '',
  stderr = '',
  annotations = '',
  exitCode,
} = await run(process.argv.slice(2), new URL(/* @vite-ignore */ '..', import.meta.url));
printTo(process.stdout, stdout);
process.stdout.write(annotations);
printTo(process.stderr, stderr);
process.exitCode = exitCode;
