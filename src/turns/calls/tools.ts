import { fieldsOf, stringOf } from '../../general/fields.ts';
import { normalize, normalizeMessageCall, normalizeUse } from '../../normalizer/normalize.ts';
import { AUDIO_BLOCK } from '../../openclaw/returned-files.ts';
import { failureOf, isMcpResult, makesOutput, mayMakeOutput, onlyWrites, unwrapped } from '../../openclaw/tools.ts';
import type { ToolRecord } from '../assemble/record.ts';
import { withNewEmbeds } from '../outputs/embed/carried.ts';
import type { Finding } from '../receipts/finding.ts';
import { askForLog } from '../receipts/log-advice.ts';
import type { Check, ObservedTurn } from '../receipts/observed-turn.ts';
import { extended, failedAt, step } from '../receipts/trail.ts';
import { identityOf, unplaced, writtenIn } from '../receipts/written.ts';
import type { Attachment, Embed, Results, ToolCall } from '../turn.ts';
import { IF_APP_IS_MISSING, missingApps } from './missing-app.ts';
import { attemptOf, failureFinding } from './tool-failure.ts';
import { withUnknownToolCause } from './unknown-tool.ts';

interface Reading extends Pick<Results, 'attachments' | 'embeds'> {
  use: ToolRecord;
  failure?: Finding;
  /** That the chat draws its image block. */
  picture?: Finding;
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
  return failure
    ? {
        ...extended({ ...attachment, findings: attachment.findings.filter(({ code }) => code !== 'media/refused-type') }, [
          failedAt('gateway', failure),
        ]),
        outcome: 'rejected',
      }
    : attachment;
}

/** The web chat draws the message tool's text as a reply, embeds and all. A channel prints those. */
function readMessageCall(use: ToolRecord, { record: { options, channel } }: ObservedTurn): Reading {
  const origin = { events: [use.event], where: 'In a call of the message tool.' };
  const call = normalizeMessageCall(fieldsOf(use.args), options);
  const written = writtenIn(call, origin);
  const isSent = use.result !== undefined && failureOf(use.result) === undefined;
  const { embeds } = channel ? written : writtenIn(normalize(call.text, options), origin);
  return {
    use,
    attachments: written.attachments.map((attachment) => withFailure(unplaced(attachment), use)),
    embeds: isSent ? embeds.map(unplaced) : [],
    failure: written.general.find(({ code }) => code === 'tool/dry-run'),
  };
}

function readResult(use: ToolRecord, { release, record: { options } }: ObservedTurn): Reading {
  const written = writtenIn(normalizeUse(use, options), { events: [use.event], where: `In the result of the ${use.name} tool.` });
  // Older gateways do read these lines, and newer ones print them beside the field that they read.
  const readsLines = release.rules.readsToolMedia || makesOutput(use.name);
  const attachments = written.attachments
    .filter(({ span }) => !(span && readsLines))
    .map((attachment) => withFailure(unplaced(attachment), use));
  const failure = mayMakeOutput(use) ? failureFinding(use) : undefined;
  if (failure && use.name === 'show_widget') return { use, attachments, embeds: [refusedWidget(use, failure)] };
  const picture = written.general.find(({ code }) => code === 'tool/image-block');
  return { use, attachments, embeds: written.embeds.map(unplaced), failure, picture };
}

function read(record: ToolRecord, turn: ObservedTurn): Reading {
  const use = unwrapped(record);
  return use.name === 'message' ? readMessageCall(use, turn) : readResult(use, turn);
}

/** A record is replaced when it changes, so a long run's calls are each read once. */
const readings = new WeakMap<ToolRecord, { options: string; reading: Reading }>();

function readingOf(record: ToolRecord, options: string, turn: ObservedTurn): Reading {
  const known = readings.get(record);
  const reading = known?.options === options ? known.reading : read(record, turn);
  readings.set(record, { options, reading });
  return reading;
}

const mayLackApp = ({ use: { result }, embeds, failure }: Reading) =>
  result !== undefined && isMcpResult(result) && !embeds.length && !failure;

function callOf(reading: Reading, turn: ObservedTurn): ToolCall {
  const { use, attachments, embeds, picture } = reading;
  const { id, name, args, result } = use;
  const carriesOutput = attachments.length + embeds.length > 0 || picture !== undefined;
  const showedNothing = mayLackApp(reading) && !carriesOutput && mayMakeOutput(use) && !onlyWrites(name);
  return {
    id,
    name,
    args,
    result,
    failed: result && failureOf(result) !== undefined,
    bearsOnOutput: carriesOutput || mayMakeOutput(use) || (name === 'message' && turn.record.channel !== undefined),
    note: showedNothing ? IF_APP_IS_MISSING : undefined,
    questions: mayLackApp(reading) ? askForLog(turn) : undefined,
  };
}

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
    const isNameless = attachment.source === AUDIO_BLOCK || attachment.findings.some(({ code }) => code === 'tool/image-block');
    return sent.some(
      (other) =>
        other !== attachment &&
        (isNameless ||
          path === identityOf(other.source) ||
          (attachment.outcome === 'rejected' && path.endsWith(`/${identityOf(other.source)}`))),
    );
  };
  return [...attempts.values()].filter((attachment) => !isSent(attachment));
}

/** A later call, or the reply, could have made up for a failure. */
const unlessMadeUp = (finding: Finding): Finding => ({ ...finding, absence: { of: 'messages' } });

/** What tool calls add to a turn: the files that they send, the widgets that they make, and how they failed. */
export const tools: Check = {
  name: 'Tools',
  run(turn, results) {
    const { record, raw } = turn;
    const options = JSON.stringify(record.options);
    const all = [...record.tools.values()].map((use) => readingOf(use, options, turn));
    const lastCalls = new Map(all.filter(({ use }) => use.result).map((reading) => [attemptOf(reading.use), reading]));
    const isRetried = (reading: Reading) => reading.use.result !== undefined && lastCalls.get(attemptOf(reading.use)) !== reading;
    const embeds = all.flatMap((reading) =>
      reading.embeds.filter(
        ({ target, preview }) => target || !(isRetried(reading) || raw.text.includes(preview?.viewId ?? preview?.url ?? '\0')),
      ),
    );
    const attachments = lastAttempts(all, results.attachments);
    const failures = all.flatMap((reading) => (isRetried(reading) ? [] : (reading.failure ?? [])));
    const blank = all.filter(mayLackApp).map(({ use }) => use);
    const isFinal = record.state !== 'running';
    const concluded = (finding: Finding) => unlessMadeUp(withUnknownToolCause(finding, turn));
    const settled = <Item extends Attachment | Embed>(items: Item[]): Item[] =>
      items.flatMap((item) => {
        if (item.outcome === 'unknown') return item;
        return isFinal ? { ...item, findings: item.findings.map(concluded) } : [];
      });
    return {
      tools: all.map((reading) => callOf(reading, turn)),
      attachments: [...results.attachments, ...settled(attachments)],
      embeds: withNewEmbeds(results.embeds, settled(embeds)),
      findings: isFinal
        ? [...failures.map(concluded), ...missingApps(blank, turn), all.find(({ picture }) => picture)?.picture]
        : [],
    };
  },
};
