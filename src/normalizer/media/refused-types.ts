import { PASSING_EXTENSIONS } from '../../openclaw/file-limits.ts';
import { quote } from '../../problems/problem.ts';
import type { Report } from '../report.ts';
import type { MediaDirective } from '../types.ts';
import { fileName, isWebUrl } from './file-name.ts';

/** The parser takes any type, but the gateway then refuses some local ones. Settings can let some through, so it is no error. */
export function reportRefusedTypes(attached: MediaDirective[], report: Report): void {
  for (const directive of attached) {
    const { source } = directive;
    const name = fileName(source);
    const extension = /\.(\d?[a-z][a-z\d]{0,9})$/i.exec(name)?.[1]?.toLowerCase();
    // Most names without an extension say nothing of their file's type.
    const isRefused = extension ? !PASSING_EXTENSIONS.has(extension) : /^(?:[A-Z][a-z]+file|README|LICENSE)$/.test(name);
    // A reference that has another fault may be only a part of the name.
    if (!isRefused || report.isBlamed(directive) || isWebUrl(source) || source.startsWith('media://')) continue;
    const what = `${quote(source)} has a type that the gateway refuses by default.`;
    report.blame(directive, { code: 'media/refused-type', what, effect: '' });
  }
}
