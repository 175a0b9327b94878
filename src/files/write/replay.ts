import type { Fields } from '../../general/fields.ts';
import { decodePercent, fieldsOf, isFields, parseUrl } from '../../general/fields.ts';
import { applyFixes } from '../../normalizer/input-text.ts';
import { isWebUrl } from '../../normalizer/media/file-name.ts';
import { normalize, normalizeMessageCall } from '../../normalizer/normalize.ts';
import { slice } from '../../normalizer/scan.ts';
import { targetOf } from '../../openclaw/embed-target.ts';
import { DEFAULT_RELEASE } from '../../openclaw/releases.ts';
import { documentIdOf } from '../../openclaw/routes.ts';
import type { TestChannel } from '../../openclaw/test-channels.ts';
import { testChannel } from '../../openclaw/test-channels.ts';
import { DISPLAY_TOOLS } from '../../openclaw/tools.ts';
import { quote } from '../../problems/problem.ts';
import type { ToolCall } from '../../turns/calls/remarks.ts';
import { textOfTurn } from '../../turns/text-of-turn.ts';
import type { Turn } from '../../turns/turn.ts';
import { replay } from '../../turns/turn-log.ts';
import type { Embed } from '../../turns/views.ts';
import type { Capture } from '../capture-format.ts';
import { eventsOf } from '../capture-format.ts';

/** All of a turn that is safe to play again. Its prompt is not, since that can be a command. */
export interface Replay {
  turn: Turn;
  text: string;
  calls: { name: string; args: Fields }[];
  documents: Record<string, string>;
  /** The ids of documents that it embeds and does not hold. */
  lackedDocuments: string[];
  channel?: TestChannel;
  /** A sentence each. */
  leftOut: string[];
}

const MOST_ROUNDS = 20;
const isRemote = (source: string) => isWebUrl(source) || /^(?:file:)?[/\\]{2}[^/\\]/i.test(source);

function remoteFilesIn(text: string) {
  const directives = [normalize(text), normalize(text, { channel: 'telegram' })].flatMap((reading) => reading.directives);
  return directives.flatMap((found) =>
    found.kind === 'media' && found.accepted && found.span && isRemote(found.source) ? { ...found.span, ...found } : [],
  );
}

/** The gateway would fetch these. Taking one out can expose another. */
function withoutRemoteFiles(written: string): { text: string; leftOut: string[] } {
  const sources = new Set<string>();
  let text = written;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const remote = remoteFilesIn(text);
    if (!remote.length)
      return { text, leftOut: [...sources].map((source) => `${quote(source)} is left out, so that it is not fetched.`) };
    for (const { source } of remote) sources.add(source);
    text = String(
      applyFixes(
        text,
        remote.map(({ start, end }) => ({ start, end, text: '' })),
      ),
    );
  }
  return { text: '', leftOut: ['The text is left out, since the addresses in it could not be taken out.'] };
}

