import type { EventOf } from '../../events/event.ts';
import { digestOf } from '../../general/digest.ts';
import { compact } from '../../general/fields.ts';
import type { ConnectionFact } from '../../openclaw/facts.ts';
import { releaseFor } from '../../openclaw/releases.ts';
import { capabilityOf } from '../../openclaw/routes.ts';
import type { Settings } from './record.ts';

export interface Capability {
  issuedAt: number;
  /** When the page asked for another. The gateway revokes this one before the page hears of that. */
  renewalAskedAt?: number;
  replacedAt?: number;
}

/** What is known of the gateway and of the page's connection to it. */
export class Gateway {
  /** Replaced, never changed, so that a turn can keep the settings that it was shown under. */
  settings: Settings = {};
  socket?: string;
  socketUrl?: string;
  /** Events were missed since `socket` opened, so another may have taken its place. */
  socketInDoubt = false;
  connected = false;
  /** The socket was seen to close, and no other has been let in since. */
  lostConnection = false;
  /** Why the gateway turned the page away. */
  refusal?: string;
  /** What the handshake left the page with, to authorize its HTTP requests. */
  signIn: { method?: string; sharedSecret?: boolean; deviceToken?: boolean } = {};
  surfaceUrl?: string;
  sessionOnScreen?: string;
  /** Every session that has been on screen. The page also fetches the history of others ahead. */
  readonly sessionsShown = new Set<string>();
  hasPageState = false;
  /** The sessions whose history the gateway refused to give. */
  readonly historyRefused = new Set<string>();
  theme?: EventOf<'theme'>;
  /** Set when the events come from a file. */
  file?: EventOf<'file'>;
  #mainSession = { alias: 'main', key: 'agent:main:main' };
  /** The page has said which sessions it shows, so requests no longer have to suggest it. */
  #knowsScreen = false;
  readonly #capabilities = new Map<string, Capability>();

  noteScreen(sessionKeys: string[]): void {
    this.#knowsScreen = true;
    for (const key of sessionKeys.toReversed()) this.#show(key);
  }

  openFile(file: EventOf<'file'>): void {
    this.file = file;
    const { release: version, surface, channel, markdownImages } = file;
    this.configure(compact({ version, surface, channel, markdownImages }));
  }

  /** Whether an export crossed out a secret in this text or document. */
  wasAltered(text: string): boolean {
    return this.file?.altered?.includes(digestOf(text)) === true;
  }

  /** Whether the page has said that it shows this session. */
  showsSession(sessionKey: string): boolean {
    return this.#knowsScreen && this.sessionOnScreen === sessionKey;
  }

  loadPage(): void {
    this.#knowsScreen = false;
    Object.assign(this, {
      socket: undefined,
      connected: false,
      sessionOnScreen: undefined,
      refusal: undefined,
    });
  }

  configure(change: Settings): void {
    const next = { ...this.settings, ...change };
    next.version ??= next.config?.serverVersion;
    if (JSON.stringify(next) !== JSON.stringify(this.settings)) this.settings = next;
  }

  note(fact: ConnectionFact, time: number): void {
    switch (fact.kind) {
      case 'sign-in':
        this.signIn = { sharedSecret: fact.sharedSecret };
        break;
      case 'hello':
        Object.assign(this, { connected: true, lostConnection: false, refusal: undefined });
        this.signIn = { ...this.signIn, method: fact.method, deviceToken: fact.deviceToken };
        this.#mainSession = fact.mainSession ?? this.#mainSession;
        this.configure({ version: fact.version, lacksCanvasHost: fact.lacksCanvasHost || undefined });
        break;
      case 'turned-away':
        Object.assign(this, { connected: false, refusal: fact.error });
        break;
      case 'surface':
        this.#issueSurface(fact.url, time);
        break;
      case 'history-refused':
        this.historyRefused.add(this.sessionKey(fact.sessionKey));
        break;
      case 'surface-asked':
        if (this.#current) this.#current.renewalAskedAt = time;
        break;
      case 'session-asked':
        if (!this.#knowsScreen && this.#opens(fact.by)) this.#show(fact.sessionKey);
    }
  }

  /** Older Control UIs ask for the main session by its short name. */
  sessionKey(written: string): string {
    return written === this.#mainSession.alias ? this.#mainSession.key : written;
  }

  spellingsOf(sessionKey: string): string[] {
    return sessionKey === this.#mainSession.key ? [sessionKey, this.#mainSession.alias] : [sessionKey];
  }

  capability(secret: string): Readonly<Capability> | undefined {
    return this.#capabilities.get(secret);
  }

  /** The sidebar subscribes to sessions that are not on screen, and newer pages fetch their history ahead. */
  #opens(by: 'pane' | 'history' | 'subscription'): boolean {
    if (by === 'pane' || !this.sessionOnScreen) return true;
    return by === 'history' && !releaseFor(this.settings.version).page.prefetchesHistory;
  }

  #show(writtenKey: string): void {
    this.sessionOnScreen = this.sessionKey(writtenKey);
    this.sessionsShown.add(this.sessionOnScreen);
  }

  get #current(): Capability | undefined {
    return this.#capabilities.get(capabilityOf(this.surfaceUrl ?? '') ?? '');
  }

  #issueSurface(url: string, time: number): void {
    const previous = this.#current;
    if (url === this.surfaceUrl) {
      // Nothing was renewed, so the page will not build its frames again.
      if (previous) previous.renewalAskedAt = undefined;
      return;
    }
    if (previous) previous.replacedAt = time;
    this.surfaceUrl = url;
    this.#capabilities.set(capabilityOf(url) ?? '', { issuedAt: time });
  }
}

export type ReadonlyGateway = Readonly<
  Pick<Gateway, 'file' | 'signIn' | 'socketUrl' | 'surfaceUrl' | 'capability' | 'wasAltered' | 'showsSession'>
>;
