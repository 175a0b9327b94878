import { useSignal } from '@preact/signals';
import { Fragment } from 'preact';
import { useRef } from 'preact/hooks';
import { ErrorBoundary } from '../parts/error-boundary.tsx';
import { Splitter } from '../parts/splitter.tsx';
import { useStore } from '../parts/use-store.ts';
import { CanvasPane } from './canvas-pane.tsx';
import { DirectivesPane } from './directives-pane.tsx';
import { FindingView } from './finding.tsx';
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

export function Panes(props: Omit<PaneProps, 'pointed'>) {
  const { settings } = useStore();
  const pointed = useSignal<number | undefined>(undefined);
  const grid = useRef<HTMLDivElement>(null);
  const shares = settings.current.value.paneShares;
  const total = shares.reduce((sum, share) => sum + share);
  const resize = (index: number, pixels: number, done: boolean) => {
    const current = settings.current.peek().paneShares;
    const [left = 1, right = 1] = current.slice(index);
    const moved = Math.max(
      SMALLEST_SHARE - left,
      Math.min(right - SMALLEST_SHARE, (pixels / (grid.current?.clientWidth ?? 1)) * total),
    );
    settings.change({ paneShares: current.toSpliced(index, 2, left + moved, right - moved) }, done);
  };
  const { general } = props.inspection;
  return (
    <div class="inspect">
      {general.length > 0 && (
        <section class="general" aria-label="Findings about the turn">
          {general.map((finding, index) => (
            <FindingView key={index} finding={finding} />
          ))}
        </section>
      )}
      <div ref={grid} class="panes" style={{ '--columns': shares.map((share) => `minmax(0, ${share}fr)`).join(' 1px ') }}>
        {PANES.map(([name, Content], index) => (
          <Fragment key={index}>
            {index > 0 && (
              <Splitter
                label={`Resize pane ${index}`}
                percent={((shares[index - 1] ?? 0) / total) * 100}
                onMove={(pixels, done) => resize(index - 1, pixels, done)}
              />
            )}
            <ErrorBoundary name={name}>
              <Content {...props} pointed={pointed} />
            </ErrorBoundary>
          </Fragment>
        ))}
      </div>
    </div>
  );
}
