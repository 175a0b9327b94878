import { useSignal } from '@preact/signals';
import { Fragment } from 'preact';
import { useRef } from 'preact/hooks';
import type { Inspection } from '../../turns/turn.ts';
import { ErrorBoundary } from '../parts/error-boundary.tsx';
import { Splitter } from '../parts/splitter.tsx';
import { useStore } from '../parts/use-store.ts';
import { CanvasPane } from './canvas-pane.tsx';
import { DirectivesPane } from './directives-pane.tsx';
import { FindingView } from './finding.tsx';
import { Headline } from './headline.tsx';
import type { PaneProps } from './pane.tsx';
import { RawPane } from './raw-pane.tsx';
import { RejectedPane } from './rejected-pane.tsx';

const PANES = [
  ['Raw text', RawPane],
  ['Directives', DirectivesPane],
  ['Rejected attachments', RejectedPane],
  ['Canvas preview', CanvasPane],
] as const;
const SMALLEST_SHARE = 0.3;

/** Whether each pane has more than its heading to show. */
const filledPanes = ({ attachments, embeds, tags, others, examples, tools, prediction }: Inspection) => [
  true,
  [attachments, embeds, tags, others, examples, tools].some(({ length }) => length > 0),
  attachments.some(({ outcome }) => outcome === 'rejected'),
  embeds.length > 0 || prediction !== undefined,
];

export function Panes(props: Omit<PaneProps, 'pointed'>) {
  const { settings } = useStore();
  const pointed = useSignal<number | undefined>(undefined);
  const grid = useRef<HTMLDivElement>(null);
  const shares = settings.current.value.paneShares;
  const filled = filledPanes(props.inspection);
  const total = shares.reduce((sum, share, index) => sum + (filled[index] ? share : 0), 0);

  /** An empty pane keeps its width, so a divider moves the nearest filled ones on its two sides. */
  const resize = (left: number, right: number, pixels: number, done: boolean) => {
    const current = settings.current.peek().paneShares;
    const [leftShare = 1, rightShare = 1] = [current[left], current[right]];
    const width = grid.current?.querySelectorAll('.pane')[left]?.getBoundingClientRect().width ?? 1;
    const moved = Math.max(SMALLEST_SHARE - leftShare, Math.min(rightShare - SMALLEST_SHARE, (pixels / width) * leftShare));
    settings.change({ paneShares: current.with(left, leftShare + moved).with(right, rightShare - moved) }, done);
  };

  function dividerBefore(index: number) {
    const [left, right] = [filled.lastIndexOf(true, index - 1), filled.indexOf(true, index)];
    if (right < 0) return <div class="splitter fixed" />;
    const percent = ((shares[left] ?? 0) / total) * 100;
    return (
      <Splitter label={`Resize pane ${index}`} percent={percent} onMove={(pixels, done) => resize(left, right, pixels, done)} />
    );
  }

  const { general } = props.inspection;
  const tracks = {
    // Shares that add up to less than 1 would leave a part of the grid unused.
    '--columns': shares
      .map((share, index) => (filled[index] ? `minmax(0, ${(share / total) * 10}fr)` : 'max-content'))
      .join(' 1px '),
    '--rows': `minmax(150px, 1fr) ${filled[2] || filled[3] ? 'minmax(150px, 1fr)' : 'max-content'}`,
  };
  return (
    <div class="inspect">
      {props.turn && <Headline turn={props.turn} />}
      {general.length > 0 && (
        <section class="general" aria-label="Findings about the turn">
          {general.map((finding, index) => (
            <FindingView key={index} finding={finding} onFix={props.onFix} />
          ))}
        </section>
      )}
      <div ref={grid} class="panes" style={tracks}>
        {PANES.map(([name, Content], index) => (
          <Fragment key={index}>
            {index > 0 && dividerBefore(index)}
            <ErrorBoundary name={name}>
              <Content {...props} pointed={pointed} />
            </ErrorBoundary>
          </Fragment>
        ))}
      </div>
    </div>
  );
}
