import { parseUrl } from '../../../general/fields.ts';
import type { EmbedTarget } from '../../../openclaw/embed-target.ts';
import { embedKeyOf } from '../../../openclaw/embed-target.ts';
import { PHRASES } from '../../../openclaw/phrases.ts';
import { routeOf } from '../../../openclaw/routes.ts';
import { SANDBOX_LOADED } from '../../../openclaw/widget-protocol.ts';
import { quote } from '../../../problems/problem.ts';
import { judgeLoad, type LoadVerdict, lastAttempt } from '../../readers/page/loads/judge-load.ts';
import { noRedraw } from '../../readers/page/view.ts';
import { type Finding, inferred, observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { failedAt, type Stage, step } from '../../receipts/trail.ts';
import type { Given } from './tracer.ts';
import { pending, type Traced } from './tracer.ts';

/** A capture of version 1 does not say whose a message of the sandbox is. */
const messagesOf = (embed: string) => [embed, ''].map((id) => ({ name: 'sandbox-message', id }) as const);

/** Undefined if the gateway did not say where its sandbox is. */
export function isAtSandbox(address: string, { sandboxPort, sandboxOrigin }: Given): boolean | undefined {
  const url = parseUrl(address);
  if (sandboxOrigin) return url?.origin === parseUrl(sandboxOrigin)?.origin;
  return sandboxPort ? url?.port === String(sandboxPort) : undefined;
}

function reachAdvice({ sandboxPort, sandboxOrigin, isApp }: Given, { gateway }: ObservedTurn): string {
  if (sandboxOrigin)
    return `Route ${sandboxOrigin}, which mcp.apps.sandboxOrigin names, to the gateway’s sandbox port, without a login.`;
  const port = sandboxPort ? `port ${sandboxPort}` : 'the sandbox port';
  if (gateway.socketUrl?.startsWith('wss:'))
    return `Put ${port}, which speaks plain HTTP, behind an https host of its own, and name that host in mcp.apps.sandboxOrigin.`;
  return `Forward or expose ${port} too${isApp ? '' : ', or use embedSandbox "strict", which needs no second port but runs no scripts'}.`;
}

function unreachable(given: Given, how: string, event: number | undefined, turn: ObservedTurn): Finding {
  const place = given.sandboxOrigin
    ? ` at ${parseUrl(given.sandboxOrigin)?.host}`
    : given.sandboxPort
      ? ` on port ${given.sandboxPort}`
      : '';
  return (event === undefined ? inferred : observed)('load/sandbox-unreachable', {
    what: `The browser cannot reach the widget sandbox${place}${how}; the gateway itself is fine.`,
    advice: reachAdvice(given, turn),
    events: [event ?? given.event],
  });
}

function alertFinding(alert: string, given: Given, load: LoadVerdict, turn: ObservedTurn): Finding {
  if (load.state !== 'ok') return unreachable(given, '', undefined, turn);
  return observed('load/failed', {
    what: `The widget sandbox responded with ${load.request.status}, but was not ready in time, and the page says ${quote(alert)}.`,
    advice: 'Click Retry in the page, since the sandbox’s port is fine.',
    events: [load.request.key, turn.record.view?.key],
  });
}

/** Whether the sandbox took the HTML. One address serves every widget, so only what follows this one's HTML counts. */
export function sandboxStage({ drawn, target, hasRun }: Traced<EmbedTarget>, given: Given, turn: ObservedTurn): Stage {
  // A change of settings can give later widgets another address.
  const isOthers = (url: string) => routeOf(url).name === 'sandbox' && isAtSandbox(url, given) === false;
  // The browser tells of a frame's request by another way than the page tells of its socket, so only times are in order.
  const loads = turn.evidence({ name: 'sandbox' }).filter(({ time, url }) => time >= given.since && !isOthers(url));
  const messages = messagesOf(embedKeyOf(target)).flatMap((resource) => turn.evidence(resource));
  const load = judgeLoad(loads, { what: 'the widget sandbox', expects: 'document' }, turn);
  const last = lastAttempt(loads);
  const viewEvent = turn.record.view?.key ?? -1;
  const alert = viewEvent > given.event ? drawn.find((embed) => embed.alert)?.alert : undefined;
  const confirmed = messages.some(({ message, key }) => message === SANDBOX_LOADED && key > given.event);

  if (hasRun || (confirmed && !alert)) return step('loaded', 'ok', 'The widget sandbox loaded it.');
  if (load.state === 'failed' && load.finding.code === 'load/framing-denied') return failedAt('loaded', load.finding);
  if (load.state === 'failed' && last?.kind === 'http')
    return failedAt('loaded', {
      ...unreachable(given, ` (${last.error ?? `status ${last.status}`})`, last.key, turn),
      absence: load.finding.absence,
    });
  if (alert && !PHRASES.sandbox.test(alert)) return step('loaded', 'unknown', `The page said ${quote(alert)}.`);
  if (alert)
    return failedAt('loaded', { ...alertFinding(alert, given, load, turn), absence: { ...noRedraw(turn), after: given.event } });
  if (load.state === 'unclear') return step('loaded', 'unknown', load.note);
  if (load.state === 'ok' && turn.lacksPage) return step('loaded', 'ok', 'The widget sandbox responded.');
  return pending('loaded', turn, 'The widget sandbox was not seen to load it.');
}
