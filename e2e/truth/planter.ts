const textsOf = (message) =>
  typeof message.content === 'string' ? [message.content] : (message.content ?? []).flatMap(({ text }) => text ?? []);
const holds = (message, word) => textsOf(message).some((text) => text.includes(word));

/** The gateway adds an id to the name of a file that it copies. */
const nameInBlock = ({ alt }) => alt.replace(/---[\w-]+/, '');

const rewritten = (message, change) => ({
  ...message,
  content: message.content.map((block) => (block.text ? { ...block, text: change(block.text) } : block)),
});

/** What a proxy can do to a reply in history: the rows that it gives in place of the reply's, and the finding that this deserves. */
export const HISTORY_FAULTS = {
  dropped: { code: 'turn/vanished', rows: () => [] },
  droppedWithPrompt: { code: 'turn/vanished', rows: () => [], promptToo: true },
  emptied: { code: 'turn/vanished', rows: (message) => [rewritten(message, () => '')] },
  shortened: { code: 'turn/text-cut', rows: (message) => [rewritten(message, (text) => text.replace(/ and well.*/, ''))] },
  repeated: { code: 'turn/doubled', rows: (message) => [rewritten(message, (text) => `${text} ${text}`)] },
  twoRows: {
    code: 'turn/doubled',
    rows: (message) => [
      message,
      {
        ...message,
        timestamp: message.timestamp + 1,
        __openclaw: { ...message.__openclaw, id: `${message.__openclaw?.id}-twin` },
      },
    ],
  },
};

/** The proxy's part: it plants the plans' faults, and notes on each plan what really passed. */
export class Planter {
  plans = [];
  /** The proxy's own. */
  origin;
  #closedPort;
  /** Parts of addresses, and the response that a request for one gets. */
  #answers = new Map();

  constructor(closedPort) {
    this.#closedPort = closedPort;
  }

  add(plan) {
    this.plans.push(plan);
    for (const { file, document, answer } of plan.faults) {
      if (file) this.#answers.set(`%2F${file.split('/').at(-1)}`, answer);
      if (document) this.#answers.set(`/documents/${document}/`, answer);
    }
  }

  onSent = ({ method, params }) => {
    const plan = method === 'chat.send' && this.plans.find(({ prompt }) => params.message.includes(prompt));
    if (plan) plan.runId = params.idempotencyKey;
    if (plan) plan.sessionKey = params.sessionKey === 'main' ? 'agent:main:main' : params.sessionKey;
  };

  onRequest = ({ url }, reply) => {
    const [, answer] = [...this.#answers].find(([part]) => url.includes(part) && !url.includes('meta=1')) ?? [];
    return answer && reply.writeHead(...answer).end('Planted');
  };

  onFrame = ({ payload }, name, params) => {
    if (!payload) return;
    this.#learnAddresses(payload);
    this.#nameProxy(payload);
    if (payload.sandboxPort) this.#plantInSandbox(payload, params?.docId);
    if (name === 'chat' && payload.message) this.#noteLostMedia(payload);
    if (name === 'chat' && payload.state === 'final' && payload.message) this.#noteAnswer(payload.runId, payload.message);
    if (name === 'session.message' && payload.message) this.#noteStored([payload.message]);
    if (!Array.isArray(payload.messages)) return;
    this.#noteStored(payload.messages.map((entry) => entry.message ?? entry));
    for (const plan of this.plans) plan.wasInHistory ||= payload.messages.some((message) => holds(message, plan.marker));
    // A list of changes cannot lack anything, so only whole pages are changed.
    if (!payload.kind) for (const plan of this.plans) if (plan.historyFault) this.#plantInHistory(plan, payload);
  };

  /** An older gateway names its own port as the canvas host, which its page will not frame from behind a proxy. */
  #nameProxy(payload) {
    const viaProxy = (url) => url.replace(/^http:\/\/[^/]+/, this.origin);
    if (payload.canvasHostUrl) payload.canvasHostUrl = viaProxy(payload.canvasHostUrl);
    if (payload.pluginSurfaceUrls?.canvas) payload.pluginSurfaceUrls.canvas = viaProxy(payload.pluginSurfaceUrls.canvas);
  }

  /** One sandbox serves all widgets, so to the browser a later widget's open port is this fault's healing. */
  #plantInSandbox(payload, docId) {
    const closing = this.plans.filter(({ faults }) => faults.some(({ sandboxOf }) => sandboxOf));
    const isClosed = closing.some(({ faults }) => faults.some(({ sandboxOf }) => docId && sandboxOf === docId));
    if (isClosed) payload.sandboxPort = this.#closedPort;
    else for (const plan of closing) plan.sandboxReopened = true;
  }

  /** A delivered file gets an address that has an id in place of its name. */
  #learnAddresses(value) {
    if (!value || typeof value !== 'object') return;
    const answer = value.alt && value.url && this.#answers.get(`%2F${nameInBlock(value)}`);
    if (answer) this.#answers.set(value.url.split('/').at(-2), answer);
    for (const inner of Object.values(value)) this.#learnAddresses(inner);
  }

  /** The gateway's notice names a run and is about its last answer, which in a steered run is to a later prompt. */
  #noteLostMedia({ runId, message }) {
    for (const plan of this.plans) if (holds(message, plan.marker)) plan.answeredIn = runId;
    const last = this.plans.findLast((plan) => plan.runId === runId || plan.answeredIn === runId);
    if (last && holds(message, 'could not be displayed')) last.mediaLost = true;
  }

  /** A widget's error wakes the model, which then finds a stopped prompt unanswered and answers it in a new run. */
  #noteAnswer(runId, message) {
    const plan = this.plans.find(({ marker, codes }) => codes.includes('turn/aborted') && holds(message, marker));
    if (plan && runId && runId !== plan.runId) plan.answeredAgain = true;
  }

  #noteStored(messages) {
    // A run that ends while the socket is down is seen only in history.
    for (const message of messages) this.#noteAnswer(message.__openclaw?.runId, message);
    this.#noteStrayPictures(messages);
    this.#noteRepeats(messages);
  }

  /** When a run is stopped, 2026.5.7 stores the pictures of the reply before it once more, as that run's. */
  #noteStrayPictures(messages) {
    for (const plan of this.plans.filter(({ codes }) => codes.includes('turn/aborted'))) {
      const row = messages.find(({ idempotencyKey }) => idempotencyKey === `${plan.runId}:assistant-media`);
      if (!row) continue;
      const names = row.content.filter(({ type }) => type === 'image').map(nameInBlock);
      plan.strayPictures = names.length;
      // The proxy knows a file by its name, so its fault strikes the copy too.
      const faults = this.plans.flatMap((each) => each.faults);
      plan.strayFaults = faults.filter(({ file }) => names.includes(file?.split('/').at(-1))).map(({ code }) => code);
    }
  }

  /** The real gateway doubles some replies by itself. */
  #noteRepeats(messages) {
    const said = messages
      .filter(({ role }) => role === 'assistant')
      .flatMap(textsOf)
      .join('\n');
    for (const plan of this.plans) plan.doubledByGateway ||= said.split(plan.marker).length > 2;
  }

  #plantInHistory(plan, payload) {
    const { rows, promptToo } = plan.historyFault;
    if (!payload.messages.some((message) => holds(message, plan.marker))) return;
    plan.historyFaultPassed = true;
    payload.messages = payload.messages.flatMap((message) => {
      if (holds(message, plan.marker)) return rows(message);
      return promptToo && holds(message, plan.prompt) ? [] : [message];
    });
  }
}
