import { fieldsOf } from '../../general/fields.ts';
import { groupBy } from '../../general/group-by.ts';
import { oncePer } from '../../general/memoized.ts';
import { normalize, normalizeMessageCall, normalizeUse } from '../../normalizer/normalize.ts';
import type { Normalized } from '../../normalizer/types.ts';
import { isSendingCall, makesOutput, toolErrorOf, unwrapped, wrapperOf } from '../../openclaw/tools.ts';
import type { ToolRecord } from '../assemble/record.ts';
import { wordsOf } from '../outputs/text/compare.ts';
import type { Finding } from '../receipts/finding.ts';
import type { ObservedTurn } from '../receipts/observed-turn.ts';
import type { Written } from '../receipts/written.ts';
import { ofKind, writtenIn } from '../receipts/written.ts';

/** A tool call of a turn, with the files and embeds that it carries. */
export interface Call extends ToolRecord {
  written: Written[];
  /** What the rules say of the call as a whole. */
  predictions: Finding[];
  /** For a call of the message tool that sends: what it sends, as the gateway reads that. */
  message?: Normalized;
  /** Absent until it has a result. */
  failed?: boolean;
}

function read(record: ToolRecord, { record: { options, channel }, release }: ObservedTurn): Call {
  const use = unwrapped(record);
  const { name, args, result, event } = use;
  const call: Call = { ...use, written: [], predictions: [], failed: result && toolErrorOf(result) !== undefined };
  const isMessage = name === 'message';
  const where = isMessage ? 'In a call of the message tool.' : `In the result of the ${name} tool.`;
  const place = { call, origin: 'call' as const, events: [event], where };
  const reading = isMessage ? normalizeMessageCall(fieldsOf(args), options) : normalizeUse(use, options);
  const { written, general } = writtenIn(reading, place);
  if (!isMessage) {
    // Older gateways do read a result's MEDIA: lines, and newer ones print them beside the field that they read.
    const readsLines = release.rules.readsToolMedia || makesOutput(name);
    const isRead = ({ directive }: Written) =>
      directive.kind === 'embed' || (directive.kind === 'media' && !(directive.span && readsLines));
    return Object.assign(call, { written: written.filter(isRead), predictions: general });
  }
  // The web chat draws the message tool's text as a reply, embeds and all. A channel prints those.
  const embeds =
    call.failed === false ? ofKind(channel ? written : writtenIn(normalize(reading.text, options), place).written, 'embed') : [];
  const sends = isSendingCall(fieldsOf(args)) && fieldsOf(args).dryRun !== true;
  return Object.assign(call, {
    written: [...ofKind(written, 'media'), ...embeds],
    predictions: general,
    message: sends ? reading : undefined,
  });
}

/** A record is replaced when it changes, so a long run's calls are each read once. */
const readings = new WeakMap<ToolRecord, { options: string; call: Call }>();

export const callsOf = oncePer((turn: ObservedTurn): Call[] => {
  const options = JSON.stringify(turn.record.options);
  const records = [...turn.record.tools.values()];
  const wrappers = new Set(records.flatMap(({ id }) => wrapperOf(id) ?? []));
  return records
    .filter(({ id, name }) => name !== 'tool_call' || !wrappers.has(id))
    .map((record) => {
      const known = readings.get(record);
      const call = known?.options === options ? known.call : read(record, turn);
      readings.set(record, { options, call });
      return call;
    });
});

/** What makes two calls the same attempt. Two widgets are not, unless they have one name or title. */
function attemptOf({ name, args }: Call): string {
  const fields = fieldsOf(args);
  return name === 'show_widget' ? `${name} ${fields.name ?? fields.title ?? ''}` : name;
}

const attemptsOf = oncePer((turn: ObservedTurn) =>
  groupBy(
    callsOf(turn).filter(({ result }) => result),
    attemptOf,
  ),
);

/** A message with only text is made up for by a later one that has its words, and by no other. */
const repeatsWords = (later: Call, { message }: Call) =>
  !message || message.attachments.length > 0 || wordsOf(later.message?.text ?? '').includes(wordsOf(message.text));

/** Whether the model made the same call again, so that the later one decides. */
export function wasRetried(call: Call, turn: ObservedTurn): boolean {
  const latest = attemptsOf(turn)
    .get(attemptOf(call))
    ?.findLast((other) => other === call || repeatsWords(other, call));
  return call.result !== undefined && latest !== call;
}

/** Whether the gateway handed a call of the message tool to the web chat. */
export const goesToWebChat = ({ result }: Call): boolean => Boolean(fieldsOf(result?.fields.details).sourceReplySink);

/** Whether a call of the message tool went to another chat than the turn's own. */
export function goesElsewhere(call: Call, { record: { channel } }: ObservedTurn): boolean {
  const { sourceReplyRoute, messageId } = fieldsOf(call.result?.fields.details);
  // A call for a channel that is not set up goes to the turn's reader too, and its result says so.
  if (sourceReplyRoute === 'current-source' || goesToWebChat(call)) return false;
  return channel ? (fieldsOf(call.args).channel ?? channel.name) !== channel.name : messageId !== undefined;
}
