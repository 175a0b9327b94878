import { OTHER_BINARY, PLAIN_TEXT, SNIFFED_TEXT, WEB_PAGE } from '../../openclaw/file-limits.ts';
import { quote } from '../../problems/problem.ts';
import type { Report } from '../report.ts';
import type { MediaDirective } from '../types.ts';
import { isWebUrl } from './file-name.ts';

/** The parser takes any type, but the gateway then refuses some local ones. Settings can let some through, so it is no error. */
export function reportRefusedTypes(attached: MediaDirective[], report: Report): void {
  for (const directive of attached) {
    const { source } = directive;
    if (isWebUrl(source) || ![PLAIN_TEXT, SNIFFED_TEXT, WEB_PAGE, OTHER_BINARY].some((type) => type.test(source))) continue;
    const what = `${quote(source)} has a type that the gateway refuses by default.`;
    report.blame(directive, { code: 'media/refused-type', what, effect: '' });
  }
}
