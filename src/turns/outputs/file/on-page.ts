import type { LoadVerdict } from '../../readers/page/loads/judge-load.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Trace } from '../../receipts/output.ts';
import type { Stage } from '../../receipts/trail.ts';
import { reaches, step } from '../../receipts/trail.ts';
import { drawnOf } from './drawn.ts';
import type { FileDetails, FileOutput } from './file.ts';
import { describeAskedCheck } from './file-check.ts';
import { AWAITED, checkedStage, storedStage, unreportedStage } from './gateway-stage.ts';
import { blockLoad, hiddenStage, lineLoads, loadedStage, mediaOf, shownStage } from './page-stages.ts';

/** Follows a file from the gateway's step to its bubble. `loads` are the page's requests for it. */
export function traceFromGateway(
  output: FileOutput,
  gateway: Stage,
  loads: LoadVerdict[],
  turn: ObservedTurn,
): Trace<FileDetails> {
  const checked = describeAskedCheck(output, turn);
  if (gateway.status === 'failed' || output.oneOf || output.isShadowed) return { stages: [gateway], details: { checked } };
  const drawn = drawnOf(output, turn);
  const hidden = hiddenStage(output, drawn);
  if (hidden) return { stages: [gateway, hidden], details: { checked } };
  const loaded = loadedStage(output, loads, drawn, turn);
  const isServed = gateway.status === 'unknown' && !output.guessed && (drawn.image || loads.some(({ state }) => state === 'ok'));
  const stages = [isServed ? step('gateway', 'ok', 'The gateway serves it.') : gateway, loaded, shownStage(output, drawn, turn)];
  return { stages, details: { checked, media: reaches(stages, 'failed') ? undefined : mediaOf(output, loads, turn) } };
}

/** The gateway stores a block in place of each line. That block also replaces whatever the line's own request came to. */
export function fileOnPage(output: FileOutput, turn: ObservedTurn): Trace<FileDetails> {
  const gateway =
    storedStage(output, turn) ?? (turn.recent ? AWAITED : (checkedStage(output, turn) ?? unreportedStage(output, turn)));
  return traceFromGateway(output, gateway, output.file?.url ? [blockLoad(output, false, turn)] : lineLoads(output, turn), turn);
}
