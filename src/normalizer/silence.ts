import { fieldsOf, parseJson } from '../general/fields.ts';
import type { Rules } from '../openclaw/releases.ts';
import { quote } from '../problems/problem.ts';
import type { Draft } from './draft.ts';
import type { Report } from './report.ts';
import { NOTHING, shrink, slice, spanOf } from './scan.ts';

const TOKEN = 'NO_REPLY';

function isToken(text: string, { silence }: Rules): boolean {
  const [before = '', ...gaps] = text.trim().split(/no_reply/i);
  const after = gaps.pop();
  if (after === undefined || (gaps.length && !silence.includes('repeated')) || gaps.some((gap) => !/^\s+$/.test(gap)))
    return false;
  return silence.includes('punctuated') ? /^\p{P}*\s*$/u.test(before) && /^\s*\p{P}*$/u.test(after) : !before && !after;
}

function isJsonToken(text: string, { silence }: Rules): boolean {
  const json = /^[{"]/.test(text) ? parseJson(text) : undefined;
  if (typeof json === 'string') return silence.includes('JSON string') && json.trim() === TOKEN;
  const { action, ...others } = fieldsOf(json);
  return typeof action === 'string' && action.trim() === TOKEN && !Object.keys(others).length;
}

const THOUGHT = '(?:\\w+:|ant)?(?:thinking|think|thought)';
const OPENS_THOUGHT = new RegExp(
  `^<\\s*${THOUGHT}\\b[^<>]*>|^(?:thinking|think|thought|analysis|reasoning)[ \\t]*:?[ \\t\\r]*\\n`,
  'i',
);
const CLOSES_THOUGHT = new RegExp(`</\\s*${THOUGHT}\\s*>`, 'i');
/** OpenClaw has a longer list of such sentences, so a rare wording can be missed. */
const WILL_BE_SILENT =
  /^(?:I|we|the (?:assistant|bot))\b[\w' ]{0,16}(?:quiet|silent|(?:not|n't) (?:reply|respond)|nothing to (?:say|add))[\w ]{0,24}\.?$/i;

/** The model thought aloud, and then gave the token, perhaps after saying that it would. */
function followsReasoning(text: string, rules: Rules): boolean {
  const opening = OPENS_THOUGHT.exec(text)?.[0];
  if (!opening) return false;
  const parts = opening.startsWith('<') ? text.split(CLOSES_THOUGHT) : [text];
  const rest = (parts.length > 1 ? (parts.at(-1) ?? '') : text.slice(opening.length)).trim();
  if (isToken(rest, rules)) return true;
  if (!/[\s*.]no_reply$/i.test(rest.slice(-9))) return false;
  const lines = rest
    .slice(0, -TOKEN.length - 1)
    .trim()
    .split('\n');
  return WILL_BE_SILENT.test(lines.at(-1)?.trim() ?? '') && (parts.length === 1 || lines.length === 1);
}

/** Whether what is left of a reply asks the gateway to send no text. */
export function isSilent(written: string, rules: Rules): boolean {
  if (!/no_reply/i.test(written)) return false;
  const text = written.trim();
  if (isToken(text, rules) || (text.includes(TOKEN) && isJsonToken(text, rules))) return true;
  return rules.silence.includes('after reasoning') && followsReasoning(text, rules);
}

/** The page leaves out a message with no other text than this, whatever files it has. */
export const hidesItsMessage = (text: string): boolean => text.trim() === TOKEN;

function reportHiddenFiles(draft: Draft, report: Report): void {
  const line = /^[ \t]*NO_REPLY[ \t\r]*$/m.exec(draft.text);
  if (!line) return;
  const what = `“${TOKEN}” is all the text beside a file.`;
  report.note(draft, { code: 'reply/hidden-files', what, effect: 'The page shows nothing.', span: spanOf(line) });
}

/** The gateway takes these off on the way to the page, after the steps that `text` is the result of. */
function reportControlToken(draft: Draft, report: Report): void {
  const { text } = draft;
  const { end } = shrink(text, { start: 0, end: text.length }, NOTHING, /\s/);
  const token = /(?<=^|[\s*])(?:NO_REPLY|ANNOUNCE_SKIP|REPLY_SKIP)$/i.exec(text.slice(Math.max(0, end - 14), end))?.[0];
  if (!token) return;
  const span = { start: end - token.length, end };
  const effect = text.slice(0, span.start).trim() ? 'The page gets the text without it.' : 'The page shows no reply.';
  report.note(draft, { code: 'reply/control-token', what: `The reply ends in ${quote(slice(text, span))}.`, effect, span });
}

const HEARTBEAT = 'HEARTBEAT_OK';
const LONGEST_HIDDEN = 300;
const HEARTBEAT_AT_AN_END = /(?<=^[\s*_]*)HEARTBEAT_OK(?![a-z\d])|(?<![a-z\d`])HEARTBEAT_OK(?=[\s*_.!]*$)/;

/** History takes a short reply with this token at either end for a heartbeat's, in any chat, unless it has a file. */
function reportHeartbeatToken(draft: Draft, besideFiles: string | undefined, report: Report): void {
  const text = besideFiles ?? draft.text;
  if (!text.includes(HEARTBEAT) || text.length > 2 * LONGEST_HIDDEN) return;
  const match = HEARTBEAT_AT_AN_END.exec(text);
  const rest = text.replace(HEARTBEAT, '').trim();
  const hasWords = /[\p{L}\p{N}]/u;
  if (!match || rest.length > LONGEST_HIDDEN || (besideFiles === undefined && !hasWords.test(rest))) return;
  const isLast = hasWords.test(text.slice(0, match.index));
  const start = isLast ? draft.text.lastIndexOf(HEARTBEAT) : draft.text.indexOf(HEARTBEAT);
  report.note(draft, {
    code: 'reply/heartbeat-token',
    what: `The reply ${isLast ? 'ends in' : 'begins with'} “${HEARTBEAT}”.`,
    effect:
      besideFiles === undefined ? 'The whole reply leaves the page.' : 'Its file keeps it in the page, with the token as text.',
    span: { start, end: start + HEARTBEAT.length },
  });
}

/** What the web chat does about a control token. `besideFiles` is the text that is stored with the reply's files, if it has any. */
export function reportTokens(draft: Draft, besideFiles: string | undefined, report: Report): void {
  if (besideFiles !== undefined && hidesItsMessage(besideFiles)) reportHiddenFiles(draft, report);
  else if (draft.rules.storesTags) reportControlToken(draft, report);
  reportHeartbeatToken(draft, besideFiles, report);
}

const LAST_SILENT_TOKEN = /(?<=[\s*])NO_REPLY\s{0,40}$/i;
const OUTER_HEARTBEAT = /^\s*HEARTBEAT_OK|HEARTBEAT_OK(?=\W{0,4}$)/g;

/** A channel's reader gets neither token. Where the heartbeat's is taken off, the text also loses its line breaks. */
export function withoutControlTokens(written: string): string {
  const text = written.replace(LAST_SILENT_TOKEN, '').trimEnd();
  const rest = text.replace(OUTER_HEARTBEAT, '');
  return rest === text ? text : rest.replace(/\s+/g, ' ').trim();
}
