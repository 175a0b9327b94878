import net from 'node:net';
import { freePortPair, listen } from '../../src/playwright/gateway/loopback.ts';
import { PICTURE as PICTURE_FILE } from './files.ts';

const BY_URL = '[embed url="/__openclaw__/canvas/documents/cv_report/index.html" /]';
const BY_ID = '[embed ref="cv_status" /]';
const PICTURE = 'MEDIA:out/chart.png';
const MEDIA = /\/api\/chat\/media\//;
const CAPABILITY = /\/__openclaw__\/cap\//;
const WEB_PAGE = { 'content-type': 'text/html' };

const answer = (pattern, status, headers) => (request, reply) =>
  pattern.test(request.url) && reply.writeHead(status, headers).end('Sign in');

/** The remedy for a proxy's fault is to have the proxy pass the request on. */
const byProxy = (code, cause, onRequest, reply, says) => ({
  code,
  cause,
  says,
  break({ ask, faults }) {
    faults.onRequest = onRequest;
    return ask(reply);
  },
  fix({ ask, faults }) {
    faults.onRequest = undefined;
    return ask(reply);
  },
});

const manifestOf = ({ gateway }) => `${gateway.state}/canvas/documents/cv_trial/manifest.json`;

export const LOADS = [
  {
    code: 'load/document-unavailable',
    cause: 'no such document',
    break: ({ ask }) => ask('[embed ref="cv_late" /]'),
    says: /^Save the page as canvas\/documents\/cv_late\/index\.html/,
    fix: ({ embed }) => embed('cv_late', '<p>Late</p>'),
  },
  {
    code: 'load/document-unavailable',
    cause: 'a manifest without cspSandbox',
    break(user) {
      user.write(manifestOf(user).replace('manifest.json', 'index.html'), '<p>Bare</p>');
      user.write(manifestOf(user), '{"id":"cv_trial","localEntrypoint":"index.html"}');
      return user.ask('[embed ref="cv_trial" /]');
    },
    says: /^In the state folder, give .*"cspSandbox": "scripts"/,
    fix: ({ embed }) => embed('cv_trial', '<p>Bare</p>'),
  },
  {
    code: 'load/document-unavailable',
    cause: 'a document over 2 MiB',
    break: ({ embed }) => embed('cv_large', `<p>Large</p><!--${' '.repeat(2_200_000)}-->`),
    says: /^Keep the document under 2 MiB, or embed it by its url/,
    fix: ({ ask }) => ask('[embed url="/__openclaw__/canvas/documents/cv_large/index.html" /]'),
  },
  {
    code: 'load/not-found',
    cause: 'no document at that path',
    break: ({ ask }) => ask('[embed url="/__openclaw__/canvas/documents/cv_moved/index.html" /]'),
    says: /^Save the page as canvas\/documents\/cv_moved\/index\.html/,
    fix({ ask, write, gateway }) {
      write(`${gateway.state}/canvas/documents/cv_moved/index.html`, '<p>Moved</p>');
      return ask('[embed url="/__openclaw__/canvas/documents/cv_moved/index.html" /]');
    },
  },
  {
    code: 'load/not-found',
    cause: 'a picture that is cut short after its header',
    break: ({ attach }) => attach('half.png', PICTURE_FILE.subarray(0, PICTURE_FILE.length / 2)),
    says: /^Write the whole picture/,
    fix: ({ attach }) => attach('half.png', PICTURE_FILE),
  },
  byProxy('load/not-found', 'a proxy does not forward the path', answer(CAPABILITY, 404, WEB_PAGE), BY_URL, /proxy forwards/),
  byProxy('load/unauthorized', 'a proxy wants a login for media', answer(MEDIA, 401), PICTURE, /Have the proxy pass/),
  byProxy('load/unauthorized', 'a proxy wants a login for documents', answer(CAPABILITY, 401), BY_URL, /through without a login/),
  {
    code: 'load/unauthorized',
    cause: 'a capability has expired',
    async break({ ask, faults, reload }) {
      // The page is told to go on using its first capability, which the gateway has just retired.
      let first;
      faults.onFrame = ({ payload }, name) => {
        if (name === 'connect') first = payload.pluginSurfaceUrls;
        if (name === 'plugin.surface.refresh') payload.pluginSurfaceUrls = first;
      };
      await reload();
      return ask(BY_URL);
    },
    says: /reload the page for a fresh capability/i,
    async fix({ ask, faults, reload }) {
      faults.onFrame = undefined;
      await reload();
      return ask(BY_URL);
    },
  },
  {
    code: 'load/unauthorized',
    cause: 'the page has no token to send',
    untried: 'That takes a sign-in by Tailscale or a trusted proxy, or an older release.',
  },
  byProxy('load/failed', 'a proxy cannot reach the gateway', answer(MEDIA, 502), PICTURE, /proxy forwards this path/),
  byProxy(
    'load/wrong-content-type',
    'a proxy answers with its own page',
    answer(MEDIA, 200, WEB_PAGE),
    PICTURE,
    /proxy forwards the media path/,
  ),
  {
    code: 'load/wrong-content-type',
    cause: 'audio that no browser can play',
    break: ({ attach }) => attach('noise.wav', `RIFF0000WAVE${'noise'.repeat(20)}`),
    says: /see whether it is whole/,
    fix: ({ ask }) => ask('MEDIA:out/note.wav'),
  },
  byProxy(
    'load/framing-denied',
    'a proxy’s login page',
    (...exchange) =>
      answer(CAPABILITY, 302, { location: '/sign-in' })(...exchange) ||
      answer(/^\/sign-in/, 200, { ...WEB_PAGE, 'x-frame-options': 'DENY' })(...exchange),
    BY_URL,
    /through your proxy without a login/,
  ),
  byProxy(
    'load/framing-denied',
    'a proxy adds X-Frame-Options',
    (request, reply) => void (CAPABILITY.test(request.url) && reply.setHeader('x-frame-options', 'DENY')),
    BY_URL,
    /Stop the proxy from adding/,
  ),
  {
    code: 'load/blocked-request',
    cause: 'a proxy adds a policy of its own',
    async break({ ask, faults, reload, later }) {
      faults.onHeaders = (headers) => Object.assign(headers, { 'content-security-policy': "media-src 'none'" });
      await reload();
      return ask('MEDIA:out/note.wav').then((turn) => later(turn, 'load/blocked-request'));
    },
    says: /add no policy of the proxy’s own/,
    async fix({ ask, faults, reload }) {
      faults.onHeaders = undefined;
      await reload();
      return ask('MEDIA:out/note.wav');
    },
  },
  {
    code: 'load/sandbox-unreachable',
    cause: 'its port is not forwarded',
    async break(user) {
      user.sandboxPort = await freePortPair();
      user.faults.onFrame = ({ payload }) => payload?.sandboxPort && Object.assign(payload, { sandboxPort: user.sandboxPort });
      return user.ask(BY_ID);
    },
    says: /Forward or expose port \d+/,
    async fix(user) {
      await user.forward(user.sandboxPort, user.gateway.port + 1);
      return user.ask(BY_ID);
    },
  },
  {
    code: 'load/sandbox-unreachable',
    cause: 'the page is on https',
    untried: 'A browser lets an https page frame plain http on loopback. https.spec.ts shows that the remedy’s set-up works.',
  },
  {
    code: 'load/app-unavailable',
    cause: 'its view has expired',
    untried: 'The gateway builds a view again from the transcript, even after a restart. It fails only if that has gone too.',
  },
  {
    code: 'load/mixed-content',
    cause: 'a proxy does not say that it speaks https',
    untried: 'The remedy needs a client that is not on loopback, and browsers allow plain http there.',
  },
  {
    code: 'load/nameless-download',
    cause: 'no Content-Disposition',
    untried: 'It is seen only in a HAR file of a download, and 2026.9.6 sends the header.',
  },

  // Each of these needs a gateway of its own.
  {
    code: 'load/document-unavailable',
    cause: 'the canvas host is off',
    config: { plugins: { entries: { canvas: { config: { host: { enabled: false } } } } } },
    withoutTools: true,
    break: ({ ask }) => ask(BY_ID),
    says: /host\.enabled to true/,
    async fix({ ask, configure }) {
      await configure({ plugins: { entries: { canvas: { config: { host: { enabled: true } } } } } });
      return ask(BY_ID);
    },
  },
  {
    code: 'load/document-unavailable',
    cause: 'the sandbox’s port is taken',
    config: { logging: { level: 'info' } },
    withoutTools: true,
    async break(user) {
      const squatter = net.createServer();
      await listen(squatter, user.gateway.port + 1);
      await user.own({ stop: () => squatter.close() });
      return user.ask(BY_ID);
    },
    says: /mcp\.apps\.sandboxPort/,
    async fix({ ask, configure }) {
      await configure({ mcp: { apps: { sandboxPort: await freePortPair() } } });
      return ask(BY_ID);
    },
  },
];
