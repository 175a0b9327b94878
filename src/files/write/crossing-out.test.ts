import fs from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { changesBetween } from '../../general/changes.ts';
import { normalize } from '../../normalizer/normalize.ts';
import { catalogue } from '../../problems/catalogue.ts';
import { agent, assistant, run, TOKEN, user } from '../../testing/frames.ts';
import { Traffic } from '../../testing/traffic.ts';
import { replay } from '../../turns/turn-log.ts';
import { eventsOf } from '../capture-format.ts';
import { bugReport } from './bug-report.ts';
import { exportAll } from './export-capture.ts';
import { reportOf } from './report.ts';
import { sharedTexts } from './shared-texts.ts';

const verdictOf = ({ status, problems, findings = problems, attachments, embeds, tags }) => [
  status,
  findings.map(({ code }) => code),
  [...attachments, ...embeds].map(({ outcome }) => outcome),
  tags.map(({ name, directive = { name }, accepted }) => [directive.name, accepted]),
];
const said = (reply) => new Traffic().send('r').frames(run('r', reply)).history(user('r'), assistant('r', reply));
const exportedText = (reply) => reportOf(said(reply).events).turns[0].text;

const LEAD_INS = [
  'Here are the cookies: ',
  'Fortune cookie: here it is ',
  'Cookie: sid=a1; ',
  'passphrase: open up ',
  'The passphrase is ',
  'Authorization: ',
  'Authorization: Bearer ',
  'password: ',
  'password: plain words ',
  'password: "',
  '**Secret:** ',
  'token=',
  'api_key: `',
  '| Password | ',
  '--password ',
  'token: chart2026.png ',
];
const DIRECTIVES = [
  '![c](out/c.png)',
  '![cookie: jar](out/c.png)',
  '[embed ref="cv_1" /]',
  '[embed ref="cv_1" title="password: hunter22" /]',
  '[embed ref=cv_1]',
  '[view ref="a" /]',
  '[[reply_to_current]]',
  '[[reply_to:42]]',
  '[[audio_as_voic]]',
  'MEDIA:out/a.png',
  '\nMEDIA:chart2026.png',
  '\nMEDIA:../a.png',
  '**MEDIA:out/a.png**',
  '<img src="/data/a.png">',
  '`MEDIA:/a.png`',
  'NO_REPLY',
];

test('crossing out never changes a finding, an outcome or a status', async () => {
  const line = fc.tuple(
    fc.constantFrom(...LEAD_INS),
    fc.constantFrom(...DIRECTIVES),
    fc.constantFrom('', ' and more', ' Zq7Sekret'),
  );
  const replies = fc.array(line, { minLength: 1, maxLength: 3 }).map((lines) => lines.map((parts) => parts.join('')).join('\n'));
  const check = (reply) => {
    const traffic = said(reply).view('r', [{ entryId: 'r-reply', text: normalize(reply).text }]);
    expect(verdictOf(reportOf(traffic.events).turns[0])).toEqual(verdictOf(traffic.turn));
  };
  await fc.assert(fc.property(replies, check), { seed: 30, numRuns: 600, includeErrorInReport: true });
});

test.each([
  'Open tickets: 1284',
  'Ticket: 48213',
  'Cookies: 1200 baked',
  'Fortune cookie: tomorrow brings rain',
  'Trade secrets: protected',
  'Tests pass: 1284',
])('%j stays', (reply) => expect(exportedText(reply)).toBe(reply));

test.each([
  ['"password": "$ecr3t-Zq7"', /ecr3t|Zq7/],
  ['"password": "(Zq7 \\"Sek\\" ret)"', /Zq7|Sek|ret/],
  ['"password": "Zq7"', /Zq7/],
  ['<script>go({password:"open sesame 42"})</script>', /open|sesame|42/],
  ['password: correct horse battery staple', /correct|horse|battery|staple/],
  ["The passphrase is my horse's blue battery", /horse|blue|battery/],
  ['password: 48213907', /\d\d/],
])('%j is crossed out whole', (reply, leak) => expect(exportedText(reply)).not.toMatch(leak));

const withArgs = (name, args, reply = 'Done.') =>
  reportOf(new Traffic().frames(agent('r', 'tool', { phase: 'start', name, toolCallId: 'c', args }), run('r', reply)).events)
    .turns[0];

test('short names of a password count in a tool’s arguments, and counts and support cases stay', () => {
  const plain = { bypass: 'cache', pass: 12, tickets: [{ id: 1284, title: 'Printer jam' }] };
  expect(withArgs('db', { pwd: 'sunny', DB_PASS: 'rainy', dbPass: 'windy', ...plain }).tools[0].args).toEqual({
    ...{ pwd: '[removed]', DB_PASS: '[removed]', dbPass: '[removed]' },
    ...plain,
  });
});

