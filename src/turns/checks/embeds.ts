import { frameAddress, widgetId } from '../../normalizer/frame.ts';
import { normalize } from '../../normalizer/normalize.ts';
import type { Preview } from '../../normalizer/types.ts';
import { routeOf } from '../../openclaw/routes.ts';
import { quote } from '../../problems/problem.ts';
import { type Answer, type Fact, subjectOf } from '../assemble/evidence.ts';
import { latest } from '../assemble/record.ts';
import { type Case, unseenNote } from './case.ts';
import { judgeLoad } from './loads.ts';
import { type Embed, type Finding, inferred, observed, type Step, step, trailOf } from './model.ts';
import { writtenIn } from './written.ts';

interface Progress {
  steps: Step[];
  finding?: Finding;
}

const failedAt = (name: Step['name'], finding: Finding, before: Step[] = []): Progress => ({
  steps: [...before, step(name, 'failed', finding.message)],
  finding,
});
const pending = (name: Step['name'], { recent }: Case, note: string) =>
  step(name, recent ? 'waiting' : 'unknown', recent ? 'The page has not loaded it yet.' : note);

/** The frames in this turn's bubbles that can only be this preview's. */
function framesOf({ title }: Preview, { bubbles = [] }: Case, alone: boolean) {
  return bubbles.flatMap(({ frames }) => frames).filter((frame) => alone || (title !== undefined && frame.title === title));
}

function sandboxProgress(answer: Answer, alerted: boolean, context: Case): Progress {
  const served = [step('gateway', 'ok', 'The gateway sent the document.')];
  if (context.turn.settings.config?.embedSandbox === 'strict')
    return { steps: [...served, step('loaded', 'ok', 'Shown directly, without scripts.')] };
  const facts = context
    .facts('sandbox')
    .filter(
      (fact) => fact.kind === 'proxy' || fact.kind === 'csp' || (fact.kind === 'http' && !/abort|cancel/i.test(fact.error ?? '')),
    );
  const last = facts.at(-1);
  const load = judgeLoad(facts, 'the widget sandbox', 'frame', context);
  if (last?.kind === 'proxy' || (load.state === 'ok' && !alerted))
    return { steps: [...served, step('loaded', 'ok', 'The widget sandbox answered.')] };
  if (load.state === 'failed' && load.finding.code === 'load/framing-denied') return failedAt('loaded', load.finding, served);
  if (!last && !alerted) return { steps: [...served, pending('loaded', context, 'No request for the widget sandbox was seen.')] };
  const how = last?.kind === 'http' ? ` (${last.error ?? `status ${last.status}`})` : '';
  const what = `The browser cannot reach the widget sandbox${answer.sandboxPort ? ` on port ${answer.sandboxPort}` : ''}${how}; the gateway itself is fine.`;
  return failedAt(
    'loaded',
    (last ? observed : inferred)('load/sandbox-unreachable', what, 'The page shows an error in place of the widget.', [
      last?.key ?? answer.key,
    ]),
    served,
  );
}

function widgetProgress(id: string, answers: Fact[], alerted: boolean, context: Case): Progress {
  const answer = answers.at(-1);
  if (answer?.kind !== 'answer')
    return { steps: [pending('gateway', context, 'The page has not asked for it; it asks only for embeds on screen.')] };
  if (answer.error === undefined)
    return answer.asked && !alerted
      ? { steps: [step('gateway', 'ok', 'The gateway sent the document when asked.')] }
      : sandboxProgress(answer, alerted, context);
  const what = `The gateway has no usable document ${quote(id)}: ${quote(answer.error)}`;
  return failedAt(
    'gateway',
    observed('load/document-unavailable', what, 'The page shows an error in place of the widget.', [answer.key]),
  );
}

