import ipaddr from 'ipaddr.js';
import type { ProblemCode } from '../../problems/catalogue.ts';
import { NOTHING, shrink, slice } from '../scan.ts';

type Refusal = [code: ProblemCode, description: string];

const PRIVATE: Refusal = ['media/private-host', 'is a private address'];
const LOOPBACK: Refusal = ['media/loopback-host', 'is the gateway’s own machine'];
const RESERVED: Refusal = ['media/reserved-host', 'is a reserved address'];

const BY_RANGE: Record<string, Refusal> = {
  loopback: LOOPBACK,
  linkLocal: ['media/link-local-host', 'is a link-local address'],
  private: PRIVATE,
  carrierGradeNat: PRIVATE,
  uniqueLocal: PRIVATE,
  unspecified: RESERVED,
  broadcast: RESERVED,
  multicast: RESERVED,
  reserved: RESERVED,
};

function addressRefusals(address: string): Refusal[] {
  const refusal = BY_RANGE[ipaddr.process(address).range()];
  return refusal ? [refusal] : [];
}

/** Why OpenClaw refuses a host, as the URL parser spells it. No name is looked up. */
export function hostRefusals(hostname: string): Refusal[] {
  if (hostname.startsWith('[')) return [...addressRefusals(hostname.slice(1, -1)), ['media/ipv6-host', 'is an IPv6 literal']];
  const host = slice(hostname, shrink(hostname, { start: 0, end: hostname.length }, NOTHING, /\./));
  const labels = host.split('.');
  const last = labels.at(-1);
  if (labels.includes('')) return [['media/invalid-url', 'has an empty label']];
  if (last === 'localhost' || host === 'localhost.localdomain') return [LOOPBACK];
  if (labels.length === 1 || last === 'local' || last === 'internal') return [['media/internal-host', 'is an internal name']];
  return /^[\d.]+$/.test(host) && ipaddr.IPv4.isValid(host) ? addressRefusals(host) : [];
}
