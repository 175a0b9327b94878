import { type EmbedTarget, embedTitleOf, type TargetOf } from '../../../openclaw/embed-target.ts';
import { routeOf } from '../../../openclaw/routes.ts';
import { quote } from '../../../problems/problem.ts';
import { awaitsPage, unseen } from '../../readers/page/view.ts';
import type { Finding } from '../../receipts/finding.ts';
import type { Check, ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Step } from '../../receipts/trail.ts';
import { extended, reaches, statusOf, step } from '../../receipts/trail.ts';
import type { Embed } from '../../turn.ts';
import { callsOfApp } from './app-calls.ts';
import { lastLoad, ranInTurn, silenceOf, withBehaviour } from './behaviour.ts';
import { byId } from './by-id.ts';
import { byUrl } from './by-url.ts';
import { drawnOf } from './drawn.ts';
import { mcpApp } from './mcp-app.ts';
import type { DrawnEmbed, Tracer } from './tracer.ts';
import { youTube } from './youtube.ts';

const TRACERS: { [Kind in EmbedTarget['kind']]: Tracer<TargetOf<Kind>> } = {
  'by-id': byId,
  'by-url': byUrl,
  'mcp-app': mcpApp,
  youtube: youTube,
};
const tracerOf = (target: EmbedTarget) => TRACERS[target.kind] as Tracer<EmbedTarget>;

/** Without the page's settings, whether external embeds are allowed is not known. */
function withoutGuessedBlock(embed: Embed, { record }: ObservedTurn): Embed {
  if (record.settings.config || !embed.findings.some(({ code }) => code === 'embed/external-blocked')) return embed;
  const findings = embed.findings.map((finding) =>
    finding.code === 'embed/external-blocked'
      ? { ...finding, severity: 'info' as const, message: `The gateway’s settings were not seen. By default: ${finding.message}` }
      : finding,
  );
  return { ...embed, findings, trail: embed.trail.filter(({ name }) => name !== 'loaded'), outcome: 'unknown' };
}

const hasFrame = ({ src, sandbox }: DrawnEmbed) => src !== undefined || sandbox !== undefined;

/** The page builds a widget anew when it reconnects or scrolls, and that can fail although the widget has run before. */
const errorInPlaceOf = (drawn: DrawnEmbed[]) => (drawn.some(hasFrame) ? undefined : drawn.find(({ alert }) => alert)?.alert);

function shownStep(drawn: DrawnEmbed[], loaded: boolean, isLoading: boolean, turn: ObservedTurn): Step {
  if (isLoading && awaitsPage(turn)) return step('shown', 'waiting', 'Its document is still loading.');
  if (!drawn.length) return unseen(turn);
  const error = errorInPlaceOf(drawn);
  if (error) return step('shown', 'unknown', `In place of its frame, the page says ${quote(error)}.`);
  const frame = drawn.find(hasFrame);
  if (!frame) return step('shown', loaded ? 'ok' : 'unknown', 'It has its place in the bubble.');
  return loaded
    ? step('shown', 'ok', `A frame with sandbox “${frame.sandbox ?? ''}”.`)
    : step('shown', 'unknown', 'It has a frame, whose content cannot be seen from here.');
}

const nameOf = ({ preview }: Embed) => quote(embedTitleOf(preview) ?? '');

/** An outside page has no script of ours, and none runs under the strict sandbox. */
const canBeHeard = (target: EmbedTarget, { record }: ObservedTurn) =>
  record.settings.config?.embedSandbox !== 'strict' &&
  target.kind !== 'youtube' &&
  (target.kind !== 'by-url' || routeOf(target.url).name === 'canvas');

function trace(embed: Embed, all: Embed[], turn: ObservedTurn): Embed {
  const { target } = embed;
  if (!target || embed.outcome === 'failed') return embed;
  const drawn = drawnOf(embed, all, turn.bubbles?.flatMap(({ frames }) => frames) ?? []);
  const name = nameOf(embed);
  const load = lastLoad(target, turn);
  const { stages, shown, ...facts } = tracerOf(target).trace({ target, name, drawn, hasRun: load !== undefined }, turn);
  const loaded = statusOf(stages, 'loaded') === 'ok';
  // The page lays a frame out only after its document has loaded.
  const isLoading = load ? !load.size?.width : loaded && canBeHeard(target, turn);
  const traced = extended(embed, [...stages, shown ?? shownStep(drawn, loaded, isLoading, turn)]);
  // A request names only the document, which another turn may embed too.
  const isItsOwn =
    turn.endsAtGateway || ranInTurn(target, turn) || drawnOf(embed, all, [...turn.record.framesSeen.values()]).length > 0;
  // What the text alone suggests gives way to what the page met with.
  const isOutdated = ({ code }: Finding) =>
    code === 'embed/external-blocked' || code === 'embed/invalid-ref'
      ? loaded
      : code === 'embed/not-served' && stages.some(({ status }) => status !== 'unknown');
  const findings = traced.findings.filter((finding) => !isOutdated(finding));
  const isShown = loaded && isItsOwn && !shown && !errorInPlaceOf(drawn);
  const outcome = reaches(traced.trail, 'failed') ? 'failed' : isShown ? 'shown' : 'unknown';
  // An error page in the iframe is no widget.
  return outcome === 'failed' && !loaded
    ? { ...traced, ...facts, findings, outcome }
    : withBehaviour({ ...traced, ...facts, findings, outcome }, target, name, facts.html, turn);
}

function withAppCalls(embed: Embed, turn: ObservedTurn): Embed {
  if (embed.target?.kind !== 'mcp-app') return embed;
  const { calls, findings } = callsOfApp(embed.target.viewId, nameOf(embed), turn);
  return { ...embed, calls, findings: [...embed.findings, ...findings] };
}

export const embeds: Check = {
  name: 'Embeds',
  only: 'page',
  run(turn, results) {
    const traced = results.embeds.map((embed) =>
      withAppCalls(trace(withoutGuessedBlock(embed, turn), results.embeds, turn), turn),
    );
    return { embeds: traced, reservations: traced.flatMap((embed) => silenceOf(embed, nameOf(embed), turn)) };
  },
};
