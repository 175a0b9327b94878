import { maskOnScreen } from '../../redact/mask.ts';
import type { Turn } from '../../turns/turn.ts';
import type { Embed } from '../../turns/views.ts';
import { Text } from '../parts/text.tsx';

/** What the reader can see of an embed in the page. */
export function PageLook({ embed: { look, console: seen }, turn }: { embed: Embed; turn: Turn }) {
  if (!look) return seen && turn.settled ? <p class="faint">What was visible in the page was not recorded.</p> : null;
  return (
    <section class="console" aria-label="What the reader sees">
      <p class="faint">
        What the reader sees · {look.width} × {look.height} px{look.partial && ' · first part only'}
        {!look.text && ' · no text'}
      </p>
      {look.text && (
        <p class="entry look" title={maskOnScreen(look.text)}>
          <Text value={look.text} />
        </p>
      )}
    </section>
  );
}
