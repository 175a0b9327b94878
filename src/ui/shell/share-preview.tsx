import { useSignal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import { captureText } from '../../files/write/export-capture.ts';
import { counted } from '../../problems/problem.ts';
import type { Turn } from '../../turns/checks/turn.ts';
import { Select } from '../parts/fields.tsx';
import { Limited } from '../parts/limited.tsx';
import { useStore } from '../parts/use-store.ts';

type Choice = 'report' | 'turn' | 'log';

/** Exactly what each of the dialog's buttons would hand out. */
export function SharePreview({ turn, turns, prose }: { turn?: Turn; turns: Turn[]; prose: boolean }) {
  const { sharing } = useStore();
  const choice = useSignal<Choice>(turn ? 'turn' : 'log');
  const text = useMemo(() => {
    if (turn && choice.value === 'report') return sharing.report(turn, prose);
    return captureText(sharing.capture(turn && choice.value === 'turn' ? [turn] : turns, prose));
  }, [choice.value, prose]);
  const ofTurn: [Choice, string][] = [
    ['turn', 'This turn’s capture'],
    ['report', 'The bug report'],
  ];
  return (
    <>
      <p>
        <Select
          label="What to read"
          value={choice.value}
          options={[...(turn ? ofTurn : []), ['log', 'The log’s capture']]}
          onChange={(value) => (choice.value = value)}
        />{' '}
        <span class="faint">{counted(text.length, 'character')}</span>
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling area must be reachable by keyboard */}
      <section class="share-preview" aria-label="What will be shared" tabIndex={0}>
        <Limited items={text.split('\n')}>{(line, index) => <p key={index}>{line}</p>}</Limited>
      </section>
    </>
  );
}
