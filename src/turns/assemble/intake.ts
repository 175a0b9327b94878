import type { FrameEvent, Logged } from '../../events/event.ts';
import { fieldsOf, parseJson, stringOf } from '../../general/fields.ts';
import { envelopeSchema, HISTORY_METHODS, payloads } from '../../openclaw/gateway-frames.ts';
import { counted } from '../../problems/problem.ts';
import { type Answer, Evidence } from './evidence.ts';
import { Gateway } from './gateway.ts';
import { HistoryReader } from './history-reader.ts';
import type { TurnRecord } from './record.ts';
import { readAgent, readChat } from './runs.ts';
import { type Arrival, readHistory, readPushed } from './transcript.ts';
import { TurnIndex } from './turn-index.ts';

const OPENS_SESSION = ['chat.startup', 'sessions.messages.subscribe', 'chat.send'];
const READ_FRAMES = new Set([
  ...HISTORY_METHODS,
  ...OPENS_SESSION,
  'connect',
  'plugin.surface.refresh',
  'chat',
  'agent',
  'session.tool',
  'session.message',
  'chat.message.get',
  'canvas.document.view',
  'artifacts.download',
]);
const GAP_CAUSES = {
  evicted: 'left the page’s buffer before DevTools read them',
  paused: 'passed while recording was paused',
  invalid: 'were not valid',
};

/** Files each event with the turn, the resource or the gateway that it speaks of. It judges nothing. */
export class Intake {
  readonly gateway = new Gateway();
  readonly evidence = new Evidence();
  readonly index = new TurnIndex();
  readonly #history = new HistoryReader();
  readonly #running = new Set<TurnRecord>();
  readonly #outdate: (turns: Iterable<TurnRecord>) => void;

  /** `outdate` is called for each event that is filed, with the turns whose findings it may change. */
  constructor(outdate: (turns: Iterable<TurnRecord>) => void) {
    this.#outdate = outdate;
  }

  read(event: Logged): void {
    const { gateway } = this;
    switch (event.kind) {
      case 'frame':
        if (event.skipped) this.#interrupt(event.key, `The socket’s numbering skips ${counted(event.skipped, 'event')}`);
        if (READ_FRAMES.has(event.name)) this.#readFrame(event);
        return;
      case 'page':
        this.#interrupt(event.key, 'The page was loaded again during the run');
        Object.assign(gateway, {
          pageOrigin: event.origin,
          socket: undefined,
          connected: false,
          sessionOnScreen: undefined,
          refusal: undefined,
        });
        return;
      case 'socket':
        if (event.state === 'open') Object.assign(gateway, { socket: event.socket, socketUrl: event.url });
        else if (event.socket === gateway.socket) {
          gateway.connected = false;
          this.#interrupt(event.key, `The socket closed during the run${event.code ? ` with code ${event.code}` : ''}`);
        }
        return;
      case 'gap':
        this.#interrupt(event.key, `${counted(event.count, 'event')} ${GAP_CAUSES[event.cause]}`);
        return;
      case 'markup':
        gateway.markupKnown = event.known;
        this.#outdate(this.index.all.values());
        return;
      case 'view': {
        const turn = this.index.shownIn(event, gateway.sessionOnScreen ?? '');
        if (!turn) return;
        turn.view = event;
        this.#changed(turn, event.key);
        return;
      }
      case 'proxy':
        this.#outdate(this.evidence.file('sandbox', event));
        return;
      case 'http':
      case 'csp':
        if (event.kind === 'http' && event.config) this.#configure({ config: event.config });
        this.#outdate(this.evidence.fileLoad(event));
    }
  }

