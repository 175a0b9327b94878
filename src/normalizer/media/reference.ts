import { parseUrl } from '../../general/fields.ts';
import type { Rules } from '../../openclaw/releases.ts';
import { quote } from '../../problems/problem.ts';
import type { Fault } from '../report.ts';
import { hasExtension, isWebUrl } from './file-name.ts';
import { hostRefusals } from './host.ts';

export type Refusal = Pick<Fault, 'code' | 'what'>;

const LONGEST_REFERENCE = 4096;

export const isRooted = (text: string): boolean => /^(?:[/~]|\.\.?[/\\]|\\\\|[a-z]:[/\\])/i.test(text);
export const hasScheme = (text: string): boolean => /^[a-z][a-z\d+.-]*:/i.test(text);
export const climbs = (text: string): boolean => /(?:^|[/\\])\.\.(?:[/\\]|$)/.test(text);
export const hasBadHome = (text: string): boolean => /^~(?![/\\])/.test(text);
export const isPath = (text: string): boolean => isRooted(text) || (!hasScheme(text) && /[/\\]/.test(text));

/** Whether a piece of a MEDIA: line was meant as a reference, and is no word of a caption. */
export const isMeantAsReference = (text: string): boolean => isPath(text) || /^(?:[a-z][\w+.-]*:\S|\.\.$)/i.test(text);

export function withoutFileScheme(text: string, rules: Rules): string {
  return text.replace(rules.fileUrls ? /^file:(?:\/\/)?/i : /^file:\/\//, '');
}

function urlRefusals(reference: string): Refusal[] {
  const url = parseUrl(reference);
  if (!url) return [{ code: 'media/invalid-url', what: `${quote(reference)} is not a valid URL.` }];
  const refusals: Refusal[] = [];
  if (url.protocol !== 'https:') refusals.push({ code: 'media/not-https', what: `${quote(url.origin)} uses http.` });
  if (url.username || url.password)
    refusals.push({ code: 'media/credentials', what: `The URL for ${quote(url.host)} holds a user name or password.` });
  for (const [code, description] of hostRefusals(url.hostname))
    refusals.push({ code, what: `${quote(url.hostname)} ${description}.` });
  return refusals;
}

/** Every reason for which OpenClaw refuses a reference; none if it passes. */
export function refusalsOf(written: string, rules: Rules, { bareName = false } = {}): Refusal[] {
  const reference = withoutFileScheme(written, rules);
  const refusals: Refusal[] = [];
  const refuse = (code: Refusal['code'], what: string) => refusals.push({ code, what: `${quote(written)} ${what}.` });
  if (reference.length > LONGEST_REFERENCE)
    refuse('media/too-long', `is ${reference.length.toLocaleString('en')} characters long`);
  if (isWebUrl(reference)) return [...urlRefusals(reference.slice(0, LONGEST_REFERENCE)), ...refusals];
  if (rules.inboundMedia && /^media:\/\/inbound\/[^/\\\s]+$/.test(reference) && !climbs(reference)) return refusals;
  if (!isRooted(reference) && hasScheme(reference)) {
    if (/^https?:/i.test(reference)) refuse('media/invalid-url', 'lacks the two slashes after its scheme');
    else refuse('media/unsupported-scheme', `uses the scheme ${quote(reference.slice(0, reference.indexOf(':') + 1))}`);
    return refusals;
  }
  if (climbs(reference)) refuse('media/path-traversal', 'has a .. segment');
  if (hasBadHome(reference)) refuse('media/bad-home', 'starts with ~ but not with ~/');
  if (!refusals.length && !isPath(reference) && !(bareName && hasExtension(reference)))
    refuse('media/no-reference', 'is neither a path nor a URL');
  return refusals;
}

export const passes = (reference: string, rules: Rules, options?: { bareName: boolean }): boolean =>
  !refusalsOf(reference, rules, options).length;
