import type { Ask } from '../../../events/ask.ts';
import { isWebUrl } from '../../../normalizer/media/file-name.ts';
import { codeFor } from '../../../openclaw/file-codes.ts';
import { counted, quote } from '../../../problems/problem.ts';
import { inferred, observed } from '../../receipts/finding.ts';
import { askForLog, whyLogIsSilent } from '../../receipts/log-advice.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { failedAt, type Stage, step } from '../../receipts/trail.ts';
import type { Attachment } from '../../turn.ts';
import { checkOf, type FileCheck } from './file-check.ts';
import type { Pair } from './pairing.ts';
import { causeOf } from './refusal.ts';
import type { StoredFile } from './stored-files.ts';

const guessNote = ({ guessed, file }: Pair) =>
  guessed ? ` It is probably the block named ${quote(file?.name ?? '')}, the only one left.` : '';

function questionsAbout({ source }: Attachment, check: FileCheck | undefined, turn: ObservedTurn): Ask[] {
  const hasSize = check?.sizeBytes !== undefined || check?.available === false;
  return hasSize || isWebUrl(source) ? [] : [{ ask: 'check-file', sessionKey: turn.record.sessionKey, source }];
}

function refused(pair: Pair, check: FileCheck | undefined, turn: ObservedTurn): Stage {
  const { attachment, file, guessed } = pair;
  const refusal = check?.available === false ? check : undefined;
  const isBare = codeFor(file?.error) === 'delivery/failed';
  const logLine = isBare ? turn.log().aboutFile(attachment.source, turn.record) : undefined;
  const { code, advice, isOpen } = causeOf(attachment.source, file?.error, check, logLine?.words);
  const said = [...new Set([file?.error, refusal?.code ?? refusal?.reason])].filter(Boolean).join(', ');
  const size = isBare && check?.sizeBytes !== undefined ? `, a file of ${counted(check.sizeBytes, 'byte')}` : '';
  const byPanel = !file && refusal?.asked;
  const finding = (guessed || byPanel || logLine?.isShared ? inferred : observed)(code, {
    what: `The gateway refused ${quote(attachment.source)}${size}${byPanel ? ' when the panel asked' : ''} (${said}).${guessNote(pair)}`,
    advice: isOpen && !logLine ? `${advice.slice(0, -1)}; ${whyLogIsSilent(turn)}.` : advice,
    events: [file?.event, check?.event],
    logLine,
    questions: isBare ? [...questionsAbout(attachment, check, turn), ...askForLog(turn)] : [],
    // The check can refuse a file that the gateway then delivers.
    absence: file || byPanel ? undefined : { of: 'messages' },
  });
  return failedAt('gateway', finding);
}

function lost({ attachment }: Pair, event: number): Stage {
  const finding = observed('delivery/failed', {
    what: `The gateway stored nothing for ${quote(attachment.source)}, and says “Media reply could not be displayed.”`,
    advice: 'Send all files of a turn with the message tool, or all on MEDIA: lines.',
    events: [event],
    absence: { of: 'messages' },
  });
  return failedAt('gateway', finding);
}

function storedStage(pair: Pair, file: StoredFile, check: FileCheck | undefined, turn: ObservedTurn): Stage {
  if (file.error) return refused(pair, check, turn);
  if (file.url || file.artifactId || file.inline)
    return step('gateway', pair.guessed ? 'unknown' : 'ok', `Stored as ${file.kind}.${guessNote(pair)}`);
  const finding = observed('delivery/failed', {
    what: `The stored ${file.kind} block has neither data nor a URL.`,
    advice: 'Report it to OpenClaw with “Copy bug report”, since the file was lost inside the gateway.',
    events: [file.event],
  });
  return failedAt('gateway', finding);
}

/** With `messages.visibleReplies` set to `message_tool`, a run that calls no tool ends with nothing delivered. */
function nextStep({ gateway, record }: ObservedTurn): string {
  if (gateway.file) return 'The recording does not say. `openclaw logs` may.';
  const deliveredNothing = record.live && !record.final?.text && !record.tools.size;
  return deliveredNothing
    ? 'It delivered no reply either, as when messages.visibleReplies is "message_tool": have the model send files with the message tool.'
    : 'Ask it to check the file, or read `openclaw logs --follow`.';
}

/** What the gateway made of a reference. Its check can refuse a file that it then delivers, so a block has the last word. */
export function gatewayStage(pair: Pair, turn: ObservedTurn): Stage {
  const { attachment, file, oneOf } = pair;
  const { storesOutcomes } = turn.release.wire;
  const check = checkOf(attachment, turn);
  if (file?.drawn) return storedStage(pair, file, check, turn);
  if (oneOf) return step('gateway', 'unknown', 'The gateway does not say which block is this file’s. Ask it to check the file.');
  const mediaLost = turn.record.endsRun?.mediaLost;
  if (mediaLost !== undefined && attachment.span && check?.available !== false) return lost(pair, mediaLost);
  const waiting = step('gateway', 'waiting', 'The outcome arrives a few seconds after the reply.');
  if (storesOutcomes && turn.recent) return waiting;
  // The check also refuses files outside its folders that are sent all the same, so the panel's own settles only a missing one.
  const settles = check?.available === false && (!check.asked || codeFor(check.code) !== 'delivery/outside-allowed-folders');
  if (settles) return refused({ attachment }, check, turn);
  if (check && !check.asked && !storesOutcomes) return step('gateway', 'ok', 'The gateway serves it.');
  if (turn.recent) return waiting;
  const next = check ? 'It can read the file.' : nextStep(turn);
  return step('gateway', 'unknown', `The gateway has not said what became of it. ${next}`);
}