/** The openings of a call that is written out as text. The gateway first takes out reasoning tags, so one may stand anywhere in it. */
const OPENS_AS_CALL = /^\s*(?:[^\s<]*<|\[[\w:-]+\]\s*[{<]|(?:commentary|analysis|final)\s+(?:to=|t?o?<))/i;

/** The gateway runs a text that is nothing but calls. It runs none that follows other words. */
function withoutCalls(text: string): { text: string; leftOut: string[] } {
  if (!OPENS_AS_CALL.test(text) || !/[{=]/.test(text)) return { text, leftOut: [] };
  return {
    text: `Replayed:\n${text}`,
    leftOut: ['The text opens like a tool call, so a line is put before it and no tool runs.'],
  };
}

/** The gateway would fetch a file that the message tool names by its address. */
const namesRemoteFile = ({ name, args }: ToolCall) =>
  name === 'message' &&
  normalizeMessageCall(fieldsOf(args), { markdownImages: true }).attachments.some(({ source }) => isRemote(source));

/** Why a call is not played again, as the end of a sentence. */
function reasonToLeaveOut(call: ToolCall, allowedTools: string[]): string | undefined {
  if (!isFields(call.args)) return 'the file does not hold its arguments';
  if (allowedTools.includes(call.name)) return undefined;
  if (!DISPLAY_TOOLS.includes(call.name)) return 'only tools that show output are called, unless --allow-tool names another';
  return namesRemoteFile(call) ? 'it would make the gateway fetch an address' : undefined;
}

function leftOutOf({ tools, channel, state }: Turn, allowedTools: string[]): string[] {
  const calls = tools.flatMap((call) => {
    const reason = reasonToLeaveOut(call, allowedTools);
    return reason ? `The call of ${quote(call.name)} is left out: ${reason}.` : [];
  });
  return [
    ...new Set(calls),
    ...(channel && !testChannel(channel.name)
      ? [`Its channel, ${quote(channel.name)}, is left out, and the page gets the reply.`]
      : []),
    ...(channel?.outcome === 'refused' ? ['The channel’s refusal is left out.'] : []),
    ...(state === 'done' ? [] : [`The original run did not finish, and the replay does.`]),
  ];
}

/** A directive that the parser refused names its document too, which it needs once it is fixed. */
function documentIdIn({ target, span }: Embed, { raw }: Turn): string | undefined {
  const named = span && /\b(?:ref|id)\s*=\s*\W?([\w.-]+)|\/canvas\/documents\/([\w.-]+)/.exec(slice(raw.text, span));
  const id =
    target?.kind === 'by-id' ? target.docId : target?.kind === 'by-url' ? documentIdOf(target.url) : (named?.[1] ?? named?.[2]);
  return span && id && /^\w[\w.-]*$/.test(id) ? id : undefined;
}

/** The paths that a text frames by address. A document that loads so is outside the widget sandbox, and can connect anywhere. */
function framedPathsIn(text: string): string[] {
  return normalize(text).canvases.flatMap(({ preview }) => {
    const target = preview && targetOf(preview, DEFAULT_RELEASE);
    const path = target?.kind === 'by-url' ? parseUrl(target.url, 'http://localhost')?.pathname : undefined;
    return path ? (decodePercent(path) ?? path).toLowerCase() : [];
  });
}

/** The documents that a turn embeds, sorted into those that can be replayed, those that it lacks and those that are unsafe. */
function documentsOf(turn: Turn, text: string): Pick<Replay, 'documents' | 'lackedDocuments' | 'leftOut'> {
  const framed = new Set(framedPathsIn(text).flatMap((path) => path.split(/[/\\]/)));
  const safe: [string, string][] = [];
  const lackedDocuments: string[] = [];
  const leftOut: string[] = [];
  for (const [id, html] of new Map(turn.embeds.map((embed) => [documentIdIn(embed, turn), embed.html?.html]))) {
    if (id === undefined) continue;
    if (html === undefined) lackedDocuments.push(id);
    else if (!framed.has(id.toLowerCase())) safe.push([id, html]);
    else leftOut.push(`The document ${quote(id)} is left out, since its url would run it outside the widget sandbox.`);
  }
  return { documents: Object.fromEntries(safe), lackedDocuments, leftOut };
}

function replayOf(turn: Turn, allowedTools: string[]): Replay {
  const local = withoutRemoteFiles(textOfTurn(turn));
  const { text, leftOut } = withoutCalls(local.text);
  const embedded = documentsOf(turn, text);
  return {
    ...embedded,
    turn,
    text,
    calls: turn.tools.flatMap((call) =>
      reasonToLeaveOut(call, allowedTools) ? [] : { name: call.name, args: fieldsOf(call.args) },
    ),
    channel: testChannel(turn.channel?.name),
    leftOut: [...local.leftOut, ...leftOut, ...embedded.leftOut, ...leftOutOf(turn, allowedTools)],
  };
}

/** It is built from a capture, so it holds nothing that a capture may not. */
export const replaysOf = (capture: Capture, allowedTools: string[] = []): Replay[] =>
  replay(eventsOf(capture))
    .turns()
    .map((turn) => replayOf(turn, allowedTools));

/** One for each call of the model. */
export const repliesOf = ({ calls, text }: Pick<Replay, 'calls' | 'text'>) => [
  ...calls.map((call) => ({ tools: [call] })),
  text.trim() ? text : 'Done.',
];
