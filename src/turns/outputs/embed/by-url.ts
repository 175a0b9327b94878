import { parseUrl } from '../../../general/fields.ts';
import type { TargetOf } from '../../../openclaw/embed-target.ts';
import { capabilityOf, routeOf } from '../../../openclaw/routes.ts';
import type { Load } from '../../assemble/evidence.ts';
import { judgeLoad, lastAttempt } from '../../readers/page/loads/judge-load.ts';
import { isMixedContent } from '../../readers/page/loads/misrouted.ts';
import { outcomesDueAt } from '../../receipts/deadlines.ts';
import { inferred } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { failedAt, type Stage, step } from '../../receipts/trail.ts';
import { pending, type Traced, type Tracer } from './tracer.ts';

type Target = TargetOf<'by-url'>;

/** Older releases first ask without a capability, get 401, and ask again when the run ends. */
function isFirstTry(last: Load | undefined): boolean {
  return last?.kind === 'http' && last.status === 401 && routeOf(last.url).name === 'canvas' && !capabilityOf(last.url);
}

/** How long a request may be under way: the page's for a new capability, or a frame's with the old one. */
const UNDER_WAY = 10_000;

/** The page renews its capability after each connection, and then builds its frames again. */
function crossedRenewal(last: Load | undefined, { gateway, evidence }: ObservedTurn): boolean {
  if (last?.kind !== 'http' || last.status !== 401) return false;
  // Reading these has the turn judged again if one comes late, and puts them in its export.
  evidence({ name: 'renewal' });
  const { renewalAskedAt = Infinity, replacedAt = renewalAskedAt } = gateway.capability(capabilityOf(last.url) ?? '') ?? {};
  return renewalAskedAt <= last.time && last.time <= replacedAt + UNDER_WAY;
}

function unseenRetryNote(src: string, { gateway }: ObservedTurn): string {
  const [frame, socket] = [src, gateway.socketUrl ?? src].map((address) => parseUrl(address)?.host);
  const why = ` That address is on ${frame}, and the page on ${socket}; older pages allow frames only from their own.`;
  return `The iframe’s first request got 401, before the page had its access token (capability), and no second request was seen.${frame && frame !== socket ? why : ''}`;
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
    advice: isOwn ? undefined : 'Embed its https address.',
    events: [],
  });
  return failedAt('loaded', finding);
}

function loadedStage(embed: Traced<Target>, turn: ObservedTurn): Stage {
  const loads = turn.evidence(routeOf(embed.target.url));
  const last = lastAttempt(loads);
  if (crossedRenewal(last, turn))
    return pending(
      'loaded',
      turn,
      'The iframe’s request got 401 while the page renewed its access token (capability), and no second request was seen.',
    );
  const retried = embed.drawn.find(({ src }) => src && capabilityOf(src))?.src;
  const isOutdated = isFirstTry(last) && (turn.recent || retried !== undefined);
  const load = judgeLoad(isOutdated ? [] : loads, { what: embed.name, expects: 'document' }, turn);
  if (load.state === 'ok') return step('loaded', 'ok', load.note + healedNote(loads));
  const blocked = mixedContent(embed, turn);
  if (blocked) return blocked;
  if (load.state === 'failed' && isFirstTry(last))
    return failedAt('loaded', {
      ...load.finding,
      absence: { of: 'page', after: last?.key, until: Math.max(outcomesDueAt(turn.record), (last?.time ?? 0) + UNDER_WAY) },
    });
  if (load.state === 'failed') return failedAt('loaded', load.finding);
  if (load.state === 'unclear') return pending('loaded', turn, load.note);
  if (isOutdated && retried) return pending('loaded', turn, unseenRetryNote(retried, turn));
  return pending('loaded', turn, 'No request was seen. The extension sees only hosts that it is enabled on.');
}

export const byUrl: Tracer<Target> = {
  trace: (embed, turn) => ({ stages: [loadedStage(embed, turn)] }),
};
