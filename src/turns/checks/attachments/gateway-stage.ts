import { quote } from '../../../problems/problem.ts';
import { MAY_HAVE_HEALED, type ObservedTurn } from '../check.ts';
import { inferred, observed } from '../finding.ts';
import { failedAt, type Stage, step } from '../trail.ts';
import { checkOf, type FileCheck } from './file-check.ts';
import type { Pair } from './pairing.ts';
import { codeFor, refusalAdvice } from './refusal.ts';
import type { StoredFile } from './stored-files.ts';

const guessNote = ({ guessed, file }: Pair) =>
  guessed ? ` It is probably the block named ${quote(file?.name ?? '')}, the only one left.` : '';

function refused(pair: Pair, check: FileCheck | undefined, turn: ObservedTurn): Stage {
  const { attachment, file, guessed } = pair;
  const refusal = check?.available === false ? check : undefined;
  const code = codeFor(file?.error, refusal?.code);
  const said = [...new Set([file?.error, refusal?.code ?? refusal?.reason])].filter(Boolean).join(', ');
  const byPanel = !file && refusal?.asked;
  const finding = (guessed || byPanel ? inferred : observed)(code, {
    what: `The gateway refused ${quote(attachment.source)}${byPanel ? ' when the panel asked' : ''} (${said}).${guessNote(pair)}`,
    effect: byPanel ? '' : 'The page shows an error card in its place.',
    advice: refusalAdvice(code, attachment.source, check),
    events: [file?.event, check?.event],
    // The page's check, which would have named the cause, may be among the missed events.
    severity: code === 'delivery/failed' && !check && turn.hasGap ? 'info' : undefined,
  });
  return failedAt('gateway', finding);
}

function lost({ attachment }: Pair, event: number): Stage {
  const finding = observed('delivery/failed', {
    what: `The gateway stored nothing for ${quote(attachment.source)}, and says “Media reply could not be displayed.”`,
    effect: 'It does that to the MEDIA: lines of a run that also used the message tool.',
    advice: 'Send all files of a turn with the message tool, or all on MEDIA: lines.',
    events: [event],
  });
  return failedAt('gateway', finding);
}

function storedStage(pair: Pair, file: StoredFile, check: FileCheck | undefined, turn: ObservedTurn): Stage {
  if (file.error) return refused(pair, check, turn);
  if (file.url || file.artifactId || file.inline) return step('gateway', 'ok', `Stored as ${file.kind}.${guessNote(pair)}`);
  const finding = observed('delivery/failed', {
    what: `The stored ${file.kind} block has neither data nor a URL.`,
    effect: 'There is nothing to show or play.',
    advice: 'The file was lost inside the gateway. Report it to OpenClaw with “Copy bug report”.',
    events: [file.event],
  });
  return failedAt('gateway', finding);
}

/** With `messages.visibleReplies` set to `message_tool`, a run that calls no tool ends with nothing delivered. */
function nextStep({ gateway, record }: ObservedTurn): string {
  if (gateway.file) return 'The recording does not say. `openclaw logs` may.';
  const deliveredNothing = record.live && !record.gap && !record.final?.text && !record.tools.size;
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
  const { mediaLost, mayLackMessages } = turn.record;
  if (mediaLost !== undefined && attachment.span && !mayLackMessages && check?.available !== false) return lost(pair, mediaLost);
  const waiting = step('gateway', 'waiting', 'The outcome arrives a few seconds after the reply.');
  if (storesOutcomes && turn.recent) return waiting;
  if (check?.available === false) {
    if (check.asked || !turn.mayHaveHealed(check.event)) return refused({ attachment }, check, turn);
    return step('gateway', 'unknown', `The gateway’s check refused it. ${MAY_HAVE_HEALED}`);
  }
  if (check && !check.asked && !storesOutcomes) return step('gateway', 'ok', 'The gateway serves it.');
  if (turn.recent) return waiting;
  const next = check ? 'It can read the file.' : nextStep(turn);
  return step('gateway', 'unknown', `The gateway has not said what became of it. ${next}`);
}
