import { signal } from '@preact/signals';
import * as z from 'zod/mini';

const share = z.number().check(z.gte(0.01), z.lte(10));

/** A missing or odd field takes its default alone, so settings from any release open whole. */
const settingsSchema = z.object({
  preserveLog: z.catch(z.boolean(), true),
  askGateway: z.catch(z.boolean(), true),
  listWidth: z.catch(z.number().check(z.gte(0), z.lte(4000)), 240),
  paneShares: z.catch(z.array(share).check(z.length(4)), [1, 1, 1, 1.15]),
});

export type PanelSettings = z.infer<typeof settingsSchema>;

export interface SettingsStorage {
  load(): Promise<unknown>;
  save(settings: PanelSettings): void;
}

export const parseSettings = (stored: unknown): PanelSettings =>
  settingsSchema.safeParse(stored).data ?? settingsSchema.parse({});

export function createSettings(storage: SettingsStorage) {
  const current = signal(parseSettings({}));
  const isLoaded = signal(false);
  void storage.load().then((stored) => {
    current.value = parseSettings(stored);
    isLoaded.value = true;
  });
  return {
    current,
    isLoaded,
    /** `save` is false while a drag is still going on. */
    change(change: Partial<PanelSettings>, save = true): void {
      current.value = { ...current.value, ...change };
      if (save) storage.save(current.value);
    },
  };
}
