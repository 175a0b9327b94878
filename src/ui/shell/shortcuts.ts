import type { Store } from '../../store/create-store.ts';
import { isTyping } from '../parts/is-typing.ts';

/** What one of the Network panel's shortcuts does where the focus now is, if anything. */
export function shortcutFor(event: KeyboardEvent, store: Store): (() => void) | undefined {
  const target = event.target as Element;
  if (target.closest('.playground, dialog')) return undefined;
  const searchBox = target.closest('.frames')?.querySelector('input') ?? document.querySelector<HTMLInputElement>('#filter');
  const search = () => searchBox?.select();
  const withControl = (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey;
  if (!withControl) return event.key === '/' && !isTyping(event) ? search : undefined;
  if (event.key === 'f') return search;
  // In the filter, Ctrl Z belongs to its text.
  if (isTyping(event) && (target.id !== 'filter' || event.key === 'z')) return undefined;
  const undo = store.notice.value?.action?.[0] === 'Undo' ? store.actOnNotice : undefined;
  return { e: store.toggleRecording, l: store.clear, k: store.clear, z: undo }[event.key];
}
