import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';

/** Draws a long list a page at a time, and says how much is left. */
export function Limited<T>({
  items,
  page = 100,
  children,
}: {
  items: T[];
  page?: number;
  children(item: T, index: number): ComponentChildren;
}) {
  const shown = useSignal(page);
  return (
    <>
      {items.slice(0, shown.value).map(children)}
      {items.length > shown.value && (
        <button type="button" class="link more" onClick={() => (shown.value += page)}>
          Show more ({(items.length - shown.value).toLocaleString('en')} left)
        </button>
      )}
    </>
  );
}
