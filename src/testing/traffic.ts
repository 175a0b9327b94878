import { Credentials } from '../redact/credentials.ts';
import { FrameReader } from '../redact/frame-reader.ts';
import { replay } from '../turns/turn-log.ts';
import { connect, hello, request, response, SESSION } from './frames.ts';

const ORIGIN = 'http://127.0.0.1:18789';

/** Builds the events of a connected page, through the same reader as in the page. */
export class Traffic {
  events = [];
  time = 1_800_000_000_000;
  #requests = 0;
  #sockets = 0;
  #reader;

  constructor(version = '2026.9.6', config = {}) {
    this.version = version;
    if (config)
      this.http('/control-ui-config.json', 200, {
        config: { embedSandbox: 'scripts', allowExternalEmbedUrls: false, ...config },
      });
    this.reconnect();
  }

  add(event) {
    this.events.push({ time: this.time++, ...event });
    return this;
  }

  reconnect() {
    const socket = `socket-${++this.#sockets}`;
    this.#reader = new FrameReader(socket, new Credentials());
    this.add({ kind: 'socket', socket, state: 'open', url: 'ws://127.0.0.1:18789/' });
    return this.frames(connect(), hello(this.version, ORIGIN), request('startup', 'chat.startup', { sessionKey: SESSION }));
  }

  frames(...frames) {
    for (const frame of frames.flat())
      this.add(this.#reader.read(frame.type === 'req' ? 'out' : 'in', JSON.stringify(frame), this.time).event);
    return this;
  }

  call(method, params, payload) {
    const id = `request-${++this.#requests}`;
    return this.frames(request(id, method, params), response(id, payload));
  }

  send(runId, message = 'Question') {
    return this.call('chat.send', { sessionKey: SESSION, idempotencyKey: runId, message }, { runId });
  }

  history(...messages) {
    return this.call('chat.history', { sessionKey: SESSION }, { sessionKey: SESSION, messages });
  }

  http(path, status, more = {}) {
    return this.add({ kind: 'http', via: 'fetch', url: new URL(path, ORIGIN).href, status, credential: 'sent', ...more });
  }

  check(source, status, more) {
    return this.http(`/__openclaw__/assistant-media?${new URLSearchParams({ source, meta: '1' })}`, status, more);
  }

  view(runId, bubbles, more = {}) {
    const whole = bubbles.map((bubble) => ({ text: '', frames: [], images: [], cards: [], ...bubble }));
    return this.add({
      kind: 'view',
      promptId: `${runId}-question`,
      prompt: 'Question',
      repeats: 0,
      followed: false,
      bubbles: whole,
      ...more,
    });
  }

  /** The page draws a run's one reply. */
  drew(runId, text, more = {}) {
    return this.view(runId, [{ entryId: `${runId}-reply`, text, ...more }]);
  }

  turns(now, kinds) {
    return replay(this.events, kinds).turns(now);
  }

  get turn() {
    return this.turns()[0];
  }
}

export const codes = ({ findings, problems = findings }) => problems.map(({ code }) => code);
export const messages = ({ findings, problems = findings }) => problems.map(({ message }) => message).join('\n');

/** The codes of a turn's errors and warnings. */
export const loud = ({ findings }) => findings.filter(({ severity }) => severity !== 'info').map(({ code }) => code);
