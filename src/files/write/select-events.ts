import { contextKind } from '../../events/context.ts';
import { isUnreadable } from '../../events/describe-event.ts';
import type { Logged, ViewEvent } from '../../events/event.ts';
import { fieldsOf } from '../../general/fields.ts';
import { decodeParsed, narrowHistory, shapeOf, withoutTools } from '../../openclaw/decode.ts';
import { embedKeyOf } from '../../openclaw/embed-target.ts';
import type { Fact } from '../../openclaw/facts.ts';
import { messageShape } from '../../openclaw/message-shape.ts';
import { type OpenEvent, opened } from '../../redact/rewrite-events.ts';
import type { ReadonlyRecord } from '../../turns/assemble/record.ts';
import type { Turn } from '../../turns/turn.ts';
import type { TurnLog } from '../../turns/turn-log.ts';

/** What belongs to some turns. */
class Share {
  readonly events = new Set<number>();
  readonly #log: TurnLog;
  readonly #records: ReadonlyRecord[];
  readonly #ids: Set<string>;
  readonly #runs: Set<string | undefined>;
  readonly #sessions: Set<string>;
  /** The calls whose arguments and results go along. */
  readonly #tools: Set<string>;
  readonly #embeds: Set<string>;
  /** The lines of the gateway's log that these turns quote. Any other may be of someone else's chat. */
  readonly #logLines: Set<string>;
  readonly #viewers = new Map<number, ReadonlyRecord>();
  /** The pages of history that lack one of these turns altogether. */
  readonly #omitting = new Set<number>();

  constructor(log: TurnLog, picked: Turn[], everyTool: boolean) {
    this.#log = log;
    this.#runs = new Set(picked.flatMap(({ id, runId = id }) => [id, runId]));
    // A run's stream holds the answers to all of its prompts, so its turns go together.
    const turns = log.judged.filter(({ id, runId = id }) => this.#runs.has(runId));
    this.#records = turns.flatMap(({ id }) => log.record(id) ?? []).flatMap((record) => [record, ...record.followUps]);
    this.#ids = new Set(this.#records.map(({ id }) => id));
    this.#tools = new Set(
      turns.flatMap(({ tools }) => tools.flatMap(({ id, bearsOnOutput }) => (everyTool || bearsOnOutput ? id : []))),
    );
    this.#embeds = new Set(turns.flatMap(({ embeds }) => embeds.flatMap(({ target }) => (target ? embedKeyOf(target) : []))));
    const quoted = turns.flatMap(({ logLines }) => logLines);
    this.#logLines = new Set(quoted.map(({ time, subject }) => `${time} ${subject}`));
    this.#sessions = new Set(turns.map(({ sessionKey }) => sessionKey));
    for (const { id, evidenceEvents } of turns) {
      this.#runs.add(id);
      for (const key of evidenceEvents) this.events.add(key);
    }
    for (const record of this.#records) {
      this.#runs.add(record.run.id ?? record.id);
      for (const key of record.events) {
        this.events.add(key);
        if (this.#viewers.get(key) === undefined) this.#viewers.set(key, record);
      }
      if (record.omittedBy?.promptToo) this.#omitting.add(record.omittedBy.event);
    }
    for (const { sessionKey, event } of log.rewrites) if (this.#sessions.has(sessionKey)) this.events.add(event);
  }

  #ownsMessage(sessionKey: string, key: string): boolean {
    return this.#ids.has(this.#log.turnOfMessage(sessionKey, key) ?? '');
  }

  #owns(fact: Fact): boolean {
    if (fact.kind === 'message') return this.#ownsMessage(fact.sessionKey, fact.message.key);
    if ('sessionKey' in fact && fact.sessionKey && !('runId' in fact))
      return this.#sessions.has(this.#log.gateway.sessionKey(fact.sessionKey));
    return !('runId' in fact) || this.#runs.has(fact.runId);
  }

