import type { FrameEvent, Logged } from '../../events/event.ts';
import { decodeFrame } from '../../openclaw/decode.ts';
import type { Fact } from '../../openclaw/facts.ts';
import { isNewerThanTested, releaseFor } from '../../openclaw/releases.ts';
import { Coverage, type Gap } from './coverage.ts';
import { cardResource, Evidence, type EvidenceOf, type Resource } from './evidence.ts';
import type { Filing } from './filing.ts';
import { linkFollowUp } from './follow-ups.ts';
import { Gateway } from './gateway.ts';
import { GatewayLog } from './gateway-log.ts';
import { fileHistory } from './history.ts';
import { fileMessage } from './messages.ts';
import { fileModelText, fileStoredRow } from './own-files.ts';
import { type Settings, TurnRecord } from './record.ts';
import { fileRefusedSend, fileRunFact, fileSend, noteSignal } from './runs.ts';
import type { Session } from './session.ts';
import { TurnIndex } from './turn-index.ts';
import { fileView, leaveViews } from './views.ts';
import { widgetResource } from './widget-loads.ts';

/** Told of what an event has changed. */
export interface Changes {
  turn(turn: TurnRecord): void;
  /** `asked`: it answers the panel's own question. */
  resource(resource: Resource, asked?: boolean): void;
  /** Evidence may have passed unseen, of any turn that has not settled. */
  gap(gap: Gap): void;
}

/** Files each event with the turn, the resource or the gateway that it speaks of. It judges nothing. */
export class Assembler {
  readonly gateway = new Gateway();
  readonly evidence = new Evidence();
  readonly coverage = new Coverage();
  readonly index = new TurnIndex();
  readonly gatewayLog = new GatewayLog(this.index);
  /** The keys of the events that explain a session's history without belonging to a turn. */
  readonly rewrites: { sessionKey: string; event: number }[] = [];
  readonly #changes: Changes;

  constructor(changes: Changes) {
    this.#changes = changes;
  }

  add(event: Logged): void {
    const [{ settings }, { markupKnown }] = [this.gateway, this.coverage];
    const gap = this.coverage.note(event);
    if (gap) this.#miss(gap);
    this.#file(event);
    if (this.gateway.settings !== settings) this.#resettle(settings);
    if (this.coverage.markupKnown !== markupKnown) for (const turn of this.index.all.values()) this.#changes.turn(turn);
  }

