import type { EventOf, HttpEvent, Logged } from '../../events/event.ts';
import { wasCancelled } from '../../events/http.ts';
import { parseUrl } from '../../general/fields.ts';
import { lastAtOrBefore } from '../../general/sorted.ts';
import type { ResourceFact } from '../../openclaw/facts.ts';
import { type Route, routeOf } from '../../openclaw/routes.ts';
import type { ReadonlyRecord, Seen } from './record.ts';
import type { WidgetLoad } from './widget-loads.ts';
import { addReport, widgetResource } from './widget-loads.ts';

/** A request's outcome, or a policy that stopped it. */
export type Load = Logged<HttpEvent | EventOf<'csp'>>;

/** What the socket said of a resource. `asked`: it answers the panel's own question, and the page never saw it. */
export type Said<Kind extends ResourceFact['kind']> = ResourceFact & { kind: Kind; key: number; time: number; asked?: boolean };

/** Something that evidence can be about: an HTTP route, or what the socket names by an id. */
export type Resource =
  | Route
  | { name: ResourceFact['kind']; id: string }
  | { name: 'sandbox-message'; id: string }
  | { name: 'widget'; id: string }
  | { name: 'card' | 'pinned-card'; id: string }
  | { name: 'app-message'; id: string }
  /** The page's requests for a new capability, and the answers. */
  | { name: 'renewal' }
  /** The gateway's log is not filed here, but a turn can depend on it. */
  | { name: 'log' };

export type EvidenceOf<R extends Resource> = R extends { name: infer Kind extends ResourceFact['kind'] }
  ? Said<Kind>
  : R extends { name: 'sandbox-message' }
    ? Logged<EventOf<'proxy'>>
    : R extends { name: 'app-message' }
      ? Logged<EventOf<'app-message'>>
      : R extends { name: 'card' | 'pinned-card' }
        ? Logged<EventOf<'card'>>
        : R extends { name: 'widget' }
          ? WidgetLoad
          : R extends { name: 'renewal' }
            ? Pick<Logged, 'key' | 'time'>
            : Load;

type Item = EvidenceOf<Resource>;

export const cardResource = (sessionKey: string, place: EventOf<'card'>['place'], name = '') =>
  ({ name: place === 'dashboard' ? 'pinned-card' : 'card', id: `${sessionKey} ${place} ${name}` }) as const;

export function keyOf(resource: Resource): string {
  if ('id' in resource) return `${resource.name} ${resource.id}`;
  if ('source' in resource) return `${resource.name} ${resource.source}`;
  if (resource.name === 'canvas') return `canvas ${resource.path}`;
  return resource.name === 'other' ? `other ${resource.href}` : resource.name;
}

/** No second turn can name these. */
const OF_ONE_TURN = new Set<Resource['name']>([
  'artifact',
  'download',
  'app',
  'app-call',
  'app-result',
  'app-message',
  'widget',
  'task',
]);
/** Only the newest word on these counts, whenever it came: the page does not ask twice. */
const REMEMBERED = new Set<Resource['name']>(['config', 'check', 'file', 'pinned', 'script-error']);
/** Enough to hold a few attempts with their redirects. */
const MOST_READ = 8;
export const MOST_APP_CALLS = 100;
export const MOST_APP_MESSAGES = 400;

/** Their readers pick what concerns them from this many of the newest. */
const READ_WHOLE = new Map<Resource['name'], number>([
  ['app-call', MOST_APP_CALLS],
  ['app-result', MOST_APP_CALLS],
  ['app-message', MOST_APP_MESSAGES],
  // A pinned widget outlasts its turn, and may finish loading only during the next.
  ['pinned-again', 100],
  ['pinned-card', 100],
  ['read', 100],
]);

const isAsked = (item: Item) => 'asked' in item && item.asked === true;
const tellsOutcome = (item: Item) => !('via' in item && wasCancelled(item));

/** The browser reports these by another way than the page reports the rest, so one can overtake what led to it. */
const isFrameLoad = (item: Item | undefined): item is Logged<HttpEvent> =>
  item !== undefined && 'via' in item && item.via === 'frame';

/** The position of the first item that did not happen before an event. */
function firstSince(items: Item[], { event, time }: Seen): number {
  const overtook = (item: Item | undefined) => isFrameLoad(item) && item.time > time;
  let position = lastAtOrBefore(items, event - 1, ({ key }) => key) + 1;
  while (overtook(items[position - 1])) position--;
  return position;
}

function lastBetween<Kind extends Item>(items: Kind[], first: number, until?: Seen): Kind[] {
  const end = until ? firstSince(items, until) : items.length;
  return items.slice(Math.max(first, end - MOST_READ), end);
}

/** Requests and responses, which name a resource but not the turn that they serve. */
export class Evidence {
  readonly #seen = new Map<string, Item[]>();
  /** The responses to the panel's own questions about each resource. */
  readonly #asked = new Map<string, Item[]>();
  /** For each address that redirects lead to, the requests that are on their way there, and the last to arrive. */
  readonly #redirected = new Map<string, { coming: Resource[]; arrived?: Resource }>();
  readonly #runStarts = new Map<string, Seen[]>();
  #frameLoads: { resource: Resource; key: number; time: number }[] = [];

