import { type Signal, signal } from '@preact/signals';

export const FULL_WIDTH = '100%';

/** What the user has changed of one embed's preview. */
export interface PreviewEdit {
  source: Signal<string | undefined>;
  width: Signal<string>;
  view: Signal<'result' | 'source' | 'editor'>;
  /** The line that the editor was last asked to show. */
  jump: Signal<{ line?: number } | undefined>;
  /** Returns how to undo it. */
  revert(): () => void;
}

function unchanged(): PreviewEdit {
  const source = signal<string | undefined>(undefined);
  const width = signal(FULL_WIDTH);
  return {
    source,
    width,
    view: signal('result'),
    jump: signal(undefined),
    revert() {
      const before = [source.value, width.value] as const;
      [source.value, width.value] = [undefined, FULL_WIDTH];
      return () => {
        [source.value, width.value] = before;
      };
    },
  };
}

/** A preview is built anew whenever the user comes back to it, so its changes are kept here. */
export function createPreviewEdits(): (turnId: string | undefined, embedKey: string) => PreviewEdit {
  const edits = new Map<string, PreviewEdit>();
  return (turnId, embedKey) => {
    const key = `${turnId} ${embedKey}`;
    const edit = edits.get(key) ?? unchanged();
    edits.set(key, edit);
    return edit;
  };
}
