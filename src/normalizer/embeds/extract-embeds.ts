import type { Edit, Span } from '../../problems/problem.ts';
import type { Draft } from '../draft.ts';
import type { Fault, Report } from '../report.ts';
import { NOTHING, seeker, shrink, slice, spanOf } from '../scan.ts';
import type { Preview } from '../types.ts';
import { previewOf, readAttributes } from './attributes.ts';
import { findShortcodes } from './find-shortcodes.ts';
import { reportMisspeltEmbeds } from './misspelt.ts';
import { reportMissedEmbeds, swallowingFault } from './near-misses.ts';
import { renderedFaults, strayCloserFault, unrenderedFaults } from './shortcode-faults.ts';

interface EmbedOptions {
  allowExternal?: boolean;
  /** The text has yet to pass a gateway that takes the MEDIA: lines out of it. */
  isGatewaysToRead?: boolean;
}

/** The page takes embeds out before it reads MEDIA: lines, but the gateway reads those lines first. */
function mediaLineFaults(draft: Draft, { start }: Span): Fault[] {
  const { before } = draft.besideInInput({ start, end: start + 1 });
  if (!/^\s*(?:\[\[[^\]]*\]\]\s*)*media:\s?[^\s[]*[./]\w/i.test(before)) return [];
  const fix = { start: shrink(draft.text, { start: 0, end: start }, NOTHING, /[ \t]/).end, end: start, text: '\n' };
  return [
    {
      code: 'embed/on-media-line',
      what: 'An embed follows a file on its MEDIA: line.',
      effect: 'No embed is shown, and its closing / is taken for a second file.',
      fix,
    },
  ];
}

/** Records embeds and their near misses, and cuts out those that render. */
export function extractEmbeds(
  draft: Draft,
  report: Report,
  { allowExternal, isGatewaysToRead }: EmbedOptions,
): { draft: Draft; previews: Preview[] } {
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
      const swallowing = swallowingFault(text, shortcode, attributes);
      const faults = swallowing ? [swallowing] : renderedFaults(draft, shortcode, attributes, preview, allowExternal);
      if (isGatewaysToRead) faults.push(...mediaLineFaults(draft, shortcode));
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
  reportMisspeltEmbeds(draft, shortcodes, report);

  const rest = draft.edit(cuts);
  if (!shortcodes.length || !draft.rules.trimsAroundEmbeds) return { draft: rest, previews };
  return {
    draft: rest.edit([...rest.text.matchAll(/\n{3,}/g)].map((match) => ({ ...spanOf(match), text: '\n\n' }))).trim(),
    previews,
  };
}