  #file(event: Logged): void {
    const { gateway, evidence } = this;
    switch (event.kind) {
      case 'frame':
        for (const fact of decodeFrame(event)) this.#fileFact(fact, event);
        break;
      case 'page':
        this.#interrupt(event, 'The page was loaded again during the run');
        gateway.loadPage();
        this.#showOnly([], event);
        break;
      case 'socket':
        if (event.state === 'open') Object.assign(gateway, { socket: event.socket, socketUrl: event.url, socketInDoubt: false });
        else if (event.socket === gateway.socket || gateway.socketInDoubt) {
          Object.assign(gateway, { connected: false, lostConnection: true });
          this.#interrupt(event, `The socket closed during the run${event.code ? ` with code ${event.code}` : ''}`);
        }
        break;
      case 'gap':
        for (const id of event.embeds ?? []) this.#changes.resource(widgetResource(id));
        break;
      case 'file':
        gateway.openFile(event);
        break;
      case 'message':
        fileStoredRow(event, this.#session(event.sessionKey), this.#filing(event));
        break;
      case 'model-text':
        fileModelText(event, this.#session(event.sessionKey), this.#filing(event));
        break;
      case 'screen':
        gateway.noteScreen(event.sessionKeys);
        this.#showOnly(event.sessionKeys, event);
        break;
      case 'view':
        gateway.hasPageState = true;
        for (const turn of fileView(
          event,
          this.#session(event.sessionKey ?? gateway.sessionOnScreen ?? ''),
          this.index,
          gateway.lostConnection,
        ))
          this.#changed(turn, event.key);
        break;
      case 'card':
        this.#fileEvidence(cardResource(gateway.sessionKey(event.sessionKey), event.place, event.name), event);
        break;
      case 'proxy':
        this.#fileEvidence({ name: 'sandbox-message', id: event.embed ?? '' }, event);
        break;
      case 'widget':
        this.#changes.resource(evidence.fileWidget(event));
        break;
      case 'app-message':
        this.#fileEvidence({ name: 'app-message', id: event.embed }, event);
        break;
      case 'theme':
        gateway.theme = event;
        break;
      case 'http':
      case 'csp':
        if (event.kind === 'http' && event.config) gateway.configure({ config: event.config });
        this.#changes.resource(evidence.fileLoad(event), event.kind === 'http' && event.asked);
    }
  }

  #fileFact(fact: Fact, event: Logged<FrameEvent>): void {
    const { key, time, asked } = event;
    const filing = this.#filing(event);
    if (fact.kind === 'unreadable') this.#miss(this.coverage.noteUnreadable(fact.part, event));
    else if (fact.kind === 'message-withheld') {
      // The page subscribes to what it shows, so there the message has moved to a field that is not known.
      if (this.gateway.sessionKey(fact.sessionKey) === this.gateway.sessionOnScreen)
        this.#miss(this.coverage.noteUnreadable('session.message', event));
    } else if (fact.kind === 'sent') fileSend(fact, this.#session(fact.sessionKey), filing);
    else if (fact.kind === 'other-event') noteSignal(this.index.answering(fact.runId), `event ${event.name}`, filing);
    else if (fact.kind === 'send-refused') fileRefusedSend(fact, filing);
    else if (fact.kind === 'message') fileMessage(fact, this.#session(fact.sessionKey), filing);
    else if (fact.kind === 'history') {
      this.gateway.historyRefused.delete(this.gateway.sessionKey(fact.sessionKey));
      fileHistory(fact, this.#session(fact.sessionKey), this.gateway.settings, filing);
    } else if (fact.kind === 'log' || fact.kind === 'receipts') {
      if (fact.kind === 'log') this.gatewayLog.add(fact, filing);
      else this.gatewayLog.receipts.addAnswer(fact, filing);
      this.#changes.resource({ name: 'log' }, true);
    } else if (fact.kind === 'session-rewritten') {
      const session = this.#session(fact.sessionKey);
      session.rewrittenAt = key;
      this.rewrites.push({ sessionKey: session.key, event: key });
    } else if ('runId' in fact) {
      const sessionKey = this.index.answering(fact.runId)?.sessionKey ?? fact.sessionKey;
      if (sessionKey) fileRunFact(fact, this.#session(sessionKey), event.carried ?? 0, filing);
    } else if ('id' in fact) {
      this.#fileEvidence({ name: fact.kind, id: fact.id }, { ...fact, key, time, asked }, asked);
    } else if (fact.kind !== 'sessions') {
      this.gateway.note(fact, time);

      if (fact.kind === 'surface-asked' || fact.kind === 'surface') this.#fileEvidence({ name: 'renewal' }, { key, time });
    }
  }

  #fileEvidence<R extends Resource>(resource: R, item: EvidenceOf<R>, asked?: boolean): void {
    this.evidence.file(resource, item);
    this.#changes.resource(resource, asked);
  }

  #session(writtenKey: string): Session {
    return this.index.session(this.gateway.sessionKey(writtenKey));
  }

  #filing({
    key,
    time,
    socket,
    reading,
    request,
  }: Pick<Logged<FrameEvent>, 'key' | 'time' | 'reading' | 'request'> & { socket?: string }): Filing {
    const { version } = this.gateway.settings;
    return {
      index: this.index,
      event: key,
      time,
      socket,
      reading,
      askedAt: request?.time ?? time,
      coverage: this.coverage,
      isNewer: isNewerThanTested(version),
      guessesRuns: !version || !releaseFor(version).wire.namesRuns,
      turn: (id, session, storedAt = time) => {
        const turn =
          this.index.all.get(id) ?? new TurnRecord(id, session.key, storedAt, { event: key, time }, this.gateway.settings);
        this.index.all.set(id, turn);
        return turn;
      },
      changed: (turn) => this.#changed(turn, key),
    };
  }

  #changed(turn: TurnRecord, event: number): void {
    const { running } = this.index;
    if (turn.events.at(-1) !== event) turn.events.push(event);
    if (turn.state !== 'running' || turn.run.missedSince !== undefined) running.delete(turn);
    else if (!running.has(turn)) {
      running.add(turn);
      const overtook = turn.queued ? [] : this.evidence.markRunStart(turn.sessionKey, turn.firstSeen);
      for (const resource of overtook) this.#changes.resource(resource);
    }
    this.#changes.turn(turn);
    linkFollowUp(turn, this.index);
    if (turn.follows) this.#changes.turn(turn.follows);
  }

  #showOnly(writtenKeys: string[], { key, time }: Logged): void {
    const sessionKeys = writtenKeys.map((written) => this.gateway.sessionKey(written));
    for (const turn of leaveViews({ event: key, time }, sessionKeys, this.index)) this.#changes.turn(turn);
  }

  #miss(gap: Gap): void {
    if (gap.hides === 'everything') this.gateway.socketInDoubt = true;
    this.#changes.gap(gap);
    this.#loseRuns(gap);
  }

  /** The page fetches all that has ended again, so only what is running can lose anything. */
  #interrupt({ key, time }: Logged, what: string): void {
    this.#loseRuns({ event: key, since: time, time, what, hides: 'frames' });
  }

  #loseRuns(gap: Gap): void {
    for (const turn of this.index.running) {
      this.coverage.touch(turn, gap);
      turn.run.missedSince = gap.time;
      this.index.running.delete(turn);
      this.#changes.turn(turn);
    }
  }

  /** Settings can arrive after the turns that they apply to. */
  #resettle(before: Settings): void {
    for (const turn of this.index.all.values()) {
      const { settings, socket } = turn;
      if (settings !== before || (socket !== this.gateway.socket && settings.config && settings.version)) continue;
      turn.settings = this.gateway.settings;
      this.#changes.turn(turn);
    }
  }
}
