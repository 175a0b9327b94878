import { groupBy } from '../../general/group-by.ts';
import { catalogue } from '../../problems/catalogue.ts';
import { headlineOf } from '../../turns/headline.ts';
import type { Turn } from '../../turns/turn.ts';
import { Prose } from '../parts/prose.tsx';
import { StatusIcon } from '../parts/status-icon.tsx';
import { Text } from '../parts/text.tsx';

const LONGEST_PROMPT = 300;

export function Headline({ turn }: { turn: Turn }) {
  const { status, prompt, unknowns } = turn;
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
      {status === 'unknown' &&
        [...groupBy(unknowns, ({ code }) => code)].map(([code, [first]]) => (
          <p key={code} class="doubts" data-unknown={code}>
            <Prose value={`${first?.message} ${catalogue[code].advice}`} />{' '}
            <a href={`/problems.html#${code}`} target="_blank" rel="noreferrer">
              <code>{code}</code>
            </a>
          </p>
        ))}
    </section>
  );
}
