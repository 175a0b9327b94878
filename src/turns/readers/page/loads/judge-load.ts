import type { HttpEvent, Logged } from '../../../../events/event.ts';
import { wasCancelled } from '../../../../events/http.ts';
import { parseUrl } from '../../../../general/fields.ts';
import { routeOf } from '../../../../openclaw/routes.ts';
import type { ProblemCode } from '../../../../problems/catalogue.ts';
import { quote } from '../../../../problems/problem.ts';
import type { Load } from '../../../assemble/evidence.ts';
import { type Finding, inferred, observed } from '../../../receipts/finding.ts';
import type { ObservedTurn } from '../../../receipts/observed-turn.ts';
import { notFoundAdvice, pathOf, webPageAdvice } from './misrouted.ts';
import { unauthorizedCause } from './unauthorized.ts';

export type LoadVerdict =
  | { state: 'none' }
  | { state: 'ok'; note: string; request: Logged<HttpEvent> }
  | { state: 'unclear'; note: string }
  | { state: 'failed'; finding: Finding };

export interface Wanted {
  /** Completes “The request for …”. */
  what: string;
  expects: 'document' | 'media' | 'json';
  /** When the gateway issued the ticket for it. */
  grantedAt?: number;
  /** The page got the same file by another request, so a failure of this one harms nobody. */
  isSpare?: boolean;
}

/** One attempt: its first request, and the one that its redirects ended at. */
interface Attempt {
  first: Logged<HttpEvent>;
  last: Logged<HttpEvent>;
  redirect?: string;
}

interface Failure {
  code: ProblemCode;
  how: string;
  effect?: string;
  advice?: string;
  guessed?: boolean;
}

const FRAMING_ERROR = /BLOCKED_BY_(?:RESPONSE|CSP)|XFO|CSP_FRAME|FRAME_ANCESTOR/i;

/** The page tries again by itself within this time, if it does. */
const RETRY = 3000;
const noRetry = ({ key, time }: Load) => ({ of: 'page', after: key, until: time + RETRY }) as const;

/** An element that a policy has blocked also reports an error, although it made no request. */
function isAttempt(load: Load, at: number, loads: Load[]): boolean {
  if (load.kind === 'csp') return true;
  const isEcho = load.via === 'element' && !load.status && loads.slice(0, at).some(({ kind }) => kind === 'csp');
  return !isEcho && !wasCancelled(load);
}

const isHttp = (load: Load): load is Logged<HttpEvent> => load.kind === 'http';
const wasServed = ({ status }: HttpEvent) => status >= 200 && status < 400;

export const lastAttempt = (loads: Load[]): Load | undefined => loads.findLast(isAttempt);

function framingFailure({ last, redirect }: Attempt): Failure | undefined {
  const code = 'load/framing-denied';
  const advice = 'Let /__openclaw__/cap/ through your proxy without a login.';
  if (last.deniesFraming || FRAMING_ERROR.test(last.error ?? '')) {
    const how = 'ended at a page that forbids framing.';
    if (redirect) return { code, how: 'ended at what is probably a login page, which forbids framing.', advice };
    const isOutside = routeOf(last.url).name === 'other';
    return {
      code,
      how,
      advice: isOutside
        ? 'Embed a page that allows framing, or send a link.'
        : 'Stop the proxy from adding X-Frame-Options or frame-ancestors on this path.',
    };
  }
  return undefined;
}

