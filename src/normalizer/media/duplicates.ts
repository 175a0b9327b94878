import type { Rules } from '../../openclaw/releases.ts';
import { quote } from '../../problems/problem.ts';
import type { Report } from '../report.ts';
import type { MediaDirective } from '../types.ts';
import { localPath } from './file-name.ts';

export function reportRepeats(attached: MediaDirective[], input: string, report: Report): void {
  const seen = new Set<string>();
  for (const directive of attached) {
    const { source, span } = directive;
    if (seen.has(source)) {
      const wholeLine = span && /^media:/i.test(input.slice(span.start, span.start + 6));
      const fix = wholeLine ? { ...span, text: '' } : undefined;
      report.blame(directive, {
        code: 'media/duplicate',
        what: `${quote(source)} is already attached.`,
        effect: 'The repeat adds nothing new.',
        fix,
      });
    }
    seen.add(source);
  }
}

function identity(reference: string, rules: Rules): string {
  const trimmed = reference.trim();
  // Older releases ignore a file URL's host.
  const path = localPath(rules.fileUrls ? trimmed : trimmed.replace(/^file:\/\/[^/]*/i, 'file://'));
  if (!rules.mergesMedia || !path.startsWith('/') || path.split('/').includes('..')) return path;
  const segments = path.split('/').filter((segment) => segment && segment !== '.');
  return `/${segments.join('/')}${path.endsWith('/') ? '/' : ''}`;
}

/** Drops what a streamed block has already sent. */
export function withoutSent(attached: MediaDirective[], sentMedia: string[], rules: Rules, report: Report): MediaDirective[] {
  const sent = new Set(sentMedia.map((reference) => identity(reference, rules)));
  return attached.filter((directive) => {
    if (!sent.has(identity(directive.source, rules))) return true;
    directive.accepted = false;
    const what = `${quote(directive.source)} was already sent in a streamed block.`;
    report.blame(directive, { code: 'media/duplicate', what, effect: 'It is dropped from the final payload.', severity: 'info' });
    return false;
  });
}
