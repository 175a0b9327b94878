import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import { blankPicture, CALENDAR, PICTURE, SVG, video, zipped } from './files.ts';

const DEBUG = { logging: { level: 'debug' } };
const WIDE_TEXT = Buffer.from('\ufeffa,b\n1,2\n', 'utf16le');
const widget = (widget_code) => ({ tools: [{ name: 'show_widget', args: { title: 'Chart', widget_code } }] });
const call = (name, args = {}) => [{ tools: [{ name, args }] }, 'Done.'];
const give = (result) => call('give', { result });

/** The model names the tool's file on a line of its own. */
const sentByModel = ({ ask, path }) =>
  ask(give({ content: [{ type: 'text', text: path('chart.png') }] })[0], `MEDIA:${path('chart.png')}`);

const refusedFile = (code, cause, [name, content], says, [fixedName, fixed], more) => ({
  code,
  cause,
  says,
  break: ({ attach }) => attach(name, content),
  fix: ({ attach }) => attach(fixedName, fixed),
  ...more,
});

export const DELIVERY = [
  {
    code: 'delivery/file-not-found',
    cause: 'no such file',
    break: ({ ask }) => ask('MEDIA:out/late.png'),
    says: /Check that out\/late\.png exists/,
    fix: ({ attach }) => attach('late.png', PICTURE),
  },
  {
    code: 'media/unexpanded',
    cause: 'a query after a local path',
    break: ({ ask }) => ask('MEDIA:out/chart.png?v=2'),
    says: /own path/,
    fix: ({ ask }) => ask('MEDIA:out/chart.png'),
  },
  {
    code: 'reply/tool-call',
    cause: 'a call written as text',
    break: ({ ask }) => ask('[tool:no_such_tool] {"path":"a"}'),
    says: /code fence/,
    fix: ({ ask }) => ask('```\n[tool:read] {"path":"a"}\n```'),
  },
  {
    code: 'delivery/invalid-reference',
    cause: 'a refused reference',
    untried: 'Only releases that were read from source store this block.',
  },
  {
    code: 'reply/hidden-files',
    cause: 'NO_REPLY beside a file',
    break: ({ ask }) => ask('NO_REPLY\nMEDIA:out/chart.png'),
    says: /Leave NO_REPLY out/,
    fix: ({ ask }) => ask('MEDIA:out/chart.png'),
  },
  refusedFile(
    'delivery/unsupported-format',
    'text of another extension',
    ['run.log', 'started\n'],
    /Rename it to run\.log\.txt/,
    ['run.log.txt', 'started\n'],
  ),
  refusedFile('delivery/unsupported-format', 'a type that is sniffed', ['e.ics', CALENDAR], /^Put it in a zip/, [
    'e.zip',
    zipped('e.ics', CALENDAR),
  ]),
  refusedFile('delivery/unsupported-format', 'such a type under a text name', ['e.ics.txt', CALENDAR], /^Put it in a zip/, [
    'e2.zip',
    zipped('e.ics', CALENDAR),
  ]),
  refusedFile('delivery/unsupported-format', 'content unlike its extension', ['fake.png', 'words'], /Write a real file/, [
    'fake.png',
    PICTURE,
  ]),
  {
    code: 'delivery/unsupported-format',
    cause: 'a web page',
    break: ({ ask }) => ask('MEDIA:out/page.html'),
    says: /show_widget/,
    fix: ({ ask }) => ask(widget('<p>A page</p>'), 'There.'),
  },
  refusedFile(
    'delivery/failed',
    'a picture that is cut short',
    ['cut.png', PICTURE.subarray(0, 20)],
    /Write the whole picture.*logging\.level "debug"/,
    ['cut.png', PICTURE],
    { shows: /20 bytes/ },
  ),
  refusedFile('delivery/unsupported-format', 'an SVG picture', ['plot.svg', SVG], /^Convert it to PNG/, ['plot.png', PICTURE]),
  refusedFile(
    'delivery/failed',
    'a kind of picture that is not read',
    ['plot.svg', SVG],
    /^Convert it to PNG/,
    ['plot.png', PICTURE],
    {
      config: { tools: { fs: { workspaceOnly: true } } },
    },
  ),
  refusedFile('delivery/failed', 'a video over the fixed limit', ['long.mp4', video(20)], /under 5 MiB, since no setting/, [
    'short.mp4',
    video(1),
  ]),
  refusedFile('delivery/unsupported-format', 'text of a rare type', ['a.tsv', 'a\tb\n'], /rename it to a\.tsv\.txt/, [
    'a.tsv.txt',
    'a\tb\n',
  ]),
  refusedFile('delivery/unsupported-format', 'text in UTF-16', ['wide.csv', WIDE_TEXT], /^Put it in a zip/, [
    'wide.zip',
    zipped('wide.csv', WIDE_TEXT),
  ]),
  refusedFile('delivery/failed', 'a gzip file', ['a.gz', gzipSync('a')], /needs a zip/, [
    'gz.zip',
    zipped('a.gz', gzipSync('a')),
  ]),
  refusedFile('delivery/failed', 'too many pixels', ['vast.png', blankPicture(5100)], /25 million pixels/, [
    'less.png',
    blankPicture(4900),
  ]),
  {
    code: 'delivery/failed',
    cause: 'a symbolic link',
    break({ ask, path }) {
      fs.symlinkSync('chart.png', path('latest.png'));
      return ask('MEDIA:out/latest.png');
    },
    says: /Name the file itself/,
    fix: ({ ask }) => ask('MEDIA:out/chart.png'),
  },
  {
    code: 'delivery/file-not-found',
    cause: 'a folder',
    break: ({ ask, write, path }) => write(path('site.v2/a.csv'), 'a,b\n') && ask('MEDIA:out/site.v2'),
    says: /which is a folder/,
    fix: ({ attach }) => attach('site.zip', zipped('a.csv', 'a,b\n')),
  },
  {
    code: 'delivery/outside-allowed-folders',
    cause: 'the state folder',
    break: ({ ask, write, gateway }) => ask(`MEDIA:${write(`${gateway.state}/kept.png`, PICTURE)}`),
    says: /into the workspace.*state folder/,
    fix: ({ attach }) => attach('kept.png', PICTURE),
  },
  {
    code: 'delivery/failed',
    cause: 'MEDIA: lines beside the message tool',
    untried: 'The gateway loses these files only now and then. The truth test meets it.',
  },
  { code: 'delivery/failed', cause: 'a remote file', untried: 'The gateway refuses every host that leads to loopback.' },
  {
    code: 'delivery/tool-error',
    cause: 'the message tool’s file is missing',
    break: ({ ask }) => ask(...call('message', { action: 'send', media: 'out/sent.png' })),
    says: /Check that out\/sent\.png exists/,
    fix({ ask, write, path }) {
      write(path('sent.png'), PICTURE);
      return ask(call('message', { action: 'send', media: 'out/sent.png' })[0], 'NO_REPLY');
    },
  },
  {
    code: 'delivery/tool-error',
    cause: 'the message tool gives no reason',
    break({ ask, write, path }) {
      write(path('sent.gz'), gzipSync('a'));
      return ask(...call('message', { action: 'send', media: 'out/sent.gz' }));
    },
    says: /needs a zip/,
    fix({ ask, write, path }) {
      write(path('sent.zip'), zipped('sent.gz', gzipSync('a')));
      return ask(call('message', { action: 'send', media: 'out/sent.zip' })[0], 'NO_REPLY');
    },
  },
  {
    code: 'delivery/tool-error',
    cause: 'the tool throws',
    break: ({ ask }) => ask(...call('give', { fail: 'Out of ink' })),
    says: /Fix the cause/,
    fix: ({ ask }) => ask(...give({})),
  },
  {
    code: 'delivery/tool-error',
    cause: 'an MCP tool is called without its server’s prefix',
    break: ({ ask }) => ask(...call('chart')),
    says: /call it as <server>__chart/,
    fix: ({ ask }) => ask(...call('viz__chart', { total: 1 })),
  },
  { code: 'delivery/tool-error', cause: 'an empty report', untried: '2026.9.6 ignores it.' },
  {
    code: 'tool/untrusted-path',
    cause: 'a plugin’s local path',
    break: ({ ask, path }) => ask(...give({ details: { media: { mediaUrl: path('chart.png') } } })),
    says: /MEDIA: line/,
    fix: sentByModel,
  },
  {
    code: 'tool/unread-field',
    cause: 'a path in another field',
    break: ({ ask, path }) => ask(...give({ details: { mediaUrl: path('chart.png') } })),
    says: /MEDIA: line/,
    fix: sentByModel,
  },
  {
    code: 'tool/path-not-sent',
    cause: 'a path in details.path',
    break: ({ ask, path }) => ask(...give({ details: { path: path('chart.png') } })),
    says: /MEDIA: line/,
    fix: sentByModel,
  },
  {
    code: 'tool/suppressed',
    cause: 'a message that only repeats the gateway’s own context',
    break: ({ ask }) =>
      ask(
        {
          tools: [
            {
              name: 'message',
              args: {
                action: 'send',
                message: '<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>\nNotes\n<<<END_OPENCLAW_INTERNAL_CONTEXT>>>',
              },
            },
          ],
        },
        'Sent.',
      ),
    says: /ordinary words/,
    fix: ({ ask }) => ask({ tools: [{ name: 'message', args: { action: 'send', message: 'Hello.' } }] }, 'NO_REPLY'),
  },
  {
    code: 'tool/not-outbound',
    cause: 'outbound: false',
    break: ({ ask, path }) => ask(...give({ details: { media: { mediaUrl: path('chart.png'), outbound: false } } })),
    says: /MEDIA: line/,
    fix: sentByModel,
  },
  {
    code: 'tool/image-block',
    cause: 'a picture as an image block',
    break: ({ ask }) => ask(...give({ content: [{ type: 'image', mimeType: 'image/png', data: PICTURE.toString('base64') }] })),
    shows: /shown in the web chat/,
    says: /To reach a channel, save it as a file/,
    fix: sentByModel,
  },

  // Each of these needs a gateway of its own.
  {
    code: 'delivery/failed',
    cause: 'a file over mediaMaxMb',
    config: DEBUG,
    break: ({ attach }) => attach('six.mp4', video(6)),
    shows: /log says “Media exceeds 5MB limit/,
    says: /Raise agents\.defaults\.mediaMaxMb to 7/,
    async fix({ ask, configure }) {
      await configure({ agents: { defaults: { mediaMaxMb: 7 } } });
      return ask('MEDIA:out/six.mp4');
    },
  },
  refusedFile(
    'delivery/failed',
    'a video over the fixed limit, once mediaMaxMb is raised',
    ['long.mp4', video(20)],
    /under 16 MiB/,
    ['less.mp4', video(15)],
    {
      config: { agents: { defaults: { mediaMaxMb: 50 } } },
      shows: /log says “.*16 MiB/,
    },
  ),
  {
    code: 'delivery/outside-allowed-folders',
    cause: 'workspaceOnly',
    config: { tools: { fs: { workspaceOnly: true } } },
    break: ({ ask, write, gateway }) => ask(`MEDIA:${write(`${gateway.home}/away.csv`, 'a,b\n')}`),
    says: /into the workspace.*workspaceOnly/,
    fix: ({ attach }) => attach('away.csv', 'a,b\n'),
  },
  {
    code: 'delivery/tool-error',
    cause: 'an MCP server does not start',
    config: {
      mcp: { servers: { sales: { command: process.execPath, args: ['-e', 'process.exit(3)', '--', '--key=Zq7Sekret'] } } },
    },
    break: ({ ask }) => ask(...call('sales__chart')),
    shows: /^(?!.*Zq7Sekret).*log says/,
    says: /Fix mcp\.servers\.sales/,
    async fix({ ask, configure, support }) {
      await configure({ mcp: { servers: { sales: { args: [`${support}/mcp-server.js`] } } } });
      return ask(...call('sales__chart', { total: 1 }));
    },
  },
  {
    code: 'delivery/tool-error',
    cause: 'a plugin lacks contracts.tools',
    config: { tools: { alsoAllow: ['give'] } },
    withoutTools: true,
    async break({ ask, configure, copyPlugin }) {
      const folder = copyPlugin(({ contracts: _, ...manifest }) => manifest);
      await configure({
        plugins: { allow: ['canvas', 'probe'], load: { paths: [folder] }, entries: { probe: { enabled: true } } },
      });
      return ask(...give({}));
    },
    shows: /log says “plugin must declare contracts\.tools/,
    says: /plugin probe.*contracts\.tools.*restart/,
    async fix({ ask, configure, copyPlugin }) {
      copyPlugin((manifest) => manifest);
      await configure({});
      return ask(...give({}));
    },
  },
  {
    code: 'delivery/tool-error',
    cause: 'one of the gateway’s own tools is not offered',
    config: { tools: { toolSearch: { mode: 'tools' } } },
    withoutTools: true,
    break: ({ ask }) => ask(widget('<p>Chart</p>'), 'There.'),
    says: /through tool_call/,
    fix: ({ ask }) => ask(...call('tool_call', { id: 'show_widget', args: { title: 'Chart', widget_code: '<p>Chart</p>' } })),
  },
];
