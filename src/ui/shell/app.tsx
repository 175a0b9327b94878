import { useEffect } from 'preact/hooks';
import type { Store } from '../../store/create-store.ts';
import { ErrorBoundary } from '../parts/error-boundary.tsx';
import { Splitter } from '../parts/splitter.tsx';
import { useScrubbedSelection } from '../parts/use-copy.ts';
import { StoreContext } from '../parts/use-store.ts';
import { Detail } from './detail.tsx';
import { Notices } from './notices.tsx';
import { shortcutFor } from './shortcuts.ts';
import { Toolbar } from './toolbar.tsx';
import { TurnList } from './turn-list.tsx';
import '../styles/base.css';
import '../styles/layout.css';
import '../styles/panes.css';
import '../styles/views.css';

const NARROWEST_LIST = 120;

/** The Network panel's shortcuts, and dropping a file anywhere. */
function useWindowInput(store: Store): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const action = shortcutFor(event, store);
      if (!action) return;
      event.preventDefault();
      // Otherwise DevTools acts on the key too.
      event.stopPropagation();
      action();
    };
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      const [file] = event.dataTransfer.files;
      if (event.type === 'drop' && file) store.file.open(file);
    };
    const stop = new AbortController();
    const options = { capture: true, signal: stop.signal };
    addEventListener('keydown', onKeyDown, options);
    addEventListener('dragover', onDrag, options);
    addEventListener('drop', onDrag, options);
    return () => stop.abort();
  }, [store]);
}

export function App({ store }: { store: Store }) {
  useWindowInput(store);
  useScrubbedSelection(store);
  const { settings } = store;
  const { listWidth } = settings.current.value;
  const resize = (pixels: number, done: boolean) =>
    settings.change(
      { listWidth: Math.max(NARROWEST_LIST, Math.min(innerWidth / 2, settings.current.peek().listWidth + pixels)) },
      done,
    );
  return (
    <StoreContext.Provider value={store}>
      <Toolbar />
      <main style={{ '--list-width': `${listWidth}px` }}>
        <Notices />
        <div class="workspace">
          <div class="turns">
            <ErrorBoundary name="The list">
              <TurnList />
            </ErrorBoundary>
          </div>
          <Splitter label="Resize the list of turns" percent={(listWidth / innerWidth) * 100} onMove={resize} />
          <Detail />
        </div>
      </main>
    </StoreContext.Provider>
  );
}