test.each(['/v1/KEY/users', '/tmp/KEY.json', 'KEY'])(
  'a key in the path %s of a tool is hidden there and in the reply',
  (path) => {
    const key = 'Zq7Sk4Mn8Bv2Cx6Lp0Wd9Rt3';
    expect(JSON.stringify(withArgs('http', { path: path.replace('KEY', key) }, `It is ${key}.`))).not.toContain('Zq7Sk');
  },
);

function exportedDocument(html, reply = '') {
  const traffic = said(`${reply}\n[embed ref="cv" /]`).call('canvas.document.view', { docId: 'cv' }, { html });
  const log = replay(eventsOf(exportAll(traffic.events)));
  const [{ embeds, raw }] = log.turns();
  return { html: embeds[0].html.html, isAltered: log.gateway.wasAltered(embeds[0].html.html), note: raw.note };
}

const PICTURE = fs.readFileSync(new URL('../../../assets/icon-48.png', import.meta.url)).toString('base64');
const inlined = (file) =>
  `<script>${fs.readFileSync(new URL(`../../../node_modules/${file}`, import.meta.url), 'utf8')}</script>`;

test.each(
  Object.entries({
    'a wrapped picture': `<img src="data:image/png;base64,\n${PICTURE.replace(/.{76}/g, '$&\n')}">`,
    'a picture joined in a script': `<script>img.src = 'data:image/png;base64,' + '${PICTURE.slice(0, 120)}';</script>`,
    'a library by its commit':
      '<script src="https://cdn.jsdelivr.net/gh/a/b@0a1b2c3d4e5f60718293a4b5c6d7e8f901234567/c.js"></script>',
    'an integrity hash': '<script integrity="sha384-oqVuAfXRKap7fdgcCY5uykM6+R9GqQ8K/uxy9rx7HNQlGYl1kPzQho1wx4JwY8wC"></script>',
    'encoded data': '<script>JSON.parse(atob("eyJ0b3RhbCI6OSwiZGF5IjoiTW9uIn0"))</script>',
    'strings round a name': '<script>log("password:"+typed+" ok"); kind = hide ? "password" : "search"</script>',
    'markdown-it': inlined('markdown-it/dist/browser/markdown-it.umd.min.js'),
    'the MCP Apps SDK': inlined('@modelcontextprotocol/ext-apps/dist/src/app-with-deps.js'),
    'axe-core': inlined('axe-core/axe.min.js'),
  }),
)('a document with %s is exported as it is', (_, html) => {
  const exported = exportedDocument(html);
  expect(
    changesBetween(html, exported.html)
      .find(({ removed }) => removed)
      ?.value.slice(0, 200),
  ).toBeUndefined();
  expect(exported.isAltered).toBe(false);
});

test('a document loses known secrets, known formats and named values, still runs, and is said to be altered', () => {
  const [random, google] = ['9f3c1a7e5b2d8f604c1e7a9b3d5f2086', `${'AIza'}Sq7Zk4Mn8Bv2Cx6Lp0Wd9Rt3Yh5Jf1Gs-Qx`];
  const script = `return { a: "${random}", b: "${google}", c: "${TOKEN}", password: 48213907, d: "/a?token=Zq7Sekret", total: 1284 };`;
  const { html, isAltered, note } = exportedDocument(`<script>${script}</script>`, `Use ${random}.`);
  expect(html).not.toMatch(/9f3c1a|Sq7Zk4|0123456789|4821|Zq7Sek/);
  expect(new Function(html.slice('<script>'.length, -'</script>'.length))()).toMatchObject({ password: 'xxxxx1', total: 1284 });
  expect([isAltered, note]).toEqual([true, expect.stringContaining('altered this text')]);
});

test('what will be shared is listed as texts, each once', () => {
  const texts = sharedTexts(exportAll(said('Line one\npassword: hunter22\nMEDIA:out/a.png').events));
  expect(texts.filter(({ text }) => text.includes('Line one'))).toEqual([
    { heading: 'Messages', text: 'Line one\npassword: xxxxxxx1\nMEDIA:out/a.png', isAltered: true },
  ]);
});

test('a bug report without prose keeps each directive, finding and reason', () => {
  const traffic = said('PRIVATE\nMEDIA:../a.png\n[embed ref="cv" /]').call(
    'canvas.document.view',
    { docId: 'cv' },
    { html: 'PRIVATE' },
  );
  traffic.add({
    kind: 'widget',
    embed: 'cv',
    load: '1',
    entry: { type: 'exception', text: 'Uncaught ReferenceError: PRIVATE is not defined' },
  });
  const report = bugReport(exportAll(traffic.events, { prose: false }), {});
  expect(report).not.toContain('PRIVATE');
  for (const kept of [
    'MEDIA:../a.png',
    '[embed ref="cv" /]',
    catalogue['media/path-traversal'].why,
    'ReferenceError: xxxxxxx is not defined',
  ])
    expect(report).toContain(kept);
});