  #changed(turn: TurnRecord, event: number): void {
    if (turn.events.at(-1) !== event) turn.events.push(event);
    if (turn.state !== 'running') this.#running.delete(turn);
    this.#outdate([turn]);
  }

  #interrupt(event: number, what: string): void {
    for (const turn of this.#running) {
      turn.gap ??= { event, what };
      this.#changed(turn, event);
    }
  }

  #configure(change: Parameters<Gateway['update']>[0]): void {
    const before = this.gateway.settings;
    if (!this.gateway.update(change)) return;
    const affected = [...this.index.all.values()].filter(
      ({ settings, socket }) => settings === before && (socket === this.gateway.socket || !settings.config || !settings.version),
    );
    for (const turn of affected) turn.settings = this.gateway.settings;
    this.#outdate(affected);
  }

  #run(runId: string, sessionKey: string | undefined, event: Logged<FrameEvent>): TurnRecord | undefined {
    let turn = this.index.run(runId);
    if (!turn) {
      if (!sessionKey) return undefined;
      turn = this.index.create(runId, this.#arrival(sessionKey, event).origin, runId);
      turn.state = 'running';
      turn.socket = event.socket;
      this.#running.add(turn);
      this.evidence.markRunStart(event.key);
    }
    if (!turn.live) this.index.markLive(turn);
    return turn;
  }

  #arrival(sessionKey: string, event: Logged<FrameEvent>): Arrival {
    const origin = {
      sessionKey: this.gateway.sessionKey(sessionKey),
      time: event.time,
      event: event.key,
      settings: this.gateway.settings,
    };
    return { index: this.index, event, origin, changed: (turn) => this.#changed(turn, event.key) };
  }

  #readFrame(event: Logged<FrameEvent>): void {
    const frame = envelopeSchema.safeParse(parseJson(event.text)).data;
    if (!frame) return;
    if (event.type === 'req') this.#readRequest(event, frame.params);
    else if (event.type === 'event') this.#readEvent(event, frame.payload);
    else
      this.#readResponse(
        event,
        frame.payload,
        frame.ok === false ? (frame.error?.message ?? frame.error?.code ?? 'refused') : undefined,
      );
  }

  #readRequest(event: Logged<FrameEvent>, params: unknown): void {
    const { gateway } = this;
    const sessionKey = stringOf(fieldsOf(params).sessionKey) ?? stringOf(fieldsOf(params).key);
    // From 2026.7.1 chat.history also prefetches sessions that are not on screen.
    const opens =
      OPENS_SESSION.includes(event.name) ||
      (event.name === 'chat.history' && (!gateway.sessionOnScreen || /^2026\.[1-5]\./.test(gateway.settings.version ?? '')));
    if (sessionKey && opens) gateway.sessionOnScreen = gateway.sessionKey(sessionKey);
    const sent = event.name === 'chat.send' ? payloads.send.safeParse(params).data : undefined;
    const turn = sent && this.#run(sent.idempotencyKey, sent.sessionKey, event);
    if (!turn) return;
    this.index.setPrompt(turn, sent.message ?? '');
    if (event.id) this.index.addMessage(turn, `request ${event.id}`);
    this.#changed(turn, event.key);
  }

  #readEvent(event: Logged<FrameEvent>, payload: unknown): void {
    if (event.name === 'session.message') {
      const pushed = payloads.pushed.safeParse(payload).data;
      if (pushed) readPushed(this.#arrival(pushed.sessionKey, event), pushed.message, 'pushed');
      return;
    }
    const data = (event.name === 'chat' ? payloads.chat : payloads.agent).safeParse(payload).data;
    const turn = data && this.#run(data.runId, data.sessionKey, event);
    if (!turn) return;
    if ('state' in data) readChat(turn, data, event);
    else readAgent(turn, data, event);
    this.#changed(turn, event.key);
  }

  #readResponse(event: Logged<FrameEvent>, payload: unknown, error: string | undefined): void {
    const { gateway } = this;
    const { name, request, key, time, asked } = event;
    const answer: Answer = { kind: 'answer', key, time, error, asked };
    if (name === 'connect' || name === 'plugin.surface.refresh') {
      const surfaces = payloads.surface.safeParse(payload).data;
      gateway.issueSurface(surfaces?.pluginSurfaceUrls?.canvas ?? surfaces?.canvasHostUrl, time);
      const hello = payloads.hello.safeParse(payload).data;
      if (name === 'connect') Object.assign(gateway, { connected: hello !== undefined, refusal: error });
      if (!hello) return;
      gateway.nameMainSession(hello.snapshot?.sessionDefaults?.mainKey, hello.snapshot?.sessionDefaults?.mainSessionKey);
      this.#configure({ version: hello.server.version });
    } else if (name === 'canvas.document.view') {
      const sandboxPort = payloads.document.safeParse(payload).data?.sandboxPort;
      this.#outdate(this.evidence.file(`document ${request?.docId}`, { ...answer, sandboxPort }));
    } else if (name === 'artifacts.download') {
      this.#outdate(
        this.evidence.file(`download ${request?.artifactId}`, { ...answer, url: payloads.download.safeParse(payload).data?.url }),
      );
    } else if (name === 'chat.send') {
      const turn = this.index.message(gateway.sessionKey(request?.sessionKey ?? ''), `request ${event.id}`);
      if (turn && error) {
        turn.finish('failed', time);
        turn.ending = { event: key, error };
      }
      if (turn) this.#changed(turn, key);
    } else if (name === 'chat.message.get') {
      const message = payloads.single.safeParse(payload).data?.message;
      if (message && request?.sessionKey) readPushed(this.#arrival(request.sessionKey, event), message, 'full');
    } else {
      const history = HISTORY_METHODS.includes(name) ? payloads.history.safeParse(payload).data : undefined;
      const sessionKey = history?.sessionKey ?? request?.sessionKey;
      if (!history || !sessionKey) return;
      const messages = this.#history.read(`${name} ${sessionKey}`, history.messages);
      readHistory(
        this.#arrival(sessionKey, event),
        messages,
        name === 'sessions.get' ? 'asked' : 'history',
        history.kind === undefined,
      );
    }
  }
}
