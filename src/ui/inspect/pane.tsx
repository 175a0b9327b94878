import type { Signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import type { Edit, Span } from '../../problems/problem.ts';
import type { Inspection, Turn } from '../../turns/turn.ts';

export interface PaneProps {
  inspection: Inspection;
  /** Absent in the playground. */
  turn?: Turn;
  /** Where the directive under the pointer or the focus starts. */
  pointed: Signal<number | undefined>;
  onFix?(fix: Edit): void;
}

/** Makes an element light up with its directive's other appearances. */
export function pointing(pointed: PaneProps['pointed'], span: Span | undefined) {
  const enter = () => (pointed.value = span?.start);
  const leave = () => (pointed.value = undefined);
  return {
    'data-pointed': span !== undefined && pointed.value === span.start,
    onPointerEnter: enter,
    onPointerLeave: leave,
    onFocusIn: enter,
    onFocusOut: leave,
  };
}

export function Pane({
  name,
  count,
  tools,
  children,
}: {
  name: string;
  count?: number;
  tools?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section class="pane" aria-label={name}>
      <div class="pane-head">
        <h2>{name}</h2>
        {count ? <span class="count">{count}</span> : null}
        <span class="grow" />
        {tools}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling area must be reachable by keyboard */}
      <div class="pane-body" tabIndex={0}>
        {children}
      </div>
    </section>
  );
}
