import type { EmbedTarget, TargetOf } from '../../../openclaw/embed-target.ts';
import { quote } from '../../../problems/problem.ts';
import type { WidgetLoad } from '../../assemble/widget-loads.ts';
import type { Check, ObservedTurn } from '../check.ts';
import type { Step } from '../trail.ts';
import { extended, reaches, statusOf, step } from '../trail.ts';
import type { Embed } from '../turn.ts';
import { awaitsPage, unseen } from '../unseen.ts';
import { behaviourNeeds, lastLoad, withBehaviour } from './behaviour.ts';
import { byId } from './by-id.ts';
import { byUrl } from './by-url.ts';
import { drawnOf } from './drawn.ts';
import { mcpApp } from './mcp-app.ts';
import type { DrawnEmbed, Tracer } from './tracer.ts';

const TRACERS: { [Kind in EmbedTarget['kind']]: Tracer<TargetOf<Kind>> } = { 'by-id': byId, 'by-url': byUrl, 'mcp-app': mcpApp };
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

function shownStep(drawn: DrawnEmbed[], loaded: boolean, load: WidgetLoad | undefined, turn: ObservedTurn): Step {
  // The page lays a frame out only after its document has loaded.
  if (load && !load.size?.width && awaitsPage(turn)) return step('shown', 'waiting', 'Its document is still loading.');
  if (!drawn.length) return unseen(turn);
  const error = errorInPlaceOf(drawn);
  if (error) return step('shown', 'unknown', `In place of its frame, the page says ${quote(error)}.`);
  const frame = drawn.find(hasFrame);
  if (!frame) return step('shown', loaded ? 'ok' : 'unknown', 'It has its place in the bubble.');
  return loaded
    ? step('shown', 'ok', `A frame with sandbox “${frame.sandbox ?? ''}”.`)
    : step('shown', 'unknown', 'It has a frame, whose content cannot be seen from here.');
}

function trace(embed: Embed, all: Embed[], turn: ObservedTurn): Embed {
  const { target, preview } = embed;
  if (!target || embed.outcome === 'failed') return embed;
  const drawn = drawnOf(embed, all, turn);
  const name = quote(preview?.title ?? preview?.viewId ?? preview?.url ?? '');
  const load = lastLoad(target, turn);
  const { stages, ...facts } = tracerOf(target).trace({ target, name, drawn, hasRun: load !== undefined }, turn);
  const loaded = statusOf(stages, 'loaded') === 'ok';
  const traced = extended(embed, [...stages, shownStep(drawn, loaded, load, turn)]);
  const findings = loaded ? traced.findings.filter(({ code }) => code !== 'embed/external-blocked') : traced.findings;
  const outcome = reaches(traced.trail, 'failed') ? 'failed' : loaded && !errorInPlaceOf(drawn) ? 'shown' : 'unknown';
  // An error page in the iframe is no widget.
  return outcome === 'failed'
    ? { ...traced, ...facts, findings, outcome }
    : withBehaviour({ ...traced, ...facts, findings, outcome }, target, name, facts.html, turn);
}

export const embeds: Check = {
  name: 'Embeds',
  needs: (turn, results) =>
    results.embeds.flatMap((embed) =>
      embed.target ? [...tracerOf(embed.target).needs(embed.target), ...behaviourNeeds(embed, embed.target, turn)] : [],
    ),
  run: (turn, results) => ({
    embeds: results.embeds.map((embed) => trace(withoutGuessedBlock(embed, turn), results.embeds, turn)),
  }),
};
