import { useSignal } from '@preact/signals';
import type { ReadonlyRecord } from '../../turns/assemble/record.ts';
import type { ShownCopy } from '../../turns/journey.ts';
import { journeyOf } from '../../turns/journey.ts';
import { COPIES, nameOfCopy, titleOfCopy } from '../../turns/outputs/text/names.ts';
import type { Turn } from '../../turns/turn.ts';
import { CopyButton } from '../parts/buttons.tsx';
import { clock } from '../parts/clock.ts';
import { Diff } from '../parts/diff.tsx';
import { Prose } from '../parts/prose.tsx';
import { StatusIcon } from '../parts/status-icon.tsx';
import { Text } from '../parts/text.tsx';
import { useStore } from '../parts/use-store.ts';

function Deltas({ stream }: { stream: ReadonlyRecord['run']['stream'] }) {
  const picked = useSignal<number | undefined>(undefined);
  const count = stream.deltas.length;
  const index = picked.value ?? count - 1;
  return (
    <>
      <label class="stepper">
        Delta {index + 1} of {count}
        <input
          type="range"
          min={1}
          max={count}
          value={index + 1}
          onInput={(event) => (picked.value = event.currentTarget.valueAsNumber - 1)}
        />
      </label>
      <Diff before={stream.textAt(index - 1)} after={stream.textAt(index)} />
    </>
  );
}

function CopyView({
  copy,
  previous,
  stream,
  isAtFault,
}: {
  copy: ShownCopy;
  isAtFault: boolean;
  previous?: ShownCopy;
  stream: ReadonlyRecord['run']['stream'];
}) {
  const { showEvent } = useStore();
  const same = previous?.text.trim() === copy.text.trim();
  return (
    <li>
      <div class="stop-head">
        {isAtFault && <StatusIcon status="error" label="first copy with the problem" />}
        <h2>{titleOfCopy(copy.name)}</h2>
        <span class="faint">
          {[clock(copy.time, true), same && previous && `same text as ${nameOfCopy(previous.name)}`, copy.note]
            .filter(Boolean)
            .join(' · ')}
        </span>
        <button type="button" class="link" onClick={() => showEvent(copy.event)}>
          Show frame
        </button>
        <CopyButton what={`${copy.name} text`} value={copy.text} />
      </div>
      <p class="faint">{COPIES[copy.name].is}</p>
      {copy.name === 'stream' ? (
        <Deltas stream={stream} />
      ) : (
        !same && <Diff before={previous?.text.trim() ?? copy.text.trim()} after={copy.text.trim()} />
      )}
      {copy.parts.length > 0 && (
        <p class="parts">
          {copy.parts.map((part, index) => (
            <span key={index} class="count">
              <Text value={part} />
            </span>
          ))}
        </p>
      )}
    </li>
  );
}

/** The copies of one reply in the order in which they are made, each as a change from the one before. */
export function JourneyTab({ turn }: { turn: Turn }) {
  const record = useStore().log.value.derived.record(turn.id);
  if (!record) return null;
  const copies = journeyOf(record);
  const { verdict = { status: 'unknown', text: 'The copies could not be compared.' } } = turn;
  const atFault = copies.findLast(({ event }) => event === turn.verdict?.event);
  return (
    <div class="journey">
      <p class="verdict" role="status">
        <StatusIcon status={verdict.status} /> <Prose value={verdict.text} />
      </p>
      <ol>
        {copies.map((copy, index) => (
          <CopyView
            key={`${copy.name} ${index}`}
            copy={copy}
            previous={copies[index - 1]}
            isAtFault={copy === atFault}
            stream={record.run.stream}
          />
        ))}
      </ol>
    </div>
  );
}
