import { frameAddress } from '../../../normalizer/frame.ts';
import type { TargetOf } from '../../../openclaw/embed-target.ts';
import { capabilityOf, routeOf } from '../../../openclaw/routes.ts';
import type { Load } from '../../assemble/evidence.ts';
import type { ObservedTurn } from '../check.ts';
import { inferred } from '../finding.ts';
import { judgeLoad, lastAttempt } from '../loads/judge-load.ts';
import { isMixedContent } from '../loads/misrouted.ts';
import { failedAt, type Stage, step } from '../trail.ts';
import { pending, type Traced, type Tracer } from './tracer.ts';

type Target = TargetOf<'by-url'>;

/** Older releases first ask without a capability, get 401, and ask again when the run ends. */
function willRetry(last: Load | undefined, turn: ObservedTurn): boolean {
  if (last?.kind !== 'http' || last.status !== 401 || !turn.recent) return false;
  return routeOf(last.url).name === 'canvas' && !capabilityOf(last.url);
}

function healedNote(loads: Load[]): string {
  const failed = loads.findLast((load) => load.kind === 'http' && load.status >= 400);
  if (failed?.kind !== 'http') return '';
  return ` An earlier try got ${failed.status} ${capabilityOf(failed.url) ? 'with' : 'without'} a capability.`;
}

function mixedContent({ target, name }: Traced<Target>, turn: ObservedTurn): Stage | undefined {
  const isOwn = routeOf(target.url).name === 'canvas';
  if (!isMixedContent(isOwn ? turn.gateway.surfaceUrl : target.url, turn)) return undefined;
  const finding = inferred('load/mixed-content', {
    what: `The page is on https, and ${name} has a plain http address.`,
    effect: 'The frame stays empty.',
    advice: isOwn ? undefined : 'Embed its https address.',
    events: [],
  });
  return failedAt('loaded', finding);
}

function loadedStage(embed: Traced<Target>, turn: ObservedTurn): Stage {
  const loads = turn.evidence(routeOf(embed.target.url));
  const load = judgeLoad(willRetry(lastAttempt(loads), turn) ? [] : loads, { what: embed.name, expects: 'document' }, turn);
  if (load.state === 'ok') return step('loaded', 'ok', load.note + healedNote(loads));
  const blocked = mixedContent(embed, turn);
  if (blocked) return blocked;
  if (load.state === 'failed') return failedAt('loaded', load.finding);
  if (load.state === 'unclear') return step('loaded', 'unknown', load.note);
  return pending('loaded', turn, 'No request was seen. The extension sees only hosts that it is enabled on.');
}

export const byUrl: Tracer<Target> = {
  needs: ({ url }) => (typeof frameAddress(url, true) === 'string' ? [] : [routeOf(url)]),
  trace: (embed, turn) => ({ stages: [loadedStage(embed, turn)] }),
};
