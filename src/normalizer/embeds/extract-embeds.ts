import type { Edit } from '../../problems/problem.ts';
import type { Draft } from '../draft.ts';
import type { Report } from '../report.ts';
import { seeker, slice, spanOf } from '../scan.ts';
import type { Preview } from '../types.ts';
import { previewOf, readAttributes } from './attributes.ts';
import { findShortcodes } from './find-shortcodes.ts';
import { reportMissedEmbeds } from './near-misses.ts';
import { renderedFaults, strayCloserFault, unrenderedFaults } from './shortcode-faults.ts';

/** Records embeds and their near misses, and cuts out those that render. */
export function extractEmbeds(draft: Draft, report: Report, allowExternal?: boolean): { draft: Draft; previews: Preview[] } {
  const { text } = draft;
  const shortcodes = findShortcodes(draft);
  const previews: Preview[] = [];
  const cuts: Edit[] = [];
  const nextCloser = seeker(text, /\[\/embed\]/gi);
  const nextOpener = seeker(text, /\[embed[\s\]]/gi);
  for (const shortcode of shortcodes) {
    const span = { start: shortcode.start, end: shortcode.end };
    const attributes = readAttributes(text, shortcode.attributes);
    const preview = previewOf(attributes);
    if (preview) {
      previews.push(preview);
      cuts.push({ ...span, text: '' });
      const faults = renderedFaults(text, shortcode, attributes, preview, allowExternal);
      const closer = nextCloser(span.end);
      if (closer < nextOpener(span.end) && !draft.markdownCodeAt(closer)) faults.push(strayCloserFault(closer));
      report.add(draft, { kind: 'embed', accepted: true, preview, span }, faults);
    } else if (!draft.markdownCodeAt(span.start)) {
      report.add(
        draft,
        { kind: 'embed', accepted: false, span },
        unrenderedFaults(text, attributes, shortcode.body && slice(text, shortcode.body)),
      );
    }
  }
  reportMissedEmbeds(draft, shortcodes, report);

  const rest = draft.edit(cuts);
  if (!shortcodes.length || !draft.rules.trimsAroundEmbeds) return { draft: rest, previews };
  return {
    draft: rest.edit([...rest.text.matchAll(/\n{3,}/g)].map((match) => ({ ...spanOf(match), text: '\n\n' }))).trim(),
    previews,
  };
}
