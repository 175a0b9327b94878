import { normalize } from '../../../normalizer/normalize.ts';
import type { Author } from '../../../openclaw/messages.ts';
import { PHRASES } from '../../../openclaw/phrases.ts';
import { quote } from '../../../problems/problem.ts';
import { latest } from '../../assemble/record.ts';
import { wasRetried } from '../../calls/calls.ts';
import { failureFinding, failureStage } from '../../calls/tool-failure.ts';
import type { Part } from '../../parts.ts';
import { callStage } from '../../readers/channel/message-calls.ts';
import { textStage } from '../../readers/channel/reply.ts';
import { drawsRendered } from '../../readers/older-page/rendered-text.ts';
import type { Finding } from '../../receipts/finding.ts';
import { observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Output, OutputKind } from '../../receipts/output.ts';
import { comparisonsOf } from './copies.ts';
import { drawsMarkdown, textOnPage } from './on-page.ts';

export interface TextOutput extends Output {
  /** The Markdown of each message that holds it. */
  texts: string[];
}

const SILENCE = new RegExp(PHRASES.silence, 'gi');
const TOKEN = PHRASES.silence.source;
/** A token on a line of its own, or at either end of a text. */
const STRAY_TOKEN = new RegExp(`^\\W*${TOKEN}\\W*$|(?<![^])${TOKEN}(?=\\s)|(?<=\\s)${TOKEN}(?![^])`, 'im');

const hasWords = (text: string) => /[^\s.*]/.test(text.replace(SILENCE, ''));

/** The model's answer. What it said before a tool call is folded away, and what the message tool sent is that call's. */
function answerTexts({ raw, record, reader }: ObservedTurn): string[] {
  const rows = [...record.rows.values()];
  const textsBy = (author: Author) =>
    rows.flatMap((row) => (row.author === author && ((latest(row)?.cut && row.full) || latest(row))?.texts) || []);
  const answers = textsBy('model');
  if (!raw.answerStart && !raw.isMirror && !hasWords(raw.reading.text)) return [];
  // A stopped reply can be stored twice.
  if (answers.length && reader !== 'channel') return record.state === 'aborted' ? answers.slice(-1) : answers;
  if (answers.length || !rows.length || raw.source === 'end of run')
    return record.state === 'failed' ? [] : [raw.text.slice(raw.answerStart)];
  return record.tools.size ? [] : textsBy('mirror');
}

function findTexts(parts: Part[], turn: ObservedTurn): { outputs: TextOutput[]; claims: Part[] } {
  const { raw, record } = turn;
  const texts = answerTexts(turn);
  const isSaid = texts.some((text) => hasWords(text === raw.text ? raw.reading.text : normalize(text, record.options).text));
  const claims = parts.filter(
    ({ type, call }) => type === 'text' || (type === 'call' && call?.message && failureFinding(call, turn)),
  );
  const ofCalls = claims.flatMap(({ call }) => {
    const stoppedAt = failureStage(call, turn);
    // The failure of a call with files is reported with each of them.
    const isMadeUp =
      call && stoppedAt && (record.state === 'running' || wasRetried(call, turn) || call.message?.attachments.length);
    if (!call?.message || isMadeUp || !(stoppedAt || hasWords(call.message.text))) return [];
    return {
      name: 'message tool’s text',
      where: 'In a call of the message tool.',
      predictions: [],
      texts: [call.message.text],
      call,
      stoppedAt,
    };
  });
  return {
    claims,
    outputs: [...ofCalls, ...(isSaid ? [{ name: 'reply', where: 'By the model.', predictions: [], texts }] : [])],
  };
}

function strayToken({ bubbles = [], record }: ObservedTurn): Finding | undefined {
  const token = bubbles
    .map(({ text }) => STRAY_TOKEN.exec(text.replace(/```[\s\S]*?```|`[^`\n]*`/g, 'code').trim())?.[0])
    .find(Boolean);
  if (!token || record.state === 'running') return undefined;
  return observed('reply/stray-token', {
    what: `The page shows ${quote(token.trim())} to the reader.`,
    events: [record.view?.key],
  });
}

export const textKind: OutputKind<TextOutput> = {
  name: 'text',
  noun: 'text',
  find: findTexts,
  trace: {
    page: textOnPage(drawsMarkdown),
    olderPage: textOnPage(drawsRendered),
    channel: ({ call }, turn) => ({ stages: [call ? callStage(call, turn) : textStage(turn)] }),
  },
  remarks: (turn) => ({
    findings: turn.reader === 'channel' ? [] : [...comparisonsOf(turn).faults.map(({ finding }) => finding), strayToken(turn)],
  }),
};
