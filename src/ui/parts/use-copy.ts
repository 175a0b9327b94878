import { useEffect } from 'preact/hooks';
import type { Store } from '../../store/create-store.ts';
import { copyText } from './copy-text.ts';
import { useStore } from './use-store.ts';

function scrubbed(text: string, { sharing, tell }: Store): string {
  const safe = sharing.clipboard(text);
  if (safe !== text) tell('Copied, with its secrets crossed out.');
  return safe;
}

/** Gives a function that copies a text without its secrets, and returns whether the browser let it. */
export function useCopy(): (text: string) => boolean {
  const store = useStore();
  return (text) => copyText(scrubbed(text, store));
}

/** The same for a selection that is copied by key or menu. What the user is typing is theirs, and is left alone. */
export function useScrubbedSelection(store: Store): void {
  useEffect(() => {
    const onCopy = (event: ClipboardEvent) => {
      const isTyping = document.activeElement?.matches('input, textarea, [contenteditable]');
      const selection = event.defaultPrevented || isTyping ? '' : String(getSelection());
      const safe = selection && scrubbed(selection, store);
      if (safe === selection) return;
      event.clipboardData?.setData('text/plain', safe);
      event.preventDefault();
    };
    addEventListener('copy', onCopy);
    return () => removeEventListener('copy', onCopy);
  }, [store]);
}
