import { a2ui, fenced, presents } from '../../src/testing/kinds.ts';

const call = (name, args) => ({ tools: [{ name, args }] });
const calls =
  (name, args) =>
  ({ ask }) =>
    ask(call(name, args), 'There.');
const says =
  (reply) =>
  ({ ask }) =>
    ask(reply);

const READS =
  '<p id="p">Sessions</p><script>openclaw.data.read("sessions.list", {}).then(() => (p.textContent = "Read"))</script>';
const pin = (more) => calls('show_widget', { title: 'Sales', name: 'sales', pin: true, widget_code: '<p>Nine</p>', ...more });
const report = (value) =>
  pin({ widget_code: undefined, report: { blocks: [{ type: 'metrics', items: [{ label: 'Done', value }] }] } });
const pluginCard = (pluginKind, props = {}) =>
  calls('dashboard', { action: 'widget_put', name: 'card', title: 'Card', pluginKind, props });
const SPOKEN = 'Words. [[tts:text]]Spoken words, and enough of them.[[/tts:text]]';

export const KINDS = [
  {
    code: 'diagram/syntax',
    cause: 'brackets in a label',
    break: says(fenced('graph LR\nA[Start (cold)] --> B')),
    shows: /Line 2/,
    says: /double quotes/,
    fix: says(fenced('graph LR\nA["Start (cold)"] --> B')),
  },
  {
    code: 'diagram/not-drawn',
    cause: 'a proxy blocks the renderer',
    async break({ page, ask }) {
      await page.route(/mermaid\.min/, (route) => route.abort());
      return ask(fenced('graph LR\nA --> B'));
    },
    says: /let it pass everything under \/assets\//,
    async fix({ page, ask, reload }) {
      await page.unrouteAll();
      await reload();
      return ask(fenced('graph LR\nA --> C'));
    },
  },
  {
    code: 'presentation/not-drawn',
    cause: 'a table in the web chat',
    break: calls('message', presents({ type: 'table', caption: 'Builds', headers: ['Day'], rows: [['Mon']] })),
    says: /write a table in Markdown/,
    fix: says('| Day |\n|---|\n| Mon |'),
  },
  {
    code: 'dashboard/read-refused',
    cause: 'a read that was not declared',
    break: pin({ widget_code: READS }),
    says: /tools: \["sessions\.list"\]/,
    fix: pin({ widget_code: READS, capabilities: { tools: ['sessions.list'] } }),
  },
  {
    code: 'widget/script-error',
    cause: 'a pinned widget that throws',
    break: pin({ widget_code: '<p>Nine</p><script>null.x</script>' }),
    shows: /null/,
    says: /./,
    fix: pin(),
  },
  {
    code: 'dashboard/unknown-kind',
    cause: 'a kind that no plugin has',
    break: pluginCard('nope:card'),
    says: /session:progress/,
    async fix(user) {
      await calls('dashboard', { action: 'widget_remove', name: 'card' })(user);
      return pluginCard('session:progress')(user);
    },
  },
  {
    code: 'dashboard/not-drawn',
    cause: 'a website card for the gateway itself',
    untried: 'The fixed card holds an outside site, which gets no tick. kinds.spec.ts shows that the error goes.',
  },
  { code: 'delivery/tool-error', cause: 'a metric that is a number', break: report(24), says: /as a string/, fix: report('24') },
  {
    code: 'delivery/tool-error',
    cause: 'after names no widget',
    break: pin({ after: 'placeholder' }),
    says: /Leave out after/,
    fix: pin(),
  },
  {
    code: 'a2ui/no-kind',
    cause: 'no kind',
    break: calls('show_widget', { ...a2ui('Text'), kind: undefined }),
    says: /kind: "a2ui"/,
    fix: calls('show_widget', a2ui('Text')),
  },
  {
    code: 'a2ui/not-started',
    cause: 'no beginRendering',
    break: calls('show_widget', a2ui('Text', { begins: false })),
    says: /beginRendering/,
    fix: calls('show_widget', a2ui('Text')),
  },
  {
    code: 'a2ui/unknown-component',
    cause: 'a made-up component',
    break: calls('show_widget', a2ui('Fancy')),
    shows: /Fancy/,
    says: /Text/,
    fix: calls('show_widget', a2ui('Text')),
  },
  {
    code: 'task/failed',
    cause: 'the provider throws',
    break: calls('image_generate', { prompt: 'a forbidden fox' }),
    shows: /safety filter/,
    says: /Change the prompt/,
    fix: calls('image_generate', { prompt: 'a fox' }),
  },
  { code: 'task/not-delivered', untried: 'The gateway cannot be made to fail at waking a session.' },
  {
    code: 'speech/no-audio',
    cause: 'automatic speech is off',
    config: { tts: { auto: 'off' } },
    break: says(SPOKEN),
    says: /tts\.auto to "tagged"/,
    async fix({ configure, ask }) {
      await configure({ tts: { auto: 'tagged' } });
      return ask(SPOKEN);
    },
  },
  {
    code: 'speech/no-audio',
    cause: 'voiceText in the web chat',
    config: { tts: { auto: 'tagged' } },
    break: calls('message', { action: 'send', message: 'Listen.', voiceText: 'Spoken words, and enough of them.' }),
    says: /between \[\[tts:text\]\]/,
    fix: says(SPOKEN),
  },
  { code: 'speech/no-text', untried: 'The gateway cannot be made to lose an answer.' },
];
