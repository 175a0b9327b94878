import { samples } from '../../src/playwright/demo/samples.ts';

const SAMPLES = samples().files;
const CONTENT = { png: SAMPLES['out/chart.png'], wav: SAMPLES['out/note.wav'], csv: 'day,total\nMon,9\n', log: 'started\n' };

/** One turn as the test means it: what the model says, what is on disk, and what must therefore be true. */
export class Plan {
  lines = [];
  tools = [];
  files = {};
  documents = {};
  /** `{ kind, name, works }` for each attachment and embed. `lookFor` is what the page shows if it works. */
  items = [];
  /** The errors and warnings that the turn deserves. */
  codes = [];
  /** What the proxy does to it. */
  faults = [];
  #count = 0;

  constructor(seed, number, { workspace, release }) {
    this.number = number;
    // The seeds of one soak share a gateway, with its files and sessions.
    this.id = `${seed}x${number}`;
    this.workspace = workspace;
    this.marker = `Answer${this.id}z`;
    this.prompt = `Question${this.id}z, please`;
    this.isModern = release >= '2026.8';
    // Older pages show only absolute paths.
    this.folder = this.isModern ? 'out' : `${workspace}/out`;
  }

  get sentence() {
    return `${this.marker} holds steady through the quarter and well beyond it.`;
  }

  get replies() {
    const { thinking, tools } = this;
    const answer = { thinking, text: [this.sentence, ...this.lines].join('\n') };
    return tools.length ? [{ thinking, tools }, answer] : [answer];
  }

  name(stem) {
    return `${stem}${this.id}n${++this.#count}`;
  }

  /** Gives a path, and puts a file there unless it is to be missing. */
  file(extension, { exists = true, name = `${this.name('f')}.${extension}`, under = '' } = {}) {
    if (exists) this.files[`out/${under}${name}`] = CONTENT[extension];
    return `${this.folder}/${under}${name}`;
  }

  attach(path, code, line = `MEDIA:${path}`) {
    if (line) this.lines.push(line);
    this.expect({ kind: 'file', name: path, lookFor: path.split('/').at(-1) }, code);
    return path;
  }

  document({ exists = true, more = '' } = {}) {
    const id = this.name('cv_');
    if (exists) this.documents[id] = `<!doctype html><body><p>Inside ${id}.</p>${more}`;
    return id;
  }

  embed(id, code, attribute = `ref="${id}"`) {
    this.lines.push(`[embed ${attribute} title="${id}" height="160" /]`);
    this.expect({ kind: 'embed', name: id, lookFor: `Inside ${id}.` }, code);
    return id;
  }

  expect(item, code) {
    this.items.push({ works: !code, ...item });
    if (code) this.codes.push(code);
  }
}

const byUrl = (id) => `url="/__openclaw__/canvas/documents/${id}/index.html"`;
const embedByUrl = (plan, id, code) => plan.embed(id, code, byUrl(id));
const mediaFault = (answer, code) => (plan) => plan.faults.push({ file: plan.attach(plan.file('png'), code), answer, code });

function showWidget(plan, more = '', code = undefined, item = {}) {
  const title = plan.name('w');
  plan.tools.push({ name: 'show_widget', args: { title, widget_code: `<p>Inside ${title}.</p>${more}` } });
  plan.expect({ kind: 'embed', name: title, lookFor: `Inside ${title}.`, ...item }, code);
}

function sendByTool(plan, path, code) {
  plan.tools.push({ name: 'message', args: { action: 'send', media: path } });
  plan.attach(path, code, '');
}

function giveByPlugin(plan, detailsOf, code) {
  const path = `${plan.workspace}/${plan.file('png')}`;
  plan.tools.push({ name: 'give', args: { result: { details: detailsOf(path) } } });
  plan.attach(path, code, '');
}