function statusFailure({ first, last }: Attempt, { expects, grantedAt }: Wanted, turn: ObservedTurn): Failure | undefined {
  const { status, error } = last;
  if (status === 401 || status === 403) {
    const { note, advice } = unauthorizedCause(first, turn.gateway, grantedAt);
    const effect = expects === 'json' ? 'The gateway never checked the path, so the card’s reason is wrong.' : undefined;
    return { code: 'load/unauthorized', how: `got ${status}. ${note}`.trim(), advice, effect };
  }
  if (status === 404 || status === 410) {
    const path = pathOf(last.url).replace(/^.*\/cap\/[^/]+/, '');
    return { code: 'load/not-found', how: `got ${status} at ${quote(path)}.`, advice: notFoundAdvice(last, turn) };
  }
  if (wasServed(last)) return undefined;
  if (!status) {
    const advice = `Check that this browser can reach ${parseUrl(last.url)?.host}.`;
    return { code: 'load/failed', how: `got no response (${error}).`, advice };
  }
  const byProxy = status >= 502 && status <= 504;
  const advice = byProxy
    ? 'Check that the proxy forwards this path to a server that is up, and read the proxy’s log.'
    : undefined;
  return { code: 'load/failed', how: `got ${status}.`, advice };
}

function contentFailure({ last }: Attempt, turn: ObservedTurn): Failure | undefined {
  const code = 'load/wrong-content-type';
  const from = quote(pathOf(last.url));
  if (last.contentType?.startsWith('text/html'))
    return { code, how: `got a web page from ${from}.`, advice: webPageAdvice(last, turn) };
  if (last.via !== 'element' || !last.error) return undefined;
  const advice = 'Open the file to see whether it is whole, and send a format that browsers play, such as PNG, MP3 or MP4.';
  return { code, how: `got ${last.status} from ${from}, but the browser could not decode it.`, advice, guessed: true };
}

function loadFailureOf(attempt: Attempt, wanted: Wanted, turn: ObservedTurn): Failure | undefined {
  if (wanted.expects !== 'document') return statusFailure(attempt, wanted, turn) ?? contentFailure(attempt, turn);
  // An error page often forbids framing too, and its status says more.
  const failure = attempt.last.status ? statusFailure(attempt, wanted, turn) : undefined;
  return failure ?? framingFailure(attempt) ?? statusFailure(attempt, wanted, turn);
}

function judgeRequests(requests: Logged<HttpEvent>[], last: Logged<HttpEvent>, wanted: Wanted, turn: ObservedTurn): LoadVerdict {
  let start = requests.length - 1;
  while (requests[start - 1]?.redirect && requests[start - 1]?.url !== requests[start]?.url) start--;
  const chain = requests.slice(start);
  const redirect = chain.findLast((request) => request.redirect)?.redirect;
  const failure = loadFailureOf({ first: chain[0] ?? last, last, redirect }, wanted, turn);
  const detour = redirect ? `was redirected to ${quote((parseUrl(redirect)?.host ?? '') + pathOf(redirect))} and ` : '';
  if (!failure) {
    if (redirect && last.status >= 300 && last.status !== 304)
      return {
        state: 'unclear',
        note: `The request ${detour}could not be followed further. If that address is a login page, nothing will be shown.`,
      };
    return { state: 'ok', note: `${last.status} ${last.contentType ?? ''}`.trim(), request: last };
  }
  const { code, how, effect, advice, guessed } = failure;
  const claim = { what: `The request for ${wanted.what} ${detour}${how}`, effect, advice, events: chain.map(({ key }) => key) };
  const harmless = wanted.isSpare ? ({ effect: 'The page got the file by another request.', severity: 'info' } as const) : {};
  return { state: 'failed', finding: (guessed ? inferred : observed)(code, { ...claim, ...harmless, absence: noRetry(last) }) };
}

/** How the last attempt to load something went. Earlier failures have healed, and are not reported. */
export function judgeLoad(loads: Load[], wanted: Wanted, turn: ObservedTurn): LoadVerdict {
  const last = lastAttempt(loads);
  if (!last) return { state: 'none' };
  if (isHttp(last)) return judgeRequests(loads.filter(isAttempt).filter(isHttp), last, wanted, turn);
  const finding = observed(wanted.expects === 'document' ? 'load/framing-denied' : 'load/blocked-request', {
    what: `The page’s ${last.directive} policy blocked ${wanted.what}.`,
    advice: 'Serve it from the page’s own origin: behind a proxy, forward the Host header, and add no policy of the proxy’s own.',
    events: [last.key],
  });
  return { state: 'failed', finding };
}
