import type { TargetOf } from '../../../openclaw/embed-target.ts';
import { YOUTUBE_CARD } from '../../../openclaw/embed-target.ts';
import { isViewStable } from '../../readers/page/view.ts';
import { observed } from '../../receipts/finding.ts';
import { failedAt, step } from '../../receipts/trail.ts';
import type { Tracer } from './tracer.ts';
import { pending } from './tracer.ts';

/** The card has no document of the gateway's, so only the page can tell. */
export const youTube: Tracer<TargetOf<'youtube'>> = {
  trace({ name, drawn }, turn) {
    if (drawn.some(({ id }) => id === YOUTUBE_CARD)) return { stages: [step('loaded', 'ok', 'The page drew a YouTube card.')] };
    if (!drawn.length || drawn.some(({ src }) => src) || !isViewStable(turn))
      return {
        stages: [pending('loaded', turn, 'No YouTube card was seen. That rule was read from OpenClaw’s source, not tested.')],
      };
    const what = `This page has no YouTube cards, and shows an empty frame for ${name}.`;
    return {
      stages: [
        failedAt(
          'loaded',
          observed('embed/external-blocked', {
            what,
            advice: 'Send the address as a link, or upgrade OpenClaw.',
            events: [turn.record.view?.key],
          }),
        ),
      ],
    };
  },
};
