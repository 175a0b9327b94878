import { type Fields, fieldsOf, parseJson, stringOf, stringsOf } from '../general/fields.ts';
import type { SendReceipt } from './receipts.ts';
import { isReceipt, RECEIPT_LINE, receiptShape } from './receipts.ts';
import { keep, oneOf } from './shape.ts';

/**
 * The lines of the gateway's log that are understood. `subject` is what a line is about, and `words` what it says of that.
 * All else in a line, such as a server's command, is left behind.
 */
const LINES = {
  /** Written only at the debug level. */
  'file-dropped': /^dropping blocked reply media (?<subject>.+?): (?:\w*Error: )?(?<words>.+?)(?: verbose)?$/,
  'file-skipped': /^webchat media embedding skipped attachment: (?<words>.*?"(?<subject>.+)".*)/,
  'audio-denied': /^webchat audio embedding denied local path: (?:\w*Error: )?(?<words>.*?(?<subject>\/.+?))(?:: code=.*)?$/,
  'server-failed': /^(?:bundle-mcp: )?failed to start server "(?<subject>[^"]+)" \(.*\): (?<words>.+)/,
  'app-not-made': /^(?:mcp-app: )?(?<words>failed to prepare \S+ from "(?<subject>[^"]+)": .+)/,
  /** It shows that the log holds this stretch. Who wrote is left behind. */
  'channel-prompt': /^(?<words>Inbound message) (?<subject>telegram):/,
  /** Neither a reply's own files nor a reply that ends as an edited draft get such a line. */
  'channel-sent': /^(?<subject>telegram) outbound send ok .*?\bmessageId=(?<id>\S+) operation=(?<words>\w+)/,
  /** Text that was sent apart from its file, or in place of it. */
  'channel-text-sent': /^(?<subject>telegram) (?<words>text delivery ok) /,
  /** One call of the channel's API. The gateway may then send the message another way. */
  'channel-call-failed':
    /^\[?(?<subject>[a-z][\w-]*)\]?(?:\[[^\]]*\])?:? (?:send(?!ChatAction|Typing)|upload)\w* failed[^:]*: (?:\w*Error: )?(?<words>.+)/,
  'channel-degraded': /^(?<subject>[a-z][\w-]*) .*?\b(?<words>degrade=plain-fallback)/,
  'channel-reply-failed':
    /^\[?(?<subject>[a-z][\w-]*)\]?(?:\[[^\]]*\])?:? (?:(?:\w+ )?reply failed|reply chunk rejected; continuing)(?: \([^)]*\))?: (?:.*?(?=Call to ')|\w*Error: )?(?<words>.+?)(?:\. Fix: .*)?$/,
  /** Written only at the debug level. */
  'channel-voice-forbidden': /^(?<subject>telegram) sendVoice forbidden \((?<words>[^)]+)\)/,
  /** Its subject is in a field beside the message. */
  'task-not-delivered': /^(?<words>\w+ generation completion (?:wake failed|delivery stopped).*)/,
  /** Written at start-up. */
  'tools-undeclared': /^\[plugins\] (?<words>plugin must declare contracts\.tools[^(]*?) \(plugin=(?<subject>[^,)]+)/,
};

export type LogKind = keyof typeof LINES;

export interface LogLine {
  kind: LogKind;
  /** By the gateway's clock. */
  time: number;
  subject: string;
  words: string;
  /** The channel's id of the message that it is about. */
  id?: string;
}

/** What is kept of a stretch of the log. */
export interface LogExcerpt {
  entries: LogLine[];
  receipts: SendReceipt[];
  /** Some of its lines have the debug level, so the gateway was writing those. */
  hasDebug: boolean;
  /** If its opening was cut or rotated away: the time of its first line. */
  since?: number;
}

export const excerptShape = {
  entries: [{ kind: oneOf(...Object.keys(LINES)), time: 'number', subject: 'reference', words: 'error', id: 'id' }],
  receipts: [receiptShape],
  hasDebug: 'flag',
  since: 'number',
} as const;

const LONGEST_FIELD = 400;
const MOST_ENTRIES = 200;
/** Parsing every line would keep the page busy for nothing. */
const MAY_MATCH =
  /blocked reply media|webchat (?:media|audio) embedding|failed to (?:start server|prepare)|contracts\.tools|Inbound message|"telegram |(?:reply|send\w*|upload\w*) failed|degrade=|generation completion/;

/** A gateway in a terminal writes these into some lines. */
const COLOUR_CODE = /\p{Cc}\[[\d;]*m/gu;

const timeOf = (line: Fields) => Date.parse(stringOf(line.time) ?? '');

function understood(written: string): LogLine[] {
  const line = fieldsOf(MAY_MATCH.test(written) ? parseJson(written) : undefined);
  const [message = ''] = (stringOf(line.message) ?? '').slice(0, 4000).replace(COLOUR_CODE, '').split('\n', 1);
  return Object.entries(LINES).flatMap(([kind, pattern]) => {
    const { subject = stringOf(fieldsOf(line[1]).taskId), words, id } = pattern.exec(message)?.groups ?? {};
    if (!subject || !words || Number.isNaN(timeOf(line))) return [];
    const [about = '', said = ''] = [subject, words].map((text) => withoutQueries(text).slice(0, LONGEST_FIELD));
    return { kind: kind as LogKind, time: timeOf(line), subject: about, words: said, ...(id && { id }) };
  });
}

function receiptIn(written: string): SendReceipt[] {
  const message = written.includes(RECEIPT_LINE) ? stringOf(fieldsOf(parseJson(written)).message) : undefined;
  const receipt = message?.startsWith(RECEIPT_LINE)
    ? keep(receiptShape, parseJson(message.slice(RECEIPT_LINE.length)))
    : undefined;
  return isReceipt(receipt) ? [receipt] : [];
}

/** An address in the log can be anyone's, with its password and signature. */
export const withoutQueries = (text: string): string => text.replace(/(\bhttps?:\/\/)(?:[^\s/]*@)?([^\s?#]*)\S*/g, '$1$2');

/** The log holds everyone's chats. This is all that is kept of it. */
export function excerptOf({ lines: all, truncated, reset }: Fields): LogExcerpt {
  const lines = stringsOf(all);
  const entries = lines.flatMap(understood);
  const kept = entries.slice(-MOST_ENTRIES);
  const first = truncated || reset ? timeOf(fieldsOf(parseJson(lines[0] ?? ''))) || undefined : undefined;
  return {
    entries: kept,
    receipts: lines.flatMap(receiptIn).slice(-MOST_ENTRIES),
    hasDebug: lines.some((line) => /"logLevelName":"(?:DEBUG|TRACE|SILLY)"/.test(line)),
    since: kept.length < entries.length ? kept[0]?.time : first,
  };
}
