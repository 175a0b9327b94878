import type { TraceEvent } from '../events/event.ts';
import { decodeText, LARGEST_FILE } from '../files/read/bytes.ts';
import { FileError } from '../files/read/file-error.ts';
import { gatewayLogEvents } from '../files/read/gateway-log.ts';
import { openFile } from '../files/read/open-file.ts';
import type { Assumed } from '../files/read/own-file.ts';
import { assumedOf } from '../files/read/own-file.ts';
import { reporterOf } from '../files/write/report.ts';
import { withDiagramsParsed } from '../normalizer/diagrams/parsed.ts';
import { parseInNode } from '../playwright/parse-diagram.ts';
import type { Output } from './output.ts';
import { fileErrorOf, readInput } from './read-input.ts';
import { type VerdictOptions, verdict } from './verdict.ts';
import { withStage } from './with-stage.ts';

export async function eventsIn(path: string, assumed: Assumed): Promise<TraceEvent[]> {
  const events = openFile(await readInput(path, LARGEST_FILE), assumed);
  const [file] = events;
  const own = assumedOf(file?.kind === 'file' ? file : {});
  if (Object.entries(assumed).some(([name, value]) => value && own[name as keyof Assumed] !== value))
    throw new FileError(
      '--release, --surface, --channel and --markdown-images are for the gateway’s own files. This file names its own.',
    );
  return events;
}

async function logEvents(path: string, after: TraceEvent[]): Promise<TraceEvent[]> {
  try {
    return gatewayLogEvents(decodeText(await readInput(path, LARGEST_FILE)), after.at(-1)?.time ?? 0);
  } catch (error) {
    throw new FileError(`its --log, ${path}: ${fileErrorOf(error).message}`);
  }
}

async function eventsWithLog(path: string, assumed: Assumed, log: string | undefined): Promise<TraceEvent[]> {
  const events = await eventsIn(path, assumed);
  return log === undefined ? events : [...events, ...(await logEvents(log, events))];
}

/** `log` is the path of the gateway's log. */
export async function inspectFile(
  path: string,
  assumed: Assumed,
  log: string | undefined,
  options: VerdictOptions,
): Promise<Output> {
  const report = await eventsWithLog(path, assumed, log).then(reporterOf);
  return verdict(await withDiagramsParsed(report, parseInNode), options);
}

export const inspectGateway = (address: string, last: number, options: VerdictOptions): Promise<Output> =>
  withStage('inspect URL', async (stage) => {
    const { judgeLatest, visit } = await import('../playwright/visit.ts');
    const page = await stage.openPage({});
    return verdict(await judgeLatest(page, await visit(page, address, last), last), options);
  });

/** `inspect URL --all`. */
export const inspectAllSessions = (address: string, span: number, options: VerdictOptions): Promise<Output> =>
  withStage('inspect URL', async (stage) => {
    const { judgeAll, visit } = await import('../playwright/visit.ts');
    const page = await stage.openPage({});
    const report = await judgeAll(page, await visit(page, address, Infinity), Date.now() - span);
    // An empty list is the good outcome here.
    return verdict(report, { ...options, strict: options.strict && report.turns.length > 0 });
  });
