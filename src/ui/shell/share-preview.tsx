import { useSignal } from '@preact/signals';
import { Fragment } from 'preact';
import { useMemo } from 'preact/hooks';
import type { SharedText } from '../../files/write/shared-texts.ts';
import { sharedTexts } from '../../files/write/shared-texts.ts';
import { groupBy } from '../../general/group-by.ts';
import { counted } from '../../problems/problem.ts';
import { CROSSED_OUT } from '../../redact/placeholders.ts';
import type { Turn } from '../../turns/turn.ts';
import { Select } from '../parts/fields.tsx';
import { Limited } from '../parts/limited.tsx';
import { highlighted } from '../parts/text.tsx';
import { useStore } from '../parts/use-store.ts';

type Choice = 'report' | 'turn' | 'log';

/** Lines of a long text that are drawn at first. */
const FIRST_LINES = 40;

function Shared({ text, isAltered }: Pick<SharedText, 'text' | 'isAltered'>) {
  return (
    <div class="shared-text">
      <Limited items={text.split('\n')} page={FIRST_LINES}>
        {(line, index) => <p key={index}>{highlighted(line, isAltered ? [CROSSED_OUT] : [])}</p>}
      </Limited>
    </div>
  );
}

/** Every text that each of the dialog's buttons would hand out, with what is crossed out marked. */
export function SharePreview({ turn, turns, prose }: { turn?: Turn; turns: Turn[]; prose: boolean }) {
  const { sharing } = useStore();
  const choice = useSignal<Choice>(turn ? 'turn' : 'log');
  const texts = useMemo(() => {
    if (turn && choice.value === 'report') return [{ heading: 'Markdown', text: sharing.report(turn, prose), isAltered: true }];
    return sharedTexts(sharing.capture(turn && choice.value === 'turn' ? [turn] : turns, prose));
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
        <span class="faint">{counted(texts.length, 'text')}. What is crossed out is highlighted.</span>
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling area must be reachable by keyboard */}
      <section class="share-preview" aria-label="What will be shared" tabIndex={0}>
        {[...groupBy(texts, ({ heading }) => heading)].map(([heading, group]) => (
          <Fragment key={heading}>
            <h3>{heading}</h3>
            <Limited items={group}>{(shared, index) => <Shared key={index} {...shared} />}</Limited>
          </Fragment>
        ))}
      </section>
    </>
  );
}
