import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Store } from '../../store/create-store.ts';

export const StoreContext = createContext<Store>(undefined as never);
export const useStore = (): Store => useContext(StoreContext);
