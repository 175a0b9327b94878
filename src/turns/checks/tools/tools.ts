import { fieldsOf, stringOf } from '../../../general/fields.ts';
import { normalizeUse } from '../../../normalizer/normalize.ts';
import { failureOf, makesOutput, unwrapped } from '../../../openclaw/tools.ts';
import { isLoud } from '../../../problems/problem.ts';
import type { ToolRecord } from '../../assemble/record.ts';
import type { Check, ObservedTurn } from '../check.ts';
import { withNewEmbeds } from '../embeds/carried.ts';
import { type Finding, inferred } from '../finding.ts';
import { extended, failedAt, step } from '../trail.ts';
import type { Attachment, Embed, Results, ToolCall } from '../turn.ts';
import { identityOf, unplaced, writtenIn } from '../written.ts';
import { attemptOf, failureFinding, mayMakeOutput } from './tool-failure.ts';

interface Reading extends Pick<Results, 'attachments' | 'embeds'> {
  use: ToolRecord;
  failure?: Finding;
}

function refusedWidget({ args }: ToolRecord, failure: Finding): Embed {
  const preview = {
    kind: 'canvas',
    surface: 'assistant_message',
    render: 'url',
    title: stringOf(fieldsOf(args).title) ?? 'Widget',
  } as const;
  return extended<Embed>(
    { preview, outcome: 'failed', findings: [], trail: [step('written', 'ok', 'In a call of show_widget.')] },
    [failedAt('gateway', failure)],
  );
}

function withFailure(attachment: Attachment, use: ToolRecord): Attachment {
  const failure = attachment.outcome === 'rejected' ? undefined : failureFinding(use, attachment.source);
  return failure ? { ...extended(attachment, [failedAt('gateway', failure)]), outcome: 'rejected' } : attachment;
}

function read(record: ToolRecord, { release, record: { settings } }: ObservedTurn): Reading {
  const use = unwrapped(record);
  const options = { release: release.version, allowExternalEmbedUrls: settings.config?.allowExternalEmbedUrls };
  const where = `In ${use.name === 'message' ? 'a call' : 'the result'} of the ${use.name} tool.`;
  const written = writtenIn(normalizeUse(use, options), { events: [use.event], where });
  // Older gateways do read these lines, and newer ones print them beside the field that they read.
  const readsLines = release.rules.readsToolMedia || makesOutput(use.name);
  const attachments = written.attachments
    .filter(({ span }) => !(span && readsLines))
    .map((attachment) => withFailure(unplaced(attachment), use));
  const failure = mayMakeOutput(use) ? failureFinding(use) : undefined;
  if (failure && use.name === 'show_widget') return { use, attachments, embeds: [refusedWidget(use, failure)] };
  return { use, attachments, embeds: written.embeds.map(unplaced), failure };
}

/** A record is replaced when it changes, so a long run's calls are each read once. */
const readings = new WeakMap<ToolRecord, { settings: object; reading: Reading }>();

function readingOf(record: ToolRecord, turn: ObservedTurn): Reading {
  const { settings } = turn.record;
  const known = readings.get(record);
  const reading = known?.settings === settings ? known.reading : read(record, turn);
  readings.set(record, { settings, reading });
  return reading;
}

const callOf = ({ id, name, args, result }: ToolRecord): ToolCall => ({
  id,
  name,
  args,
  result,
  failed: result && failureOf(result) !== undefined,
});

/** A file that was sent again, or in the reply, has the fate of that attempt. */
function lastAttempts(readings: Reading[], inReply: Attachment[]): Attachment[] {
  const attempts = new Map<string, Attachment>();
  for (const attachment of readings.flatMap(({ attachments }) => attachments)) {
    const identity = identityOf(attachment.source);
    if (attachment.outcome !== 'rejected' || attempts.get(identity)?.outcome !== 'unknown') attempts.set(identity, attachment);
  }
  const sent = [...inReply, ...[...attempts.values()].filter(({ outcome }) => outcome !== 'rejected')];
  const isSent = (attachment: Attachment) => {
    const path = identityOf(attachment.source);
    const isPicture = attachment.findings.some(({ code }) => code === 'tool/image-block');
    return sent.some(
      (other) =>
        other !== attachment &&
        (isPicture ||
          path === identityOf(other.source) ||
          (attachment.outcome === 'rejected' && path.endsWith(`/${identityOf(other.source)}`))),
    );
  };
  return [...attempts.values()].filter((attachment) => !isSent(attachment));
}

/** A turn that has ended with such a failure does not get a tick. */
function undecided(failures: Finding[], { record }: ObservedTurn): Finding | undefined {
  const failure = failures.find(isLoud);
  if (!failure || record.state === 'running') return undefined;
  return inferred('turn/frames-missing', {
    what: `A later tool call may have made up for this: ${failure.message}`,
    advice: 'Reload the page, so that history lists the run’s calls.',
    events: [...failure.events, record.gap?.event],
  });
}

/** What tool calls add to a turn: the files that they send, the widgets that they make, and how they failed. */
export const tools: Check = {
  name: 'Tools',
  run(turn, results) {
    const { record, raw } = turn;
    const all = [...record.tools.values()].map((use) => readingOf(use, turn));
    const relevant = all.filter(
      ({ use, attachments, embeds, failure }) => attachments.length + embeds.length > 0 || failure || makesOutput(use.name),
    );
    const lastCalls = new Map(all.filter(({ use }) => use.result).map((reading) => [attemptOf(reading.use), reading]));
    const isRetried = (reading: Reading) => reading.use.result !== undefined && lastCalls.get(attemptOf(reading.use)) !== reading;
    const embeds = relevant.flatMap((reading) =>
      reading.embeds.filter(
        ({ target, preview }) => target || !(isRetried(reading) || raw.text.includes(preview?.viewId ?? preview?.url ?? '\0')),
      ),
    );
    const attachments = lastAttempts(relevant, results.attachments);
    const failures = relevant.flatMap((reading) => (isRetried(reading) ? [] : (reading.failure ?? [])));
    // What would make up for a failure may be still to come, or among missed events.
    const isFinal = record.state !== 'running' && !record.mayLackMessages;
    const isSettled = ({ outcome }: Attachment | Embed) => isFinal || outcome === 'unknown';
    const unsettled = [...attachments, ...embeds].filter((item) => !isSettled(item)).flatMap(({ findings }) => findings);
    return {
      tools: relevant.map(({ use }) => callOf(use)),
      attachments: [...results.attachments, ...attachments.filter(isSettled)],
      embeds: withNewEmbeds(results.embeds, embeds.filter(isSettled)),
      findings: isFinal ? failures : [undecided([...unsettled, ...failures], turn)],
    };
  },
};
