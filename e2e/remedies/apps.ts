import { expect } from '@playwright/test';
import { appIn, changeApp } from '../support/mcp-app.ts';
import { PICTURE } from './files.ts';

const give = (result) => ({ tools: [{ name: 'viz__give', args: { result } }] });
const healthy = (user) => user.app({});

/** A server is read when it starts, so the gateway has to start it again. */
async function restarted(user) {
  changeApp(user.gateway);
  await user.configure({});
  return healthy(user);
}

const returned = (code, cause, file, resultWith, shows) => ({
  code,
  cause,
  shows,
  break: ({ ask, path }) => ask(give(resultWith(path(file))), 'Done.'),
  says: /MEDIA: line/,
  fix: ({ ask, path }) => ask(give({ content: [{ type: 'text', text: path(file) }] }), `MEDIA:${path(file)}`),
});

const block = (cause, file, blockWith, shows) =>
  returned('tool/mcp-block', cause, file, (path) => ({ content: [blockWith(`file://${path}`)] }), shows);

const notMade = (cause, changes, shows, says) => ({
  code: 'tool/app-not-made',
  cause,
  shows,
  says,
  break: (user) => user.app(changes),
  fix: restarted,
});

const polls = (times) =>
  `await app.connect(); for (let call = 0; call < ${times}; call++) await app.callServerTool({ name: 'refresh' }).catch(String)`;

async function sendsMessage(user, text) {
  const send = `app.sendMessage({ role: 'user', content: [{ type: 'text', text: '${text}' }] })`;
  const turn = await user.app({ start: `await app.connect(); document.querySelector('button').onclick = () => ${send}` });
  await appIn(user.page).getByRole('button').click();
  return turn;
}

const clicked = (changes) => async (user) => user.refresh(await user.app(changes));

const refused = (cause, request, shows, says, fixed) => ({
  code: 'widget/app-request-refused',
  cause,
  shows,
  says,
  break: (user) => user.app({ start: `await app.connect(); await app.${request}.catch(String)` }),
  fix: (user) => user.app({ start: `await app.connect(); await app.${fixed}` }),
});

export const APPS = [
  refused(
    'structured context for the model',
    'updateModelContext({ structuredContent: { error: "No rows" } })',
    /ui\/update-model-context with “\{"error":"No rows"\}”/,
    /one text block in content/,
    'updateModelContext({ content: [{ type: "text", text: "No rows" }] })',
  ),
  refused(
    'a resource that the server lacks',
    'readServerResource({ uri: "ui://viz/chrat" })',
    /resources\/read with “ui:\/\/viz\/chrat”.*not found/,
    /correct its URI/,
    'readServerResource({ uri: "ui://viz/chart" })',
  ),
  refused(
    'a download',
    'downloadFile({ contents: [] })',
    /ui\/download-file.*Method not found/,
    /getHostCapabilities/,
    'getHostCapabilities().downloadFile',
  ),
  {
    code: 'widget/app-request-refused',
    cause: 'a message that is a slash command',
    break: (user) => sendsMessage(user, '/new').then((turn) => user.later(turn, 'widget/app-request-refused')),
    says: /starts with a slash/,
    async fix(user) {
      user.page.once('dialog', (dialog) => dialog.accept());
      const { prompt } = await sendsMessage(user, 'say More');
      await expect.poll(async () => (await user.chat.turns()).at(-1).text).toBe('More');
      return (await user.chat.turns()).find((turn) => turn.prompt === prompt);
    },
  },
  notMade('a resource over 2 MiB', { html: `<!--${'-x'.repeat(1_100_000)}-->` }, /exceeds/, /under 2 MiB/),
  {
    code: 'widget/app-call-failed',
    cause: 'too many calls',
    break: (user) => user.app({ start: polls(31) }).then((turn) => user.later(turn, 'widget/app-call-failed')),
    says: /Poll less often/,
    fix: (user) => user.app({ start: polls(3) }),
  },
  block('a resource_link', 'chart.png', (uri) => ({ type: 'resource_link', name: 'Chart', uri }), /in a resource_link block/),
  block(
    'a resource',
    'chart.png',
    (uri) => ({ type: 'resource', resource: { uri, blob: PICTURE.toString('base64') } }),
    /in a resource block/,
  ),
  block('audio', 'note.wav', () => ({ type: 'audio', mimeType: 'audio/wav', data: 'AAAA' }), /audio block/),
  returned(
    'tool/path-not-sent',
    'a path in structuredContent',
    'chart.png',
    (file) => ({ structuredContent: { file } }),
    /structuredContent\.file/,
  ),
  {
    code: 'delivery/tool-error',
    cause: 'an MCP server dies in a call',
    break: ({ ask }) => ask({ tools: [{ name: 'viz__give', args: { exits: true } }] }, 'Done.'),
    says: /Fix mcp\.servers\.viz/,
    fix: restarted,
  },
  notMade(
    'a resource of the wrong type',
    { type: 'text/html' },
    /must use text\/html;profile/,
    /mimeType text\/html;profile=mcp-app/,
  ),
  notMade('a wrong resourceUri', { uri: 'ui://viz/chrat' }, /ui:\/\/viz\/chrat/, /resourceUri name a resource/),
  notMade('a server that dies', { dies: true }, /log says/, /Fix mcp\.servers\.viz/),
  {
    code: 'load/app-unavailable',
    cause: 'Apps are turned off',
    async break(user) {
      const before = await healthy(user);
      await user.configure({ mcp: { apps: { enabled: false } } });
      const broken = await user.later(before, 'load/app-unavailable');
      expect(await healthy(user)).toMatchObject({ embeds: [], tools: [{ note: expect.stringContaining('MCP Apps are off') }] });
      return broken;
    },
    says: /Set mcp\.apps\.enabled to true/,
    async fix(user) {
      await user.configure({ mcp: { apps: { enabled: true } } });
      return healthy(user);
    },
  },
  {
    code: 'widget/app-not-connected',
    cause: 'no call of connect',
    break: (user) => user.app({ start: '' }),
    shows: /“viz__chart” loaded but never began/,
    says: /app\.connect\(\)/,
    fix: healthy,
  },
  {
    code: 'widget/app-call-failed',
    cause: 'the tool throws',
    break: clicked({ isLocked: true }),
    shows: /called refresh, which failed: “database is locked”/,
    says: /Fix the cause that the error gives/,
    fix: clicked({}),
  },
  {
    code: 'widget/app-call-failed',
    cause: 'the App calls a tool by the model’s name for it',
    break: clicked({ buttonCalls: 'viz__refresh' }),
    says: /by its own name/,
    fix: clicked({}),
  },
];
