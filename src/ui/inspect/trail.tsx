import type { Step } from '../../turns/receipts/trail.ts';
import { Prose } from '../parts/prose.tsx';
import { StatusIcon } from '../parts/status-icon.tsx';

/** The steps from text to pixels on one line, opening to a note for each. */
export function Trail({ steps }: { steps: Step[] }) {
  return (
    <details class="trail">
      <summary>
        {steps.map(({ name, status }) => (
          <span key={name} class="step" data-status={status}>
            <StatusIcon status={status} />
            {name}
          </span>
        ))}
      </summary>
      <dl>
        {steps.map(({ name, note }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              <Prose value={note} />
            </dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
