import type { HttpEvent } from '../../../../events/event.ts';
import { hasTicket, routeOf } from '../../../../openclaw/routes.ts';
import { counted } from '../../../../problems/problem.ts';
import type { ReadonlyGateway } from '../../../assemble/gateway.ts';

export interface Cause {
  note: string;
  advice: string;
}

const MINUTE = 60_000;
const CAPABILITY_LIFE = 10 * MINUTE;
const TICKET_LIFE = 5 * MINUTE;

const CREDENTIALS = {
  sent: 'The request carried a credential.',
  empty: 'Its Authorization header was empty.',
  none: 'The request carried no credential.',
  unknown: '',
};

function capabilityCause(secret: string | undefined, time: number, gateway: ReadonlyGateway): Cause {
  if (secret === undefined) {
    const advice = gateway.surfaceUrl
      ? 'Reload the page, which then builds the frame with its capability.'
      : 'Allow and enable the gateway’s canvas plugin, which gives the page its capability.';
    return { note: 'Its URL had no capability prefix.', advice };
  }
  const advice = 'Reload the page for a fresh capability.';
  const capability = gateway.capability(secret);
  if (!capability) return { note: 'Its URL had a capability that this connection was not seen to get.', advice };
  const age = time - capability.issuedAt;
  const replaced = (capability.replacedAt ?? Infinity) <= time;
  const issued = `Its capability was issued ${counted(Math.floor(age / MINUTE), 'minute')} earlier`;
  const note = `${issued} and ${replaced ? 'had been replaced' : 'never renewed'}; one lasts about ten minutes.`;
  if (replaced || age >= CAPABILITY_LIFE) return { note, advice };
  return {
    note,
    advice: 'Behind a proxy, let /__openclaw__/cap/ through without a login; otherwise reload the page for a fresh capability.',
  };
}

function ticketCause(age: number | undefined): Cause {
  const proxy = 'Have the proxy pass /api/chat/media/ and /__openclaw__/ on with their query, and without a login.';
  if (age !== undefined && age < TICKET_LIFE) return { note: 'The request’s ticket had not expired.', advice: proxy };
  const reload = 'Reload the page for a fresh ticket.';
  return {
    note: 'The request carried a ticket, which expires after five minutes.',
    advice: age ? reload : `${reload.slice(0, -1)}, and if it fails again, h${proxy.slice(1)}`,
  };
}

function bearerCause({ credential }: HttpEvent, { signIn }: ReadonlyGateway): Cause {
  const note = CREDENTIALS[credential];
  if (credential === 'sent') {
    const advice =
      'Behind a proxy, forward the Authorization header; otherwise upgrade this release, which refuses its own page’s credential there.';
    return { note, advice };
  }
  const advice = 'Enter the gateway token in the Control UI’s connection settings, or upgrade OpenClaw.';
  if (signIn.deviceToken !== false || signIn.sharedSecret) return { note, advice };
  const signedIn = signIn.method ? `Signing in by ${signIn.method}` : 'The handshake';
  return { note: `${note} ${signedIn} left the page with no token to send, so a reload cannot help.`.trim(), advice };
}

/** Why a request got 401 or 403. `grantedAt` is when its ticket was issued. */
export function unauthorizedCause(request: HttpEvent, gateway: ReadonlyGateway, grantedAt?: number): Cause {
  const route = routeOf(request.url);
  if (route.name === 'canvas') return capabilityCause(route.capability, request.time, gateway);
  if (route.name === 'other' || route.name === 'sandbox')
    return { note: 'That server wants a login, which the page does not send.', advice: 'Serve it without a login.' };
  return hasTicket(request.url) ? ticketCause(grantedAt && request.time - grantedAt) : bearerCause(request, gateway);
}
