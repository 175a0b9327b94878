import { expect, test } from 'vitest';
import { captureText, exportAll } from '../../files/write/export-capture.ts';
import { reportOf } from '../../files/write/report.ts';
import { normalize } from '../../normalizer/normalize.ts';
import { PROBE_VIEW } from '../../openclaw/questions.ts';
import { refusal, request, SESSION, text } from '../../testing/frames.ts';
import { called, fromMcp, logged } from '../../testing/mcp.ts';
import { codes, loud } from '../../testing/traffic.ts';
import { Inquirer } from '../inquirer.ts';
import { replay } from '../turn-log.ts';

const FILE = '/data/out/chart.png';
const RETURNED = [
  ['a resource_link', fromMcp([`[Chart] file://${FILE}`]), 'tool/mcp-block'],
  ['a link to the web', fromMcp(['[Chart] https://example.com/chart.png']), 'tool/mcp-block'],
  ['a resource', fromMcp([`file://${FILE}`]), 'tool/mcp-block'],
  ['audio', fromMcp(['[audio audio/wav]']), 'tool/mcp-block'],
  ['a resource_link beside an image', fromMcp([`[Chart] file://${FILE}`], {}, [{ type: 'image', data: 'AA' }]), 'tool/mcp-block'],
];
const NAMED = [
  ['structuredContent', fromMcp([], { structuredContent: { chart: { file: FILE } } })],
  ['plain data', { details: { largest: { path: FILE } } }],
  ['details.filePath', { details: { filePath: FILE } }],
  ['an MCP server’s text', fromMcp([`Saved chart to ${FILE}.`])],
];

test.each(NAMED)('a path in %s gets a note that says how to send it, and costs no tick', (_, result) => {
  const traffic = called('sales__export', result);
  const note = { code: 'tool/path-not-sent', severity: 'info', advice: expect.stringContaining('MEDIA:') };
  expect(traffic.turn).toMatchObject({ status: 'ok', attachments: [], findings: [note], tools: [{ note: undefined }] });
  expect(codes(replay(exportAll(traffic.events, { prose: false }).events).turns()[0])).toEqual([note.code]);
  expect(codes(called('sales__export', result, { reply: `MEDIA:${FILE}` }).turn)).not.toContain(note.code);
});

test('a resource block with text gets the same note', () => {
  const result = { content: [{ type: 'resource', resource: { uri: 'file:///data/sales.csv', text: 'a,b' } }] };
  expect(codes(normalize(result))).toEqual(['tool/path-not-sent']);
});

test.each(RETURNED)('%s that does not arrive is a finding, with or without prose', (_, result, code) => {
  const traffic = called('sales__export', result);
  expect(traffic.turn).toMatchObject({ status: 'warning', attachments: [{ outcome: 'rejected' }] });
  expect([traffic.turn, replay(exportAll(traffic.events, { prose: false }).events).turns()[0]].map(loud)).toEqual([
    [code],
    [code],
  ]);
});

test.each(RETURNED.filter(([cause]) => cause !== 'a link to the web'))(
  '%s that the reply then sends raises nothing',
  (_, result) => {
    expect(loud(called('sales__export', result, { reply: `MEDIA:${FILE}` }).turn)).toEqual([]);
  },
);

test.each([
  ['reads', 'files__read_file', fromMcp([`file://${FILE}`])],
  ['writes', 'files__write_file', fromMcp([], { structuredContent: { path: FILE } })],
  ['is the gateway’s own', 'write', { details: { path: FILE } }],
  ['was told the path', 'sales__export', { details: { path: FILE } }, { out: FILE }],
  [
    'lists files',
    'sales__charts',
    fromMcp([], { structuredContent: { all: ['a', 'b', 'c', 'd'].map((name) => `/${name}.png`) } }),
  ],
  ['names a page', 'tracker__create', fromMcp(['https://example.com/a.pdf', '[Issue] https://example.com/issues/1'])],
  ['names source code', 'lint', { details: { path: '/data/index.ts' } }],
])('a tool that %s is listed and raises nothing', (_, name, result, args) => {
  expect(called(name, result, { args }).turn).toMatchObject({ status: 'ok', findings: [], tools: [{ name, failed: false }] });
});

test('an image block is shown in the web chat, and is lost on a channel', () => {
  const result = { content: [{ type: 'image', data: 'AA' }] };
  const drawn = (toolPictures) =>
    called('plot', result).view('r', [{ entryId: 'r-reply', text: 'Done.' }], { toolPictures }).turn;
  expect(drawn(1)).toMatchObject({ status: 'ok', attachments: [], findings: [{ code: 'tool/image-block' }] });
  expect(drawn(0).status).toBe('unknown');
  expect(normalize({ name: 'plot', result }, { surface: 'channel' }).problems).toMatchObject([{ severity: 'warning' }]);
});

test('what the agent read is in the report, and not in an export', () => {
  const { events } = called('read', { content: [text('Dear diary')] }, { args: { path: 'notes.md' } });
  expect(reportOf(events).turns[0].tools).toEqual([
    { name: 'read', args: { path: 'notes.md' }, result: { text: 'Dear diary' }, failed: false },
  ]);
  expect(captureText(exportAll(events))).not.toMatch(/diary|notes/);
});

test('a call of an MCP tool that shows nothing says what to check, and the log is asked for', () => {
  const log = replay(called('sales__chart', fromMcp(['Shown.'])).events);
  expect(log.turns()[0]).toMatchObject({ findings: [], tools: [{ note: expect.stringContaining('mcp.apps.enabled') }] });
  expect(new Inquirer().due(log)).toEqual([{ ask: 'apps', sessionKey: SESSION }, { ask: 'log' }]);
});

test.each([
  [undefined, /Whether MCP Apps are on .* is not known/],
  ['MCP App runtime is unavailable', /MCP Apps are off/],
  ['MCP App view expired or is not authorized for this session', /MCP Apps are on/],
])('the gateway’s answer %j says whether Apps are on', (answer, note) => {
  const traffic = called('sales__chart', fromMcp(['Shown.']));
  if (answer)
    traffic.frames(request('p', 'mcp.app.view', { viewId: PROBE_VIEW }), refusal('p', answer)).events.at(-1).asked = true;
  expect(traffic.turn.tools[0].note).toMatch(note);
});

test.each([
  ['resource must use text/html;profile=mcp-app', /mimeType/],
  ['MCP error -32602: Resource not found: ui://sales/chrat', /resourceUri/],
  ['MCP error -32000: Connection closed', /Fix mcp\.servers\.sales/],
])('the log explains a missing App: %s', (words, advice) => {
  const after = (server) =>
    logged(called('sales__chart', fromMcp([])), `mcp-app: failed to prepare ui://a from "${server}": ${words}`);
  const found = [{ code: 'tool/app-not-made', advice: expect.stringMatching(advice) }];
  expect(after('sales').turn.findings).toMatchObject(found);
  expect(replay(exportAll(after('sales').events, { prose: false }).events).turns()[0].findings).toMatchObject(found);
  expect(after('other').turn.findings).toEqual([]);
});
