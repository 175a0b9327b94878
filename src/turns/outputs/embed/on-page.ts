import type { EmbedTarget, TargetOf } from '../../../openclaw/embed-target.ts';
import { embedKeyOf, embedTitleOf } from '../../../openclaw/embed-target.ts';
import { routeOf } from '../../../openclaw/routes.ts';
import { quote } from '../../../problems/problem.ts';
import type { WidgetLoad } from '../../assemble/widget-loads.ts';
import { awaitsPage, unseen } from '../../readers/page/view.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Trace } from '../../receipts/output.ts';
import type { Stage } from '../../receipts/trail.ts';
import { reaches, seenAt, step, unknownAt } from '../../receipts/trail.ts';
import { callsOfApp } from './app-calls.ts';
import { awaitApp, trafficOfApp, withLookAfterResult } from './app-traffic.ts';
import { behaviourOf, lastLoad, ranInTurn } from './behaviour.ts';
import { byId } from './by-id.ts';
import { byUrl } from './by-url.ts';
import { framesOf } from './drawn.ts';
import type { EmbedDetails, EmbedOutput } from './embed.ts';
import { embedsOf } from './find.ts';
import { awaitLook } from './look.ts';
import { mcpApp } from './mcp-app.ts';
import type { DrawnEmbed, Traced, Tracer } from './tracer.ts';
import { youTube } from './youtube.ts';

const TRACERS: { [Kind in EmbedTarget['kind']]: Tracer<TargetOf<Kind>> } = {
  'by-id': byId,
  'by-url': byUrl,
  'mcp-app': mcpApp,
  youtube: youTube,
};

const hasFrame = ({ src, sandbox }: DrawnEmbed) => src !== undefined || sandbox !== undefined;

/** A widget has worked only if its console was recorded from its start until it had loaded. */
function shownStage({ target, name, drawn }: Traced<EmbedTarget>, load: WidgetLoad | undefined, turn: ObservedTurn): Stage {
  const runsScripts =
    target.kind === 'mcp-app' || (turn.record.settings.config?.embedSandbox !== 'strict' && target.kind !== 'youtube');
  // The page lays a frame out only after its document has loaded. An outside page has no script of ours.
  const isLoading = load ? !load.size?.width : runsScripts && (target.kind !== 'by-url' || routeOf(target.url).name === 'canvas');
  if (isLoading && awaitsPage(turn)) return step('shown', 'waiting', 'Its document is still loading.');
  // The page builds a widget anew when it reconnects or scrolls, and that can fail although the widget has run before.
  const error = drawn.some(hasFrame) ? undefined : drawn.find(({ alert }) => alert)?.alert;
  if (error) return unknownAt('shown', 'unknown/page-error', `In place of its frame, the page says ${quote(error)}.`);
  if (!drawn.length && !ranInTurn(target, turn)) return unseen(turn);
  const frame = drawn.find(hasFrame);
  const note = frame ? `A frame with sandbox “${frame.sandbox ?? ''}”.` : 'The page drew it.';
  if (!runsScripts) return seenAt('shown', note, turn.record.view?.key);
  if (!load?.isFromStart || load.loadedAt === undefined)
    return unknownAt('shown', 'unknown/console', `The console of ${name} was not recorded, so script errors may be missing.`);
  const awaited = awaitLook(target.kind === 'mcp-app' ? withLookAfterResult(load, target.viewId, turn) : load, name, turn);
  if (awaited) return awaited;
  return {
    ...seenAt(
      'shown',
      load.expectsLook ? note : `${note} This capture is too old to hold what was visible in it.`,
      (load.look ?? load.size)?.event,
    ),
    needs: [
      { of: 'page', after: load.key, until: load.loadedAt },
      { embed: embedKeyOf(target), after: load.key },
    ],
  };
}

export function embedOnPage(embed: EmbedOutput, turn: ObservedTurn): Trace<EmbedDetails> {
  const { target, preview } = embed;
  if (!target) return { stages: [] };
  const { own } = embedsOf(turn);
  const [now, ever] = [turn.bubbles?.flatMap(({ frames }) => frames) ?? [], [...turn.record.framesSeen.values()]].map((frames) =>
    framesOf(embed, own, frames),
  );
  const load = lastLoad(target, turn);
  const traced = { target, name: quote(embedTitleOf(preview) ?? ''), drawn: now ?? [], hasRun: load !== undefined };
  const { stages, shown, ...details } = (TRACERS[target.kind] as Tracer<EmbedTarget>).trace(traced, turn);
  const app = target.kind === 'mcp-app' ? callsOfApp(target.viewId, traced.name, turn) : undefined;
  const { traffic, findings: refusals = [] } = target.kind === 'mcp-app' ? trafficOfApp(target.viewId, traced.name, turn) : {};
  const ofApp = { findings: [...(app?.findings ?? []), ...refusals], details: { ...details, calls: app?.calls, traffic } };
  // An error page in the iframe is no widget.
  if (reaches(stages, 'failed')) return { stages, ...ofApp };
  const last =
    shown ??
    (traffic && awaitApp(traffic, traced.name, turn)) ??
    shownStage({ ...traced, drawn: (now?.length ? now : ever) ?? [] }, load, turn);
  // A request names only the document, which another turn may embed too.
  const isItsOwn = turn.lacksPage !== undefined || ranInTurn(target, turn) || Boolean(ever?.length);
  const { findings, ...seen } = behaviourOf(embed, traced, details.html, turn);
  return {
    stages: [...stages, isItsOwn ? last : { ...unseen(turn), reason: 'unknown/not-loaded' }],
    // An App that never connected has nothing to draw.
    findings: [...findings.filter(({ code }) => !shown || code !== 'widget/blank'), ...ofApp.findings],
    details: { ...ofApp.details, ...seen },
  };
}