function frameProgress(loads: Fact[], preview: Preview, context: Case): Progress {
  const last = loads.at(-1);
  const route = last?.kind === 'http' ? routeOf(last.url) : undefined;
  // Older releases first ask without a capability, get 401, and ask again when the run ends.
  const willRetry =
    last?.kind === 'http' && last.status === 401 && route?.name === 'canvas' && !route.capability && context.recent;
  const load = judgeLoad(willRetry ? [] : loads, quote(preview.title ?? preview.viewId ?? preview.url ?? ''), 'frame', context);
  if (load.state === 'failed') return failedAt('loaded', load.finding);
  if (load.state === 'none')
    return { steps: [pending('loaded', context, 'No request was seen. The extension sees only hosts that it is enabled on.')] };
  const earlier = loads.findLast((fact) => fact.kind === 'http' && fact.status >= 400);
  const healed =
    load.state === 'ok' && earlier?.kind === 'http'
      ? ` An earlier try got ${earlier.status} ${earlier.url.includes('/cap/') ? 'with' : 'without'} a capability.`
      : '';
  return { steps: [step('loaded', load.state === 'ok' ? 'ok' : 'unknown', load.note + healed)] };
}

function traceEmbed(embed: Embed, alone: boolean, context: Case): Embed {
  const { preview } = embed;
  if (!preview?.url || !embed.accepted) return embed;
  const address = frameAddress(preview.url, true);
  const loads = typeof address === 'string' ? [] : context.facts(subjectOf(routeOf(preview.url)));
  let { findings, trail } = embed;
  if (embed.outcome === 'failed') {
    // Without the page's settings a block is only a guess, and a load disproves it.
    if (context.turn.settings.config || !loads.length) return embed;
    findings = findings.filter(({ code }) => code !== 'embed/external-blocked');
    trail = trail.slice(0, -1);
  }

  const id = widgetId(preview, context.rules.release);
  const answers = id ? context.facts(`document ${id}`) : [];
  const frames = framesOf(preview, context, alone);
  const alerted = frames.some(({ alert }) => alert);
  const { steps, finding } =
    id && (answers.length || !loads.length)
      ? widgetProgress(id, answers, alerted, context)
      : frameProgress(loads, preview, context);
  const loaded = steps.some(({ name, status }) => name === 'loaded' && status === 'ok');
  const shown =
    frames.length && loaded
      ? step('shown', 'ok', `A frame with sandbox “${frames[0]?.sandbox ?? ''}”.`)
      : step('shown', 'unknown', frames.length ? 'It has a frame, whose content cannot be seen from here.' : unseenNote(context));
  return {
    ...embed,
    outcome: finding ? 'failed' : loaded ? 'shown' : 'unknown',
    findings: finding ? [...findings, finding] : findings,
    trail: trailOf([...trail, ...steps, shown]),
  };
}

/** Each embed once, whether the text, a stored block or a tool result carried it. */
export function traceEmbeds(written: Embed[], fromTools: { preview: Preview; event: number }[], context: Case): Embed[] {
  const { turn, rules } = context;
  const copies = [...[...turn.rows.values()].map(latest), turn.final].filter((copy) => copy !== undefined);
  const carried = [
    ...copies.flatMap(({ blocks, event }) =>
      blocks
        .filter(({ type }) => type === 'canvas' || type === 'present_view')
        .map((block) => ({ block, event, where: 'In a stored canvas block.' })),
    ),
    ...fromTools.map(({ preview, event }) => ({ block: { type: 'canvas', preview }, event, where: 'In a tool result.' })),
  ];
  const identity = ({ preview, findings }: Embed) => preview?.url ?? preview?.viewId ?? findings[0]?.message;
  const embeds = [...written];
  const seen = new Set(written.filter(({ accepted }) => accepted).map(identity));
  for (const { block, event, where } of carried) {
    const result = normalize(
      { role: 'assistant', content: [block] },
      { release: rules.release, allowExternalEmbedUrls: turn.settings.config?.allowExternalEmbedUrls },
    );
    for (const embed of writtenIn(result, [event], where).embeds) {
      if (!seen.has(identity(embed))) embeds.push(embed);
      seen.add(identity(embed));
    }
  }
  const alone = embeds.filter(({ accepted }) => accepted).length === 1;
  return embeds.map((embed) => traceEmbed(embed, alone, context));
}