/** What a reply can hold. Each adds its part to a plan. */
export const PARTS = {
  image: (plan) => plan.attach(plan.file('png')),
  table: (plan) => plan.attach(plan.file('csv')),
  audio: (plan) => plan.attach(plan.file('wav')),
  voice: (plan) => plan.lines.push('[[audio_as_voice]]') && plan.attach(plan.file('wav')),
  replyTag: (plan) => plan.lines.push('[[reply_to_current]] As you asked.'),
  namedTwice: (plan) => plan.lines.push(`MEDIA:${plan.attach(plan.file('png'))}`),
  example: (plan) => plan.lines.push('```', `MEDIA:${plan.folder}/example.png`, '[embed ref="example" /]', '```'),
  reasoning: (plan) => Object.assign(plan, { thinking: 'First this.\nThen that.\nMEDIA:out/thought.png\n' }),
  readsFile: (plan) => plan.tools.push({ name: 'read', args: { path: plan.file('csv') } }),
  byRef: (plan) => plan.embed(plan.document()),
  byUrl: (plan) => embedByUrl(plan, plan.document()),

  missing: (plan) => plan.attach(plan.file('png', { exists: false }), 'delivery/file-not-found'),
  similarNames(plan) {
    const name = plan.name('f');
    plan.attach(plan.file('png', { name: `${name}.png`, exists: false }), 'delivery/file-not-found');
    plan.attach(plan.file('png', { name: `${name}-2.png` }));
  },
  bold(plan) {
    const path = plan.file('png');
    plan.attach(path, 'media/not-at-line-start', `**MEDIA:${path}**`);
  },
  climbs: (plan) => plan.attach(`../${plan.name('f')}.png`, 'media/path-traversal'),
  missingRef: (plan) =>
    plan.embed(plan.document({ exists: false }), plan.isModern ? 'load/document-unavailable' : 'load/not-found'),
  missingUrl: (plan) => embedByUrl(plan, plan.document({ exists: false }), 'load/not-found'),
  blockedPath: (plan) => plan.embed(plan.name('cv_'), 'embed/path-blocked', `url="/reports/${plan.name('r')}.html"`),

  media401: mediaFault([401], 'load/unauthorized'),
  media502: mediaFault([502], 'load/failed'),
  mediaIsPage: mediaFault([200, { 'content-type': 'text/html' }], 'load/wrong-content-type'),
  document502: (plan) => plan.faults.push({ document: embedByUrl(plan, plan.document(), 'load/failed'), answer: [502] }),
  framingDenied: (plan) =>
    plan.faults.push({
      document: embedByUrl(plan, plan.document(), 'load/framing-denied'),
      answer: [200, { 'content-type': 'text/html', 'x-frame-options': 'DENY' }],
    }),
};

/** Those that only 2026.8 and later can do. */
export const MODERN_PARTS = {
  wrongFormat: (plan) => plan.attach(plan.file('log'), 'delivery/unsupported-format'),
  namesakes(plan) {
    const name = `${plan.name('f')}.png`;
    plan.attach(plan.file('png', { name, under: 'old/', exists: false }), 'delivery/file-not-found');
    plan.attach(plan.file('png', { name }));
    plan.namesake = plan.items.at(-2).name;
    // The page shows one picture of that name, so it cannot say which.
    plan.items.at(-2).lookFor = undefined;
  },
  widget: (plan) => showWidget(plan),
  throwingWidget(plan) {
    showWidget(plan, '<script>missing()</script>');
    plan.codes.push('widget/script-error');
  },
  blockedScript(plan) {
    showWidget(plan, '<script src="http://127.0.0.1:9/plot.js"></script>');
    plan.codes.push('widget/blocked-resource');
  },
  refusedDocument: (plan) => plan.embed(plan.document({ more: '<iframe></iframe>' }), 'widget/refused-element'),
  relativeScript(plan) {
    plan.embed(plan.document({ more: '<script src="plot.js"></script>' }));
    plan.codes.push('widget/relative-resource');
  },
  tallDocument(plan) {
    plan.embed(plan.document({ more: '<div style="height:600px"></div>' }));
    plan.codes.push('widget/clipped');
  },
  pluginPath: (plan) => giveByPlugin(plan, (mediaUrl) => ({ media: { mediaUrl } }), 'tool/untrusted-path'),
  pluginField: (plan) => giveByPlugin(plan, (mediaUrl) => ({ mediaUrl }), 'tool/unread-field'),
  toolFile: (plan) => sendByTool(plan, plan.file('png')),
  closedSandbox: (plan) => plan.faults.push({ sandboxOf: plan.embed(plan.document(), 'load/sandbox-unreachable') }),
};