  /** Returns what was loaded after the start but filed before it, and so was taken for an earlier turn's. */
  markRunStart(sessionKey: string, start: Seen): Resource[] {
    const starts = this.#runStarts.get(sessionKey) ?? [];
    if (start.event > (starts.at(-1)?.event ?? -1)) starts.push(start);
    this.#runStarts.set(sessionKey, starts);
    const before = this.#frameLoads.findLastIndex(({ time }) => time <= start.time);
    return this.#frameLoads.slice(before + 1).map(({ resource }) => resource);
  }

  file<R extends Resource>(resource: R, item: EvidenceOf<R>): void {
    const key = keyOf(resource);
    const lists = isAsked(item) ? this.#asked : this.#seen;
    if (!lists.get(key)?.push(item)) lists.set(key, [item]);
  }

  /** Where a redirect leads is filed with the request that was redirected. Returns what the load is about. */
  fileLoad(load: Load): Resource {
    const here = this.#redirected.get(load.url);
    if (here) here.arrived = here.coming.shift() ?? here.arrived;
    const resource = here?.arrived ?? routeOf(load.url);
    const isUnderWay = load.kind === 'http' && load.status >= 300 && load.status < 400;
    const target = isUnderWay && load.redirect && parseUrl(load.redirect, load.url)?.href.replace(/#.*/, '');
    if (target) this.#redirected.set(target, { coming: [...(this.#redirected.get(target)?.coming ?? []), resource] });
    this.file(resource, load);
    if (isFrameLoad(load)) this.#frameLoads.push({ resource, key: load.key, time: load.time });
    return resource;
  }

  fileWidget(event: Logged<EventOf<'widget'>>): Resource {
    const resource = widgetResource(event.embed, event.runId);
    const loads = (this.#seen.get(keyOf(resource)) ?? []) as WidgetLoad[];
    const known = loads.findLast(({ id }) => id === event.load);
    const load = known ?? {
      key: event.key,
      id: event.load,
      isFromStart: !event.entry && !event.size && !event.look,
      entries: [],
      dropped: 0,
      events: [],
    };
    if (!known) this.#seen.set(keyOf(resource), [...loads.slice(1 - MOST_READ), load]);
    addReport(load, event);
    return resource;
  }

  /** A file can be fixed later, so the last response before the session's next run counts for more than a newer one. */
  asked<R extends Resource>(resource: R, turn?: ReadonlyRecord): EvidenceOf<R> | undefined {
    const items = (this.#asked.get(keyOf(resource)) ?? []) as EvidenceOf<R>[];
    if (!turn) return items.at(-1);
    const first = firstSince(items, turn.firstSeen);
    return lastBetween(items, first, this.#runAfter(turn.firstSeen, turn.sessionKey)).at(-1) ?? items[first];
  }

  newest<R extends Resource>(resource: R): EvidenceOf<R> | undefined {
    return this.#seen.get(keyOf(resource))?.at(-1) as EvidenceOf<R> | undefined;
  }

  /**
   * The page's last dealings with a resource that concern a turn: those from its start until its session's next run.
   * If those tell no outcome, the newest later ones, or earlier ones where the page does not ask twice.
   */
  about<R extends Resource>(resource: R, turn: ReadonlyRecord): EvidenceOf<R>[] {
    const items = (this.#seen.get(keyOf(resource)) ?? []) as EvidenceOf<R>[];
    const most = READ_WHOLE.get(resource.name);
    if (most) return items.slice(-most);
    // The composer has one card of each kind, and nothing in the card says whose it is.
    if (resource.name === 'card')
      return lastBetween(items, firstSince(items, turn.firstSeen), this.#runAfter(turn.firstSeen, turn.sessionKey));
    // A widget's load can be dropped halfway, so those from before a reload still count.
    const first = firstSince(items, resource.name === 'widget' ? turn.firstSeen : turn.drawnFrom);
    const own = lastBetween(items, first, this.#nextRun(resource, turn));
    if (own.some(tellsOutcome)) return own;
    const reachesBack = REMEMBERED.has(resource.name) || OF_ONE_TURN.has(resource.name) || turn.drawnFrom.event > turn.firstEvent;
    return lastBetween(items, reachesBack ? 0 : first);
  }

  /** Whether nothing that is filed from now on can change what `about` gives. */
  isClosed(resource: Resource, turn: ReadonlyRecord): boolean {
    const items = this.#seen.get(keyOf(resource)) ?? [];
    const nextRun = this.#nextRun(resource, turn);
    return (
      nextRun !== undefined &&
      !READ_WHOLE.has(resource.name) &&
      lastBetween(items, firstSince(items, turn.drawnFrom), nextRun).some(tellsOutcome)
    );
  }

  forgetBefore(event: number): void {
    this.#frameLoads = this.#frameLoads.filter(({ key }) => key >= event);
    for (const [key, items] of this.#seen) {
      const kept = items.filter((item) => item.key >= event);
      if (kept.length) this.#seen.set(key, kept);
      else if (key !== 'config') this.#seen.delete(key);
    }
  }

  #nextRun({ name }: Resource, { sessionKey, drawnFrom }: ReadonlyRecord): Seen | undefined {
    return OF_ONE_TURN.has(name) ? undefined : this.#runAfter(drawnFrom, sessionKey);
  }

  #runAfter(seen: Seen, sessionKey: string): Seen | undefined {
    const starts = this.#runStarts.get(sessionKey) ?? [];
    return starts[lastAtOrBefore(starts, seen.event, ({ event }) => event) + 1];
  }
}
