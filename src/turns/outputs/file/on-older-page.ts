import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Trace } from '../../receipts/output.ts';
import { step } from '../../receipts/trail.ts';
import { drawnOf } from './drawn.ts';
import type { FileDetails, FileOutput } from './file.ts';
import { pageCheckOf } from './file-check.ts';
import { AWAITED, checkedStage, storedStage, unreportedStage } from './gateway-stage.ts';
import { traceFromGateway } from './on-page.ts';
import { blockLoad, lineLoads, loadedStage } from './page-stages.ts';

/** Before 2026.8.1 the gateway stores no outcome. The page asks for a file by its line, and by any copy that the gateway pushes. */
export function fileOnOlderPage(output: FileOutput, turn: ObservedTurn): Trace<FileDetails> {
  const drawn = drawnOf(output, turn);
  const byLine = lineLoads(output, turn);
  // The page's picture is proof of the other request, even if that was missed.
  const isSpare = byLine.some(({ state }) => state === 'ok' || (state === 'none' && drawn.image));
  const loads = output.file?.url ? [blockLoad(output, isSpare, turn), ...byLine] : byLine;
  const isServed = pageCheckOf(output, turn)?.available || drawn.image || drawn.card || loads.some(({ state }) => state === 'ok');
  const isRefused = loadedStage(output, loads, drawn, turn).status === 'failed';
  const gateway =
    storedStage(output, turn) ??
    checkedStage(output, turn) ??
    (isServed && !output.guessed ? step('gateway', 'ok', 'The gateway serves it.') : undefined) ??
    (isRefused ? step('gateway', 'unknown', 'The page did not receive the response.') : undefined) ??
    (turn.recent ? AWAITED : unreportedStage(output, turn));
  return traceFromGateway(output, gateway, loads, turn);
}
