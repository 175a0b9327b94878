#!/usr/bin/env node
import { run } from './run.ts';

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

const {
  stdout = '',
  stderr = '',
  exitCode,
} = await run(process.argv.slice(2), new URL(/* @vite-ignore */ '..', import.meta.url));
process.stdout.write(stdout);
process.stderr.write(stderr);
process.exitCode = exitCode;