  /** An event without what it says of other turns. A frame of any turn can be the one that shows a gap in the numbering. */
  narrowed(logged: Logged): OpenEvent {
    if (logged.kind === 'view') return { event: this.#narrowedView(logged) };
    if (logged.kind === 'gap') return { event: { ...logged, embeds: logged.embeds?.filter((embed) => this.#embeds.has(embed)) } };
    const isLeftOut = (callId: string) => !this.#tools.has(callId);
    if (logged.kind === 'message')
      return { event: { ...logged, message: withoutTools(messageShape, logged.message, isLeftOut) } };
    const { event, frame } = opened(logged);
    const facts = event.kind === 'frame' && frame ? decodeParsed(event, frame) : [];
    // Nothing says whose such a frame is, so only the fact that it could not be read goes along.
    const [only] = facts;
    if (only?.kind === 'unreadable' && facts.length === 1)
      return { event: { kind: 'gap', time: event.time, cause: 'invalid', count: 1, unreadable: only.part } };
    if (!facts.every((fact) => this.#owns(fact))) return { event };
    if (only?.kind === 'log' || only?.kind === 'receipts') {
      const receipts = only.receipts.filter(({ runId }) => this.#runs.has(runId));
      const own =
        only.kind === 'log'
          ? { entries: only.entries.filter((line) => this.#logLines.has(`${line.time} ${line.subject}`)) }
          : { runIds: only.runIds.filter((runId) => this.#runs.has(runId)) };
      return { event, frame: { ...frame, payload: { ...fieldsOf(frame?.payload), ...own, receipts } } };
    }
    const history = facts.find((fact) => fact.kind === 'history');
    if (history) {
      narrowHistory(
        fieldsOf(frame),
        ({ key, kind }) => kind === 'boundary' || this.#ownsMessage(history.sessionKey, key),
        this.#omitting.has(logged.key),
      );
    }
    return { event, frame: event.kind === 'frame' && frame ? withoutTools(shapeOf(event) ?? {}, frame, isLeftOut) : frame };
  }

  /** The digest of a prompt does not leave, so a view that has only that to go by gets an id. */
  #narrowedView(view: Logged<ViewEvent>): ViewEvent {
    const record = this.#viewers.get(view.key);
    const bubbles = view.bubbles.filter(({ entryId }) => {
      const owner = entryId && this.#log.turnOfMessage(record?.sessionKey ?? '', entryId);
      return !owner || this.#ids.has(owner);
    });
    const hasId = view.promptId !== undefined || view.bubbles.some(({ entryId }) => entryId);
    return { ...view, prompt: '', bubbles, ...(!hasId && { promptId: record?.promptKey, runId: view.runId ?? record?.run.id }) };
  }
}

/** A whole log says all that it lacks. A turn brings the gaps that bear on it among its own events. */
const isLoss = (event: Logged) => event.kind === 'gap' || isUnreadable(event);

/**
 * The events that the given turns rest on, and nothing of any other turn. What the agent read or ran is the user's own
 * business, and goes along only with `everyTool`.
 */
export function selectEvents(events: readonly Logged[], log: TurnLog, turns: Turn[], everyTool = false): OpenEvent[] {
  const share = new Share(log, turns, everyTool);
  const isWhole = turns.length === log.judged.length;
  const selected: Logged[] = [];
  // Context is written only when something of these turns follows it, and then only the newest of each kind.
  const pending = new Map<string, Logged>();
  for (const event of events) {
    if (share.events.has(event.key) || (isWhole && isLoss(event))) {
      selected.push(...pending.values(), event);
      pending.clear();
    } else {
      const kind = contextKind(event);
      if (kind && kind !== 'file' && kind !== 'screen' && (event.kind !== 'frame' || share.narrowed(event).frame))
        pending.set(kind, event);
    }
  }
  // Settings can arrive after the history that they apply to, and so can the news that the markup is not known.
  const late = selected.some((event) => contextKind(event) === 'config') ? ['markup'] : ['markup', 'config'];
  selected.push(...late.flatMap((kind) => pending.get(kind) ?? []));
  return selected.sort((a, b) => a.key - b.key).map((event) => share.narrowed(event));
}
