import { elementScroll, observeElementOffset, observeElementRect, Virtualizer } from '@tanstack/virtual-core';
import type { ComponentChildren, RefObject } from 'preact';
import { useId, useLayoutEffect, useMemo, useReducer, useRef } from 'preact/hooks';

interface Props<T> {
  label: string;
  items: readonly T[];
  selected: number;
  rowHeight?: number;
  /** `key` is the key that was pressed, if one was. */
  onSelect(item: T, key?: string): void;
  /** Keep the end in view as items arrive, until the user scrolls away. */
  follow?: boolean;
  /** What the user has chosen to list. When one of these changes, the selected row comes into view. */
  choices?: unknown[];
  listRef?: RefObject<HTMLDivElement | null>;
  children(item: T): ComponentChildren;
}

/** A list box that draws only the rows in view. */
export function VirtualList<T>({
  label,
  items,
  selected,
  rowHeight = 22,
  onSelect,
  follow,
  choices = [],
  listRef,
  children,
}: Props<T>) {
  const id = useId();
  const ownRef = useRef<HTMLDivElement>(null);
  const scroller = listRef ?? ownRef;
  const following = useRef(follow);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const fixed = useMemo(
    () => ({
      getScrollElement: () => scroller.current,
      estimateSize: () => rowHeight,
      overscan: 3,
      scrollToFn: elementScroll,
      observeElementRect,
      observeElementOffset,
      onChange: () => redraw(),
    }),
    [],
  );
  const virtualizer = useMemo(() => new Virtualizer<HTMLDivElement, HTMLDivElement>({ ...fixed, count: 0 }), [fixed]);
  virtualizer.setOptions({ ...fixed, count: items.length });
  useLayoutEffect(() => virtualizer._didMount(), [virtualizer]);
  useLayoutEffect(() => virtualizer._willUpdate());

  const bringIntoView = (index: number) => {
    const list = scroller.current;
    if (list && index >= 0)
      list.scrollTop = Math.min(index * rowHeight, Math.max(list.scrollTop, (index + 1) * rowHeight - list.clientHeight));
  };
  const wasInView = useRef(true);
  const height = virtualizer.scrollRect?.height;
  const noteScroll = (list: HTMLElement) => {
    // A resize scrolls too, and is handled below.
    if (list.offsetHeight !== height) return;
    following.current = follow && list.scrollHeight - list.scrollTop - list.clientHeight < rowHeight;
    wasInView.current = (selected + 1) * rowHeight > list.scrollTop && selected * rowHeight < list.scrollTop + list.clientHeight;
  };
  useLayoutEffect(() => {
    wasInView.current = true;
  }, [...choices, !follow && selected]);
  useLayoutEffect(() => {
    if (following.current) bringIntoView(items.length - 1);
    if (wasInView.current) bringIntoView(selected);
  }, [items.length, selected, height, ...choices]);

  const onKeyDown = (event: KeyboardEvent) => {
    const page = Math.max(1, Math.floor((scroller.current?.clientHeight ?? 0) / rowHeight) - 1);
    const move = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity }[event.key];
    if (move === undefined || !items.length) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(items.length - 1, selected + move));
    bringIntoView(index);
    onSelect(items[index] as T, event.key);
  };
  const rows = virtualizer.getVirtualItems().filter(({ index }) => index < items.length);
  return (
    <div
      ref={scroller}
      class="list"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={rows.some(({ index }) => index === selected) ? `${id}-${selected}` : undefined}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget }) => noteScroll(currentTarget)}
    >
      <div style={{ height: `${items.length * rowHeight}px` }}>
        {rows.map(({ index, start }, slot) => (
          // biome-ignore lint/a11y: the list box holds the focus and handles the keys
          <div
            key={slot}
            id={`${id}-${index}`}
            class="row"
            role="option"
            aria-selected={index === selected}
            aria-posinset={index + 1}
            aria-setsize={items.length}
            style={{ height: `${rowHeight}px`, transform: `translateY(${start}px)` }}
            onClick={() => {
              wasInView.current = true;
              onSelect(items[index] as T);
            }}
          >
            {children(items[index] as T)}
          </div>
        ))}
      </div>
    </div>
  );
}
