import type { Config } from '../../events/event.ts';
import { capabilityOf } from '../../openclaw/routes.ts';
import type { Settings } from '../checks/model.ts';

/** What is known of the gateway and of the page's connection to it. */
export class Gateway {
  /** Replaced, never changed, so that a turn can keep the settings that it was shown under. */
  settings: Settings = {};
  pageOrigin?: string;
  socket?: string;
  socketUrl?: string;
  connected = false;
  /** Why the gateway turned the page away. */
  refusal?: string;
  surfaceUrl?: string;
  sessionOnScreen?: string;
  /** False when the transcript's markup is not one that the extension can read. */
  markupKnown = true;
  #mainSession = { alias: 'main', key: 'agent:main:main' };
  readonly #capabilities = new Map<string, { issuedAt: number; replaced: boolean }>();

  /** Returns whether anything changed. */
  update(change: { version?: string; config?: Config }): boolean {
    const next = { ...this.settings, ...change };
    next.version ??= next.config?.serverVersion;
    if (JSON.stringify(next) === JSON.stringify(this.settings)) return false;
    this.settings = next;
    return true;
  }

  nameMainSession(alias: string | undefined, key: string | undefined): void {
    if (alias && key) this.#mainSession = { alias, key };
  }

  /** Older Control UIs ask for the main session by its short name. */
  sessionKey(written: string): string {
    return written === this.#mainSession.alias ? this.#mainSession.key : written;
  }

  issueSurface(url: string | undefined, time: number): void {
    if (!url || url === this.surfaceUrl) return;
    const previous = this.capability(capabilityOf(this.surfaceUrl ?? ''));
    if (previous) previous.replaced = true;
    this.surfaceUrl = url;
    this.#capabilities.set(capabilityOf(url) ?? '', { issuedAt: time, replaced: false });
  }

  capability(secret: string | undefined): { issuedAt: number; replaced: boolean } | undefined {
    return secret === undefined ? undefined : this.#capabilities.get(secret);
  }
}
