import { headlineOf } from '../../turns/headline.ts';
import type { Turn } from '../../turns/turn.ts';
import { Prose } from '../parts/prose.tsx';
import { StatusIcon } from '../parts/status-icon.tsx';
import { Text } from '../parts/text.tsx';

const LONGEST_PROMPT = 300;

export function Headline({ turn }: { turn: Turn }) {
  const { status, prompt, doubts } = turn;
  return (
    <section class="headline" aria-label="Verdict" data-status={status}>
      <div>
        <StatusIcon status={status} />
        <strong>
          <Text value={headlineOf(turn)} />
        </strong>
        {prompt && (
          <span class="grow clip faint">
            <Text value={`“${prompt.slice(0, LONGEST_PROMPT)}”`} />
          </span>
        )}
      </div>
      {status === 'unknown' && doubts.length > 0 && (
        <p class="doubts">
          <Prose value={doubts.join(' ')} />
        </p>
      )}
    </section>
  );
}
