import type { EventOf, HttpEvent, Logged } from '../../events/event.ts';
import { parseUrl } from '../../general/fields.ts';
import { lastAtOrBefore } from '../../general/sorted.ts';
import { type Route, routeOf } from '../../openclaw/routes.ts';
import type { TurnRecord } from './record.ts';

/** The gateway's answer to a request for a document or for a file's URL. */
export interface Answer {
  kind: 'answer';
  key: number;
  time: number;
  /** Absent when it succeeded. */
  error?: string;
  url?: string;
  sandboxPort?: number;
  asked?: boolean;
}

export type Fact = Logged<HttpEvent | EventOf<'csp' | 'proxy'>> | Answer;

/** The name under which the facts about one resource are filed. */
export function subjectOf(route: Route): string {
  if ('source' in route) return `${route.name} ${route.source}`;
  if (route.name === 'artifact') return `artifact ${route.id}`;
  if (route.name === 'canvas') return `frame ${route.path}`;
  return route.name === 'other' ? `frame ${route.href}` : route.name;
}

/** Enough to hold one load with its redirects. */
const RECENT = 4;

const withoutHash = (url: string) => url.split('#')[0] ?? '';

/** Requests and answers, which name a resource but not the turn that they serve. */
export class Evidence {
  readonly #facts = new Map<string, Fact[]>();
  readonly #redirected = new Map<string, string>();
  readonly #readers = new Map<string, Set<TurnRecord>>();
  readonly #runStarts: number[] = [];

  markRunStart(event: number): void {
    this.#runStarts.push(event);
  }

  /** Returns the turns whose findings may now be out of date. */
  file(subject: string, fact: Fact): Iterable<TurnRecord> {
    const facts = this.#facts.get(subject);
    if (facts) facts.push(fact);
    else this.#facts.set(subject, [fact]);
    const readers = this.#readers.get(subject) ?? [];
    this.#readers.delete(subject);
    return readers;
  }

  /** Where a redirect leads is filed with the request that was redirected. */
  fileLoad(event: Logged<HttpEvent | EventOf<'csp'>>): Iterable<TurnRecord> {
    const subject = this.#redirected.get(event.url) ?? subjectOf(routeOf(event.url));
    const target = event.kind === 'http' && event.redirect && parseUrl(event.redirect, event.url);
    if (target) this.#redirected.set(withoutHash(target.href), subject);
    return this.file(subject, event);
  }

  all(subject: string): readonly Fact[] {
    return this.#facts.get(subject) ?? [];
  }

  /**
   * The facts about a resource that concern a turn: those from its start until the next run's. Failing that, the
   * newest later ones; with `cached`, also earlier ones, since the page does not ask twice.
   */
  about(subject: string, turn: TurnRecord, { cached = false } = {}): Fact[] {
    const facts = this.#facts.get(subject) ?? [];
    const upTo = (key: number) => lastAtOrBefore(facts, key, (fact) => fact.key) + 1;
    const nextRun = this.#runStarts[lastAtOrBefore(this.#runStarts, turn.evidenceFrom, (key) => key) + 1];
    const first = upTo(turn.evidenceFrom - 1);
    const own = facts.slice(first, upTo(nextRun ?? Infinity));
    if (!own.length || nextRun === undefined) {
      const readers = this.#readers.get(subject) ?? new Set();
      this.#readers.set(subject, readers.add(turn));
    }
    if (own.length) return own;
    const seenBeforeReload = turn.evidenceFrom > (turn.events[0] ?? 0);
    return facts.slice(cached || seenBeforeReload ? -RECENT : Math.max(first, facts.length - RECENT));
  }
}
