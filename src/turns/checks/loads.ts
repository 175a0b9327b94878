import type { HttpEvent, Logged } from '../../events/event.ts';
import { parseUrl } from '../../general/fields.ts';
import { routeOf } from '../../openclaw/routes.ts';
import { counted, quote } from '../../problems/problem.ts';
import type { Fact } from '../assemble/evidence.ts';
import type { Case } from './case.ts';
import { type Finding, inferred, observed } from './model.ts';

export type Load =
  { state: 'none' } | { state: 'ok' | 'unclear'; note: string; url: string } | { state: 'failed'; finding: Finding };

const CREDENTIALS = {
  sent: 'It carried a credential.',
  empty: 'Its Authorization header was empty.',
  none: 'It carried no credential.',
  unknown: '',
};
const BLOCKED_FRAME = /BLOCKED_BY_(?:RESPONSE|CSP)|XFO|CSP_FRAME|FRAME_ANCESTOR/i;

/** The page cancels loads whenever it redraws a bubble. */
const isCancelled = ({ error = '' }: HttpEvent) => /abort|cancel/i.test(error);
const isHttp = (fact: Fact): fact is Logged<HttpEvent> => fact.kind === 'http';
const pathOf = (url: string) => parseUrl(url, 'http://localhost')?.pathname ?? url;
const addressOf = (url: string) => (parseUrl(url)?.host ?? '') + pathOf(url);

function credentialNote(request: HttpEvent, { gateway }: Case): string {
  const route = routeOf(request.url);
  if (route.name !== 'canvas')
    return request.url.includes('mediaTicket=')
      ? 'It carried a ticket, which lasts five minutes.'
      : CREDENTIALS[request.credential];
  if (!route.capability) return 'Its URL had no capability prefix.';
  const capability = gateway.capability(route.capability);
  if (!capability) return 'Its URL had a capability that this connection was not given.';
  const age = counted(Math.floor((request.time - capability.issuedAt) / 60_000), 'minute');
  return `Its capability was issued ${age} earlier and ${capability.replaced ? 'had been replaced' : 'never renewed'}; one lasts about ten minutes.`;
}

/** How the last attempt to load something went. Earlier failures have healed, and are not reported. */
export function judgeLoad(facts: Fact[], what: string, expects: 'frame' | 'media' | 'json', context: Case): Load {
  const attempts = facts.filter((fact) => fact.kind === 'csp' || (isHttp(fact) && !isCancelled(fact)));
  const last = attempts.at(-1);
  if (last?.kind === 'csp') {
    const code = expects === 'frame' ? 'load/framing-denied' : 'load/blocked-request';
    return {
      state: 'failed',
      finding: observed(code, `The page’s ${last.directive} policy blocked ${what}.`, 'It was never requested.', [last.key]),
    };
  }
  if (!last || !isHttp(last)) return { state: 'none' };

  const requests = attempts.filter(isHttp);
  const first =
    requests.findLast(({ url }) => routeOf(url).name !== 'other') ?? requests.findLast(({ redirect }) => redirect) ?? last;
  const chain = requests.slice(requests.indexOf(first));
  const events = chain.map(({ key }) => key);
  const redirect = chain.findLast((request) => request.redirect)?.redirect;
  const failed = (code: Finding['code'], how: string, effect: string, make = observed): Load => ({
    state: 'failed',
    finding: make(
      code,
      `The request for ${what} ${redirect ? `was redirected to ${quote(addressOf(redirect))} and ` : ''}${how}`,
      effect,
      events,
    ),
  });
  const blank =
    expects === 'frame'
      ? 'The frame shows the error in place of the document.'
      : 'The page shows a broken or unavailable attachment.';

  if (expects === 'frame' && (last.deniesFraming || BLOCKED_FRAME.test(last.error ?? ''))) {
    return failed(
      'load/framing-denied',
      'ended at a page that forbids framing.',
      redirect
        ? 'The frame holds a proxy’s login page, blocked, and not the widget.'
        : 'The frame shows the browser’s blocked page.',
    );
  }
  if (last.status === 401 || last.status === 403) {
    const effect = expects === 'json' ? 'The path was never checked, whatever the card says.' : blank;
    return failed('load/unauthorized', `got ${last.status}. ${credentialNote(first, context)}`.trim(), effect);
  }
  if (last.status === 404 || last.status === 410)
    return failed('load/not-found', `got ${last.status} at ${quote(pathOf(last.url).replace(/^.*\/cap\/[^/]+/, ''))}.`, blank);
  if (redirect && last.redirect && expects === 'frame' && routeOf(redirect).name === 'other') {
    return failed(
      'load/framing-denied',
      'left the gateway; the extension cannot see that host.',
      'A login page there will not show the widget.',
      inferred,
    );
  }
  const answered = last.status >= 200 && last.status < 400;
  if (answered && expects !== 'frame' && last.contentType?.startsWith('text/html')) {
    return failed('load/wrong-content-type', `got a web page from ${quote(pathOf(last.url))}.`, blank);
  }
  if (answered && last.via === 'element' && last.error)
    return failed(
      'load/wrong-content-type',
      `got ${last.status} from ${quote(pathOf(last.url))}, but the browser could not decode it.`,
      blank,
      inferred,
    );
  if (answered) return { state: 'ok', note: `${last.status} ${last.contentType ?? ''}`.trim(), url: last.url };
  return {
    state: 'unclear',
    note: last.status
      ? `The server answered ${last.status}; see the gateway’s and the proxy’s logs.`
      : `No answer${last.error ? ` (${last.error})` : ''}.`,
    url: last.url,
  };
}
