import type { ProblemCode } from '../../problems/catalogue.ts';
import { catalogue } from '../../problems/catalogue.ts';
import type { Settings } from '../assemble/record.ts';
import type { Finding } from './finding.ts';
import type { ObservedTurn } from './observed-turn.ts';
import type { Output } from './output.ts';
import type { Stage, Step } from './trail.ts';

/** What a problem from the parser's rules foretells. Any that is not listed stands, whatever is observed. */
interface Forecast {
  /** The step whose observation replaces it. */
  step?: Step['name'];
  /** It is replaced only by a success, since it explains a failure. */
  explainsFailure?: true;
  /** The output fails although the parser accepts it, or goes on although the parser does not. */
  outcome?: 'fails' | 'goes on';
  /** It assumes the gateway's default settings. */
  assumesDefaults?: true;
  /** In a turn, a kind of output or a check of the whole turn reports it instead. */
  isJudgedOnTurn?: true;
}

const FORECASTS: Partial<Record<ProblemCode, Forecast>> = {
  'media/refused-type': { step: 'gateway' },
  'media/unexpanded': { step: 'gateway', explainsFailure: true },
  'media/shown-as-text': { step: 'shown', explainsFailure: true },
  'media/left-to-gateway': { step: 'parsed', outcome: 'goes on' },
  'embed/not-served': { step: 'loaded' },
  'embed/invalid-ref': { step: 'loaded', explainsFailure: true },
  'embed/external-blocked': { step: 'loaded', explainsFailure: true, assumesDefaults: true },
  'tag/voice-unsupported': { outcome: 'fails' },
  'tag/speech-dropped': { outcome: 'fails' },
  'tag/overridden': { outcome: 'fails' },
  'tag/voice-without-audio': { outcome: 'fails', isJudgedOnTurn: true },
  'reply/hidden-files': { isJudgedOnTurn: true },
  'delivery/tool-error': { isJudgedOnTurn: true },
  'tool/path-not-sent': { isJudgedOnTurn: true },
  'presentation/dropped': { isJudgedOnTurn: true },
  'presentation/text-dropped': { isJudgedOnTurn: true },
  'presentation/invalid-block': { isJudgedOnTurn: true },
  'presentation/value-too-long': { isJudgedOnTurn: true },
  'a2ui/no-kind': { isJudgedOnTurn: true },
  'a2ui/not-started': { isJudgedOnTurn: true },
  'a2ui/unknown-component': { isJudgedOnTurn: true },
  'speech/beside-file': { isJudgedOnTurn: true },
};

const forecastOf = ({ code }: Finding): Forecast => FORECASTS[code] ?? {};
const stops = (found: Finding) => (catalogue[found.code].fatal || forecastOf(found).outcome === 'fails') && !found.isAssumed;

export const isExample = ({ accepted, predictions }: Pick<Output, 'accepted' | 'predictions'>): boolean =>
  !accepted && predictions.some(({ code }) => catalogue[code].example);

/** The predictions that hold in a turn. One that rests on settings which were not seen is only a note. */
export function predictionsInTurn(predictions: Finding[], { config }: Settings): Finding[] {
  return predictions.flatMap((found) => {
    const { isJudgedOnTurn, assumesDefaults } = forecastOf(found);
    if (isJudgedOnTurn) return [];
    const message = `The gateway’s settings were not seen. By default: ${found.message}`;
    return assumesDefaults && !config ? { ...found, severity: 'info', message, isAssumed: true } : found;
  });
}

export const passesParser = ({ accepted, predictions }: Output): boolean =>
  accepted !== false || predictions.some((found) => forecastOf(found).outcome === 'goes on');

/** The prediction by which an output fails after the parser has accepted it. */
export const predictedFailure = ({ predictions }: Output): Finding | undefined => predictions.find(stops);

export const isStopped = (output: Output): boolean =>
  !passesParser(output) || Boolean(predictedFailure(output) ?? output.stoppedAt);

/** Whether an output that the rules refuse may still reach the reader. */
export const mayBeOverruled = ({ predictions }: Output, { isUntested }: ObservedTurn): boolean =>
  isUntested || predictions.some((found) => forecastOf(found).step === 'shown');

const ORDER = ['parsed', 'gateway', 'loaded', 'shown', 'sent'];

/** The predictions that no observation has replaced. One that is about to be replaced is not shown meanwhile. */
export function standing(predictions: Finding[], stages: Stage[]): Finding[] {
  return predictions.filter((found) => {
    const { step: name, explainsFailure, outcome } = forecastOf(found);
    if (!name) return true;
    const passed = stages.some((at) => at.status === 'ok' && ORDER.indexOf(at.name) >= ORDER.indexOf(name));
    const isDecided = stages.some(
      ({ status, name: at }) => status === 'failed' || (status === 'waiting' && ORDER.indexOf(at) <= ORDER.indexOf(name)),
    );
    return outcome !== 'goes on' && !passed && (explainsFailure || !isDecided);
  });
}
