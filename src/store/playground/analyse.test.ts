import { expect, test } from 'vitest';
import { applyFixes } from '../../normalizer/input-text.ts';
import { fixture } from '../../testing/fixtures.ts';
import { agent, assistant, errorBlock, imageBlock, response, text, user } from '../../testing/frames.ts';
import { codes, loud } from '../../testing/traffic.ts';
import { analyse } from './analyse.ts';

const options = { release: '2026.9.6', surface: 'control-ui' };
const pasted = (value) => analyse({ text: typeof value === 'string' ? value : JSON.stringify(value), options, tools: [] });
const framesOf = (name) =>
  JSON.parse(fixture(`recordings/2026.9.6-${name}.har`)).log.entries.flatMap(({ _webSocketMessages = [] }) =>
    _webSocketMessages.map(({ data }) => data),
  );

test.each([
  ['block-streaming-embed', []],
  ['commentary-media', []],
  ['show-widget-via-tool-call', []],
  ['abort', []],
  ['message-tool-missing', ['delivery/tool-error']],
  ['media-outside-workspace-only', ['delivery/failed']],
])('every frame of %s is read, and shows only the recording’s own faults', (name, faults) => {
  const analyses = framesOf(name).map(pasted);
  expect(analyses.filter(({ kind }) => kind === 'unknown' || kind === 'broken')).toEqual([]);
  expect(analyses.some(({ inspection }) => inspection.raw.text)).toBe(true);
  expect([...new Set(analyses.flatMap(({ inspection }) => loud(inspection)))]).toEqual(faults);
});

test('a stream’s settled lines are still checked, and its last is not', () => {
  const { inspection } = pasted(agent('r', 'assistant', { text: '[embed ref="a" /]\n**MEDIA:/a.png**\n[embed ref="b"' }));
  expect(loud(inspection)).toEqual(['media/not-at-line-start']);
});

test('a history response has each answer, with its picture and its refusal, and a fix lands in the right one', () => {
  const blocks = [text('Here.'), imageBlock('a.png'), errorBlock('b.pdf', 'file-not-found')];
  const written = JSON.stringify(
    response('1', { messages: [user('r', 'MEDIA:/q.png'), assistant('r', blocks), assistant('q', '- MEDIA:/c.png')] }),
  );
  const { inspection } = pasted(written);
  expect(inspection.attachments.map(({ source, outcome }) => `${source} ${outcome}`)).toEqual([
    'a.png unknown',
    'b.pdf rejected',
    '/c.png rejected',
  ]);
  const { span, findings } = inspection.attachments[2];
  expect(inspection.raw.text.slice(span.start, span.end)).toBe('MEDIA:/c.png');
  expect(applyFixes(written, [findings[0].fix])).toBe(written.replace('- MEDIA', 'MEDIA'));
});

test('a list of payloads is read as each of them', () => {
  const { kind, inspection } = pasted([{ text: 'One', mediaUrl: '/a.png' }, { mediaUrl: 'http://example.com/b.png' }]);
  expect([kind, inspection.attachments.length, ...loud(inspection)]).toEqual(['list', 2, 'media/not-https']);
});

test('a failed result of the message tool shows its call and its words', () => {
  const { inspection } = pasted(
    agent('r', 'tool', { phase: 'result', name: 'message', isError: true, result: { content: [text('No such file')] } }),
  );
  expect(inspection).toMatchObject({
    tools: [{ name: 'message', failed: true }],
    findings: [{ message: expect.stringContaining('No such file') }],
  });
});

test('what `openclaw agent --json` prints is read as its payloads', () => {
  const { kind, inspection } = pasted({ runId: 'r', status: 'ok', result: { payloads: [{ text: '- MEDIA:/a.png' }] } });
  expect([kind, ...loud(inspection)]).toEqual(['list', 'media/not-at-line-start']);
});

test.each([
  [{ content: [{ type: 'resource_link', name: 'a', uri: 'file:///a.png' }] }, ['tool/mcp-block']],
  [{ content: [{ type: 'resource', resource: { uri: 'sales://a.pdf', blob: 'AA' } }] }, ['tool/mcp-block']],
  [{ jsonrpc: '2.0', id: 1, result: { content: [{ type: 'audio', data: 'AA', mimeType: 'audio/wav' }] } }, ['tool/mcp-block']],
  [{ content: [text('Made.')], structuredContent: { file: '/a.png' } }, ['tool/path-not-sent']],
  [{ content: [{ type: 'resource', resource: { uri: 'file:///a.csv', text: 'a,b' } }] }, ['tool/path-not-sent']],
])('an MCP server’s own result %j has %j', (result, found) => expect(codes(pasted(result).inspection)).toEqual(found));

test.each([
  { content: [{ type: 'text', text: 'No quota' }], isError: true },
  { name: 'plot', result: { content: [{ type: 'text', text: 'No quota' }], isError: true } },
  { role: 'toolResult', toolName: 'plot', content: 'No quota', isError: true },
])('the failed result %j has the finding that it has live', (result) => {
  const { findings } = analyse({ text: JSON.stringify(result), options: {}, tools: [] }).inspection;
  expect(findings).toMatchObject([
    { code: 'delivery/tool-error', severity: 'warning', message: expect.stringContaining('No quota') },
  ]);
});

test('broken JSON gets an error on its line, and no fix', () => {
  const text = '{\n  "text": "See MEDIA:out/a.png"\n  "mediaUrl": "a.png"\n}';
  const { inspection, underlined } = analyse({ text, options: {}, tools: [] });
  expect(inspection.findings.map(({ code, fix }) => [code, fix])).toEqual([['input/broken-json', undefined]]);
  expect(underlined.map(({ span }) => text.slice(span.start, span.end))).toEqual(['  "mediaUrl": "a.png"']);
});
