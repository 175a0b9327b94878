import type { Ask } from '../../../events/ask.ts';
import { isWebUrl } from '../../../normalizer/media/file-name.ts';
import { codeFor } from '../../../openclaw/file-codes.ts';
import { counted, quote } from '../../../problems/problem.ts';
import { inferred, observed } from '../../receipts/finding.ts';
import { askForLog, whyLogIsSilent } from '../../receipts/log-advice.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { failedAt, type Stage, step } from '../../receipts/trail.ts';
import type { FileOutput } from './file.ts';
import { checkOf, type FileCheck, missingNow, pageCheckOf } from './file-check.ts';
import { causeOfRefusal } from './refusal.ts';
import type { StoredFile } from './stored-files.ts';

const guessNote = ({ guessed, file }: FileOutput) =>
  guessed ? ` It is probably the block named ${quote(file?.name ?? '')}, the only one left.` : '';

function refused(pair: FileOutput, check: FileCheck | undefined, turn: ObservedTurn): Stage {
  const { source, file, guessed } = pair;
  const hasSize = check?.sizeBytes !== undefined || check?.available === false;
  const refusal = check?.available === false ? check : undefined;
  const isBare = codeFor(file?.error) === 'delivery/failed';
  const logLine = isBare ? turn.log().aboutFile(source, turn.record) : undefined;
  const { code, advice, isOpen } = causeOfRefusal(source, file?.error, check, logLine?.words);
  const said = [...new Set([file?.error, refusal?.code ?? refusal?.reason])].filter(Boolean).join(', ');
  const size = isBare && check?.sizeBytes !== undefined ? `, a file of ${counted(check.sizeBytes, 'byte')}` : '';

  const finding = (guessed || logLine?.isShared ? inferred : observed)(code, {
    what: `The gateway refused ${quote(source)}${size} (${said}).${guessNote(pair)}`,
    advice: isOpen && !logLine ? `${advice.slice(0, -1)}; ${whyLogIsSilent(turn)}.` : advice,
    events: [file?.event, check?.event],
    logLine,
    questions: isBare ? [...(hasSize ? [] : fileCheck(pair, turn)), ...askForLog(turn)] : [],
    // The check can refuse a file that the gateway then delivers.
    absence: file ? undefined : { of: 'messages' },
  });
  return failedAt('gateway', finding);
}

function lost({ source }: FileOutput, event: number): Stage {
  const finding = observed('delivery/failed', {
    what: `The gateway stored nothing for ${quote(source)}, and says “Media reply could not be displayed.”`,
    advice: 'Send all files of a turn with the message tool, or all on MEDIA: lines.',
    events: [event],
    absence: { of: 'messages' },
  });
  return failedAt('gateway', finding);
}

function blockStage(pair: FileOutput, file: StoredFile, check: FileCheck | undefined, turn: ObservedTurn): Stage {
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
  if (gateway.file) return 'The recording does not show the cause. Look for it in `openclaw logs`.';
  const deliveredNothing = record.live && !record.final?.text && !record.tools.size;
  return deliveredNothing
    ? 'The gateway delivered no reply either, which happens when messages.visibleReplies is "message_tool": have the model send files with the message tool.'
    : 'Click “Ask the gateway to check this file”, or read `openclaw logs --follow`.';
}

export const AWAITED = step('gateway', 'waiting', 'The gateway reports the file’s outcome a few seconds after the reply.');

const fileCheck = ({ source }: FileOutput, { record }: ObservedTurn): Ask[] =>
  isWebUrl(source) ? [] : [{ ask: 'check-file', sessionKey: record.sessionKey, source }];

/** What the gateway stored for a reference, if it has said. */
export function storedStage(pair: FileOutput, turn: ObservedTurn): Stage | undefined {
  const check = checkOf(pair, turn);
  if (pair.file?.drawn) return blockStage(pair, pair.file, check, turn);
  const undecided = step(
    'gateway',
    'unknown',
    'The gateway’s outcome fits several files. Click “Ask the gateway to check this file”.',
  );
  if (pair.oneOf) return { ...undecided, questions: fileCheck(pair, turn) };
  const mediaLost = turn.record.endsRun?.mediaLost;
  return mediaLost !== undefined && pair.span && check?.available !== false ? lost(pair, mediaLost) : undefined;
}

/** The page's own check can refuse a file that the gateway then delivers, so it counts only where no block came. */
export function checkedStage(pair: FileOutput, turn: ObservedTurn): Stage | undefined {
  const check = pageCheckOf(pair, turn);
  return check?.available === false ? refused({ ...pair, file: undefined }, check, turn) : undefined;
}

export function unreportedStage(pair: FileOutput, turn: ObservedTurn): Stage {
  const next = checkOf(pair, turn)?.available ? 'The gateway can read the file now.' : nextStep(turn);
  return {
    ...step('gateway', 'unknown', `The gateway has not reported this file’s outcome. ${next}`),
    findings: missingNow(pair, turn),
    questions: fileCheck(pair, turn),
  };
}
