import type { UnknownCode } from '../../problems/catalogue.ts';
import { isError } from '../../problems/problem.ts';
import { ruleDifference } from '../readers/page/newer-release.ts';
import type { Finding } from './finding.ts';
import { holds } from './finding.ts';
import type { ObservedTurn } from './observed-turn.ts';
import type { Output, Receipt, Trace } from './output.ts';
import { mayBeOverruled, passesParser, predictedFailure, standing } from './predictions.ts';
import type { Stage, Step } from './trail.ts';
import { reaches, step, unknownAt } from './trail.ts';

const USUAL_REASONS: Record<Step['name'], UnknownCode> = {
  written: 'unknown/unrecognised',
  parsed: 'turn/rules-differ',
  gateway: 'unknown/gateway-outcome',
  loaded: 'unknown/not-loaded',
  shown: 'unknown/not-drawn',
  sent: 'unknown/channel-send',
};

export const reasonOf = ({ reason, name }: Stage): UnknownCode => reason ?? USUAL_REASONS[name];

/** The steps that the text and the rules alone give. They end in a failure if the rules foretell one. */
function predictedSteps(output: Output): Stage[] {
  const { accepted, where, predictions } = output;
  const written = step('written', 'ok', where);
  if (!passesParser(output))
    return [written, step('parsed', 'failed', predictions[0]?.message ?? 'The parser leaves it as text.')];
  const failure = predictedFailure(output);
  return [
    written,
    ...(accepted === undefined ? [] : [step('parsed', 'ok', 'The parser accepts it.')]),
    ...(failure ? [step(output.failsAt ?? 'gateway', 'failed', failure.message)] : []),
  ];
}

/** Tracers report what they saw. Here, and nowhere else, a step that rests on something absent becomes unknown if we were not looking. */
function withCoverage(stage: Stage, turn: ObservedTurn): Stage {
  const { name, status, note, findings = [], needs = [] } = stage;
  const kept = findings.filter((finding) => holds(finding, turn));
  const failure = status === 'failed' && !kept.length ? findings[0]?.absence : undefined;
  const [gap] = [...(failure ? [failure] : []), ...needs].flatMap((need) => turn.gapBehind(need) ?? []);
  if (gap)
    return { ...stage, ...unknownAt(name, 'turn/frames-missing', `${gap.what}, so this may be wrong: ${note}`), findings: kept };
  // Nothing more comes of a file, so what was awaited when it was made stays unknown.
  if (status === 'waiting' && turn.gateway.file)
    return { ...stage, status: 'unknown', note: 'The recording ends before this was known.' };
  return { ...stage, findings: kept };
}

/** The one rule for outcomes. An output is delivered only if no step is in doubt, and the last has proof from the reader's end. */
function receiptOfStages(stages: Stage[], findings: Finding[], isBroken = false): Receipt {
  const shared = { stages, findings, trail: stages.map(({ name, status, note }) => ({ name, status, note })) };
  if (isBroken || reaches(stages, 'failed')) return { ...shared, outcome: 'failed' };
  if (reaches(stages, 'waiting')) return { ...shared, outcome: 'waiting' };
  const [doubt, { proof } = { proof: undefined }] = [stages.find(({ status }) => status === 'unknown'), stages.at(-1)];
  if (!doubt && proof !== undefined) return { ...shared, outcome: 'delivered', proof };
  const message = doubt?.note ?? 'This kind of output is not tracked.';
  return { ...shared, outcome: 'unknown', unknown: { code: doubt ? reasonOf(doubt) : 'unknown/unrecognised', message } };
}

const isLastStep = ({ status, reason }: Stage) =>
  status === 'failed' || status === 'waiting' || reason === 'unknown/no-page-state';

/** The receipt of an output that no gateway has seen. */
export const predictedReceipt = (output: Output): Receipt =>
  receiptOfStages(predictedSteps(output), standing(output.predictions, []));

/** What was observed replaces what the rules predicted. `trace` is not called where nothing could. */
export function receiptOf(output: Output, trace: () => Trace, turn: ObservedTurn): Receipt & { details?: object } {
  const predicted = predictedSteps(output);
  const isRefused = reaches(predicted, 'failed');
  if (isRefused && (output.stoppedAt || !mayBeOverruled(output, turn))) return predictedReceipt(output);
  const { stages: all, findings = [], details } = output.stoppedAt ? ({ stages: [output.stoppedAt] } as Trace) : trace();
  const end = all.findIndex(isLastStep);
  const traced = (end < 0 ? all : all.slice(0, end + 1)).map((stage) => withCoverage(stage, turn));
  const isSeen = traced.at(-1)?.proof !== undefined;
  const overruling = ruleDifference(output, isRefused, isSeen, turn);
  if (isRefused && !isSeen && !overruling) {
    const failures = traced.flatMap(({ status, findings: own = [] }) => (status === 'failed' ? own : []));
    return receiptOfStages(predicted, [...standing(output.predictions, []), ...failures]);
  }
  const stages = overruling && !isSeen ? [overruling] : traced;
  const faults = findings.filter((finding) => holds(finding, turn));
  const opening = isRefused
    ? [...predicted.slice(0, 1), step('parsed', 'ok', 'The page shows it, although the parser’s rules refuse it.')]
    : predicted;
  const predictions = overruling ? (isSeen ? (overruling.findings ?? []) : []) : standing(output.predictions, stages);
  const observed = stages.flatMap((stage) => stage.findings ?? []);
  return { ...receiptOfStages([...opening, ...stages], [...predictions, ...observed, ...faults], faults.some(isError)), details };
}
