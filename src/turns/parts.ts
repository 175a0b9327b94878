import { fieldsOf } from '../general/fields.ts';
import { oncePer } from '../general/memoized.ts';
import { normalize } from '../normalizer/normalize.ts';
import type { Directive } from '../normalizer/types.ts';
import { makesOutput, mayMakeOutput } from '../openclaw/tools.ts';
import { latest } from './assemble/record.ts';
import type { Call } from './calls/calls.ts';
import { callsOf } from './calls/calls.ts';
import type { ObservedTurn } from './receipts/observed-turn.ts';
import { isExample, predictionsInTurn } from './receipts/predictions.ts';
import type { Raw } from './receipts/raw-text.ts';
import type { Written } from './receipts/written.ts';
import { writtenIn } from './receipts/written.ts';

/** One piece of what a turn holds. Each is claimed by a kind of output, is not for the reader, or is an unknown output. */
export type Part = { name: string; call?: Call } & (
  | ({ type: 'directive' } & Written)
  | { type: 'text' | 'block' | 'call' | 'argument' | 'result' | 'stream' | 'event'; directive?: undefined }
);

/** Text that is cut off at either end can make a sound directive look broken. */
function isDoubtful({ text, unfinished, headless }: Raw): (written: Written) => boolean {
  if (headless || !unfinished) return () => headless;
  const lastLine =
    text
      .replace(/\s*\.\.\.\(truncated\)\.\.\.$/, '')
      .trimEnd()
      .lastIndexOf('\n') + 1;
  return ({ directive: { accepted, kind, span } }) => (!accepted || kind === 'media') && (span?.end ?? 0) > lastLine;
}

/** The reply's own directives, those in its code, and what the rules say of it as a whole. */
export const replyOf = oncePer(({ raw }: ObservedTurn) => {
  const { written, general } = writtenIn(raw.reading, { events: raw.events, where: 'In the reply.', origin: 'reply' });
  const doubtful = isDoubtful(raw);
  const sure = written.filter((each) => !doubtful(each));
  return { written: sure.filter((each) => !isExample(each)), examples: sure.filter(isExample), general };
});

const storedCopies = ({ record: { rows, final } }: ObservedTurn) =>
  [...[...rows.values()].map(latest), final].filter((copy) => copy !== undefined);

function inCanvasBlocks(turn: ObservedTurn): Written[] {
  return storedCopies(turn).flatMap(({ canvases, event }) => {
    const reading = canvases.length && normalize({ role: 'assistant', content: canvases }, turn.record.options);
    return reading ? writtenIn(reading, { events: [event], where: 'In a stored canvas block.', origin: 'block' }).written : [];
  });
}

/** The references and tags that the gateway took out of the text, and noted beside it. */
function notedByGateway({ record }: ObservedTurn): Written[] {
  const { run, rows } = record;
  const onDisk = [...rows.values()].flatMap((row) => (row.disk ?? row.file)?.delivery?.mediaUrls ?? []);
  const sources = [
    ...run.announced.flatMap(({ event, source }) => (run.turnAt(event)?.id === record.id ? source : [])),
    ...onDisk,
  ];
  const deliveries = [...rows.values()].flatMap((row) => [row.pushed, latest(row)]).flatMap((copy) => copy?.delivery ?? []);
  const tags = deliveries.flatMap(({ replyToCurrent, replyToId, audioAsVoice, tts }) => [
    replyToCurrent && { name: 'reply_to_current' as const },
    // The gateway points a reply at its own run when it rewrites it, with no tag from the model.
    replyToId && replyToId !== run.id && { name: 'reply_to' as const, id: replyToId },
    audioAsVoice && { name: 'audio_as_voice' as const },
    tts && { name: 'tts' as const },
  ]);
  const directives: Directive[] = [
    ...sources.map((source) => ({ kind: 'media', form: 'line', source, accepted: true }) as const),
    ...tags.flatMap((tag) => (tag ? ({ kind: 'tag', ...tag, accepted: true } as const) : [])),
  ];
  const where = 'The gateway removed it from the text before it reached the browser.';
  return directives.map((directive) => ({ directive, origin: 'gateway', where, accepted: true, predictions: [] }));
}

const isEmpty = (value: unknown) => !value || (typeof value === 'object' && !Object.keys(value).length);

/** What a call holds besides its directives. */
function partsOfCall(call: Call): Part[] {
  const { name, args, result, written, message, isFromHistory } = call;
  const part = (type: 'text' | 'call' | 'argument' | 'result', own: string): Part => ({ type, name: own, call });
  const hasText = Boolean(message?.text.trim());
  const lacksDetails = result && isFromHistory && isEmpty(result.fields.details) && mayMakeOutput(call) && !makesOutput(name);
  return [
    ...(hasText ? [part('text', name)] : written.length ? [] : [part('call', name)]),
    ...Object.entries(message ? fieldsOf(args) : {}).flatMap(([field, value]) => (isEmpty(value) ? [] : part('argument', field))),
    ...(result?.blockTypes ?? []).map((type) => part('result', type)),
    ...(fieldsOf(result?.fields.details).pluginView ? [part('result', 'pluginView')] : []),
    ...(lacksDetails ? [part('result', 'details')] : []),
  ];
}

export const partsOf = oncePer((turn: ObservedTurn): Part[] => {
  const { record, raw } = turn;
  const calls = callsOf(turn);
  // While the run goes on, the model can still make up for a call that failed.
  const isOpen = (each: Written) => record.state === 'running' && (each.call?.failed || !each.accepted);
  const ofCalls = calls.flatMap(({ written }) => written).filter((each) => !isOpen(each));
  const written = [...replyOf(turn).written, ...inCanvasBlocks(turn), ...ofCalls, ...notedByGateway(turn)];
  const blocks = storedCopies(turn).flatMap(({ files, otherBlocks = [] }) => [...files.map(() => 'file'), ...otherBlocks]);
  return [
    ...(raw.reading.text.trim() ? [{ type: 'text', name: 'reply' } as const] : []),
    ...written.map(
      (each): Part => ({
        ...each,
        type: 'directive',
        name: each.directive.kind,
        predictions: predictionsInTurn(each.predictions, record.settings),
      }),
    ),

    ...[...new Set(blocks)].map((name): Part => ({ type: 'block', name })),
    ...calls.flatMap(partsOfCall),
    ...[...record.signals.keys()].map(
      (signal): Part => ({ type: signal.startsWith('stream') ? 'stream' : 'event', name: signal.replace(/^\w+ /, '') }),
    ),
  ];
});
