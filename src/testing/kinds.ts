import { agent, assistant, event, refusal, request, run, SESSION, stored, text, user } from './frames.ts';
import { called } from './mcp.ts';
import { Traffic } from './traffic.ts';

// Turns with each kind of rich output, in the shapes that the real gateway and page give them.

export const fenced = (source) => `\`\`\`mermaid\n${source}\n\`\`\``;

/** The page has drawn one diagram of each source, in these states. */
export function withDiagrams(...diagrams) {
  const reply = diagrams.map(([source]) => fenced(source)).join('\n\n');
  const drawn = diagrams.map(([source, state]) => ({ state, letters: source.replace(/\W/g, '').length }));
  return new Traffic()
    .send('r')
    .frames(stored(user('r')), run('r', reply))
    .drew('r', reply, { diagrams: drawn });
}

export const presents = (...blocks) => ({ action: 'send', message: 'Pick.', presentation: { blocks } });

export const a2ui = (component, { begins = true, kind = 'a2ui' } = {}) => ({
  title: 'Card',
  kind,
  widget_code: [
    {
      surfaceUpdate: {
        surfaceId: 'main',
        components: [{ id: 'root', component: { [component]: { text: { literalString: 'Nine builds' } } } }],
      },
    },
    ...(begins ? [{ beginRendering: { surfaceId: 'main', root: 'root' } }] : []),
  ]
    .map((line) => JSON.stringify(line))
    .join('\n'),
});

export const showsWidget = (args) => called('show_widget', { details: { status: 'pinned' } }, { args });

export const card = (traffic, place, more) =>
  traffic.add({ kind: 'card', sessionKey: SESSION, place, name: '', state: 'drawn', ...more });

export const pinned = (more) =>
  card(showsWidget({ name: 'sales', pin: true, widget_code: 'read("sessions.list")' }), 'dashboard', { name: 'sales', ...more });

/** The dashboard's copy of the pinned widget loads, and reports these entries. */
export function loadsOnBoard(traffic, load, ...entries) {
  const size = { width: 600, height: 160, contentHeight: 160 };
  for (const report of [{}, ...entries.map((entry) => ({ entry })), { size }])
    traffic.add({ kind: 'widget', embed: 'pinned-1', load, ...report });
  return traffic;
}

export const refusesRead = (traffic, binding) =>
  traffic.frames(request('read', 'board.data.read', {}), refusal('read', `board widget tool is not granted: ${binding}`));

export const TASK = '07c07e90-7507-437b-8ec1-360011d48281';
export const generating = () =>
  called('image_generate', {
    content: [text(`Background task started for image generation (${TASK}).`)],
    details: { taskId: TASK },
  });
export const taskIs = (traffic, status, error) => traffic.frames(event('task', { task: { taskId: TASK, status, error } }));

export const speaks = (more) => new Traffic().send('r').frames(run('r', 'Hi.').with(1, stored(assistant('r', 'Hi.', more))));

export const asking = () =>
  new Traffic().send('r').frames(agent('r', 'tool', { phase: 'start', name: 'ask_user', toolCallId: 'c', args: {} }));
