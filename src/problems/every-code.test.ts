import { expect, test } from 'vitest';
import { printedLines } from '../cli/check/scripts.ts';
import { normalize } from '../normalizer/normalize.ts';
import { analyse } from '../store/playground/analyse.ts';
import { onChannel, readLog, readReceipts, refusedLine } from '../testing/channel.ts';
import { jsonLines } from '../testing/fixtures.ts';
import { agent, assistant, chat, errorBlock, imageBlock, refusal, request, run, SESSION, text, user } from '../testing/frames.ts';
import * as kinds from '../testing/kinds.ts';
import { appCalls, appWith, called, connectedApp, drawApp, fromMcp, LOCKED, logged } from '../testing/mcp.ts';
import { codes, Traffic } from '../testing/traffic.ts';
import { catalogue } from './catalogue.ts';

const said = (reply, config) => new Traffic(undefined, config).send('r').frames(run('r', reply));
const stores = (block) => said('MEDIA:out/a.png').history(user('r'), assistant('r', [block]));
const image = () => stores(imageBlock('a.png', 'a'));
const IMAGE_URL = '/api/chat/media/outgoing/s/a/full';
const BY_URL = '[embed url="/__openclaw__/canvas/a" /]';
const APP = { type: 'canvas', preview: { kind: 'canvas', render: 'url', viewId: 'app', mcpApp: { viewId: 'app' } } };
const failedTool = { phase: 'result', name: 'show_widget', toolCallId: 'c', isError: true, result: { content: [text('No.')] } };
const throwing = { name: 'thing', noun: 'thing', find: () => JSON.parse('{') };

const returns = (result) =>
  said('Done.').frames(
    agent('r', 'tool', { phase: 'result', name: 'plot', toolCallId: 'c', result: { content: [], ...result } }),
  );
const hosts = (html) => said('[embed ref="a" /]').call('canvas.document.view', { docId: 'a' }, { html });
const reports = (report) => hosts('').add({ kind: 'widget', embed: 'a', load: '1', ...report });
const SIZE = { width: 600, height: 160, contentHeight: 160 };
const looks = (fault) =>
  reports({ look: { text: '', ...SIZE, faults: [{ element: 'p', style: '', ...fault }], pending: false } });
const PINNED = { kind: 'canvas', render: 'url', url: '/__openclaw__/canvas/a', boardWidgetName: 'sales' };

/** What raises each code that `reasons.jsonl` has no case for. */
const RAISERS = {
  'media/markup': () => said('<img src="/home/user/a.png">'),
  'media/refused-type': () => ({ turn: normalize('MEDIA:out/sam.vcf') }),
  'media/left-to-gateway': () => ({ turn: normalize('MEDIA:out/a.png', { release: '2026.9.3' }) }),
  'media/keyword-in-field': () => ({ turn: normalize({ mediaUrl: 'MEDIA:/a.png' }) }),
  'load/nameless-download': () => image().http(IMAGE_URL, 200, { via: 'frame', nameless: true }),
  'tag/speech-unread': () => ({ turn: normalize('[[tts]]Hi[[/tts]]', { surface: 'channel' }) }),
  'embed/misspelled': () => said('<embed ref="a" />'),
  'embed/on-media-line': () => said('MEDIA:/a.png [embed ref="a" /]'),
  'embed/quote-in-value': () => said(`[embed ref='a' title='Bob's' /]`),
  'media/unexpanded': () => said('MEDIA:out/*.png'),
  'embed/invalid-ref': () => said('[embed ref="a/b" /]'),
  'embed/not-served': () => ({ turn: normalize('[embed url="/__openclaw__/canvas/a.png" /]') }),
  'reply/heartbeat-token': () => said('Done. HEARTBEAT_OK'),
  'reply/hidden-directive': () =>
    new Traffic().add({ kind: 'model-text', runId: 'r', sessionKey: SESSION, text: '<think>MEDIA:/a.png</think>Hi' }),
  'media/printed-by-script': () => ({ turn: { problems: printedLines('echo "MEDIA:$1"') } }),
  'tag/not-an-id': () => said('[[reply_to:current]] Yes.'),
  'tag/speech-dropped': () => onChannel('[[tts]]Hi[[/tts]]\nMEDIA:out/a.png'),
  'tag/voice-unsupported': () => onChannel('[[audio_as_voice]]\nMEDIA:out/a.wav'),
  'channel/refused': () => readLog(onChannel('Hi'), [refusedLine('sendMessage', '403: Forbidden')]),
  'channel/not-sent': () =>
    readReceipts(onChannel('And more.', { calls: [{ message: 'Hi' }] }), [{ content: 'Hi', messageId: '90' }]),
  'unknown/no-receipt': () => readReceipts(onChannel('Hi'), []),
  'diagram/syntax': () => kinds.withDiagrams(['graph', 'error']),
  'diagram/not-drawn': () => kinds.withDiagrams(['graph', 'rendererError']),
  'presentation/not-drawn': () => called('message', {}, { args: kinds.presents() }),
  'presentation/dropped': () => ({ turn: normalize(kinds.presents({ type: 'buttons', buttons: [{ label: 'A' }] })) }),
  'presentation/text-dropped': () => onChannel('NO_REPLY', { calls: [kinds.presents({ type: 'text', text: 'More' })] }),
  'presentation/invalid-block': () => ({ turn: normalize(kinds.presents({ type: 'table' })) }),
  'presentation/value-too-long': () =>
    onChannel('NO_REPLY', { calls: [kinds.presents({ type: 'buttons', buttons: [{ label: 'A', value: 'é'.repeat(33) }] })] }),
  'dashboard/unknown-kind': () => kinds.pinned({ state: 'unknown-kind' }),
  'dashboard/not-drawn': () => kinds.pinned({ state: 'error' }),
  'dashboard/read-refused': () =>
    kinds.refusesRead(kinds.loadsOnBoard(kinds.pinned({ embed: 'pinned-1' }), '1'), 'sessions.list'),
  'unknown/dashboard': () => kinds.showsWidget({ name: 'sales', pin: true }),
  'a2ui/no-kind': () => kinds.showsWidget(kinds.a2ui('Text', { kind: 'html' })),
  'a2ui/not-started': () => kinds.showsWidget(kinds.a2ui('Text', { begins: false })),
  'a2ui/unknown-component': () => kinds.showsWidget(kinds.a2ui('Fancy')),
  'task/failed': () => kinds.taskIs(kinds.generating(), 'failed'),
  'task/not-delivered': () => {
    const line = { 1: { taskId: kinds.TASK }, time: new Date(), message: 'Image generation completion wake failed' };
    return kinds.generating().call('logs.tail', {}, { lines: [JSON.stringify(line)] });
  },
  'unknown/task': () => kinds.generating(),
  'speech/no-audio': () => kinds.speaks({ openclawDelivery: { tts: {} } }),
  'speech/no-text': () => kinds.speaks({ openclawTtsSupplement: {} }),
  'speech/beside-file': () => onChannel('NO_REPLY', { calls: [{ voiceText: 'Hi', media: 'out/a.png' }] }),
  'unknown/speech': () => onChannel('[[tts]]Hi[[/tts]]', { more: { openclawDelivery: { tts: {} } } }),
  'channel/sent-twice': () => onChannel('MEDIA:out/a.png', { calls: [{ media: 'out/a.png' }] }),
  'media/not-picked': () => {
    const result = { details: { media: { mediaUrls: ['/tmp/a.jpg', '/tmp/b.jpg'] } } };
    return onChannel('![B](/tmp/b.jpg)').frames(agent('r', 'tool', { phase: 'result', name: 'nodes', toolCallId: 'c', result }));
  },
  'tag/reaction-unread': () => said('[[react:👍]] Hi'),
  'reply/hidden-files': () => ({ turn: normalize('NO_REPLY\nMEDIA:out/a.png') }),
  'reply/tool-call': () => said('[tool:exec] {"command":"ls"}'),
  'reply/rules-unknown': () => ({ turn: normalize('MEDIA:"a.png", "b.png"', { release: '2026.10.2' }) }),
  'delivery/invalid-reference': () =>
    said('Hi').history(user('r'), assistant('r', [text('Hi'), errorBlock('Media not attached', 'invalid-reference')])),
  'reply/control-token': () => said('Done. REPLY_SKIP'),
  'turn/rules-differ': () => new Traffic('2027.1.1').send('r').frames(run('r', '[[reply_to_current]] Hi')),
  'turn/stray-widget': () => {
    const result = { role: 'toolResult', content: [text(JSON.stringify({ kind: 'canvas', view: { url: PINNED.url } }))] };
    const reply = assistant('r', [{ type: 'canvas', preview: PINNED }]);
    return new Traffic().history(user('r'), reply, user('q'), result);
  },
  'tag/leaked': () => said('[[reply_to_current]] Hi'),
  'embed/stray-closer': () => said('[embed ref="a" /] [/embed]'),
  'delivery/file-not-found': () => stores(errorBlock('a.png', 'file-not-found')),
  'delivery/unsupported-format': () => stores(errorBlock('a.png', 'unsupported-format')),
  'delivery/outside-allowed-folders': () => stores(errorBlock('a.png', 'outside-allowed-folders')),
  'delivery/failed': () => stores(errorBlock('a.png', 'delivery-failed')),
  'delivery/tool-error': () => said('Done.').frames(agent('r', 'tool', failedTool)),
  'load/document-unavailable': () =>
    said('[embed ref="a" /]').frames(request('1', 'canvas.document.view', { docId: 'a' }), refusal('1', 'unavailable')),
  'load/app-unavailable': () =>
    said('')
      .history(user('r'), assistant('r', [APP]))
      .frames(request('1', 'mcp.app.view', { viewId: 'app' }), refusal('1', 'expired')),
  'load/not-found': () => image().http(IMAGE_URL, 404),
  'load/unauthorized': () => image().http(IMAGE_URL, 401),
  'load/failed': () => image().http(IMAGE_URL, 502),
  'load/wrong-content-type': () => image().http(IMAGE_URL, 200, { contentType: 'text/html' }),
  'load/blocked-request': () => image().add({ kind: 'csp', directive: 'img-src', url: `http://localhost${IMAGE_URL}` }),
  'load/framing-denied': () => said(BY_URL).http('/__openclaw__/canvas/a', 200, { deniesFraming: true }),
  'load/mixed-content': () =>
    said('[embed url="http://example.com/" /]', { allowExternalEmbedUrls: true }).add({
      kind: 'socket',
      socket: 'secure',
      state: 'open',
      url: 'wss://example.com/',
    }),
  'load/sandbox-unreachable': () =>
    said('[embed ref="a" /]')
      .call('canvas.document.view', { docId: 'a' }, { html: '' })
      .http('/mcp-app-sandbox', 0, { error: 'refused' }),
  'turn/doubled': () => said('Noted.').history(user('r'), assistant('r', 'Noted. Noted.')),
  'turn/vanished': () => said('Noted.').history(user('r')),
  'turn/text-cut': () => said('Noted, and done.').history(user('r'), assistant('r', 'Noted')),
  'turn/aborted': () => new Traffic().frames(chat('r', 'aborted')),
  'turn/failed': () => new Traffic().frames(chat('r', 'error')),
  'turn/frames-missing': () => new Traffic().send('r').add({ kind: 'gap', cause: 'paused', count: 1 }),
  'turn/unchecked': () => ({ turn: said('Hi').turns(Infinity, [throwing])[0] }),
  'input/too-large': () => ({ turn: normalize('a'.repeat(3e6)) }),
  'tool/unread-field': () => returns({ mediaUrl: '/data/a.png' }),
  'tool/untrusted-path': () => returns({ details: { media: { mediaUrl: '/data/a.png' } } }),
  'tool/dry-run': () => onChannel('Sent.', { calls: [{ message: 'Hi', dryRun: true }] }),
  'tool/not-outbound': () => returns({ details: { media: { mediaUrl: '/data/a.png', outbound: false } } }),
  'tool/image-block': () => returns({ content: [{ type: 'image', data: 'AA' }] }),
  'tool/mcp-block': () => called('sales__say', fromMcp(['[audio audio/wav]'])),
  'tool/app-not-made': () => logged(called('sales__chart', fromMcp([])), 'failed to prepare ui://a from "sales": No'),
  'widget/app-not-connected': () => drawApp(appWith(), 'Timed out'),
  'widget/app-call-failed': () => appCalls(connectedApp(), LOCKED),
  'widget/script-error': () => reports({ entry: { type: 'exception', text: 'Uncaught Error' } }),
  'widget/refused-element': () => hosts('<iframe></iframe>'),
  'widget/relative-resource': () => hosts('<script src="app.js"></script>'),
  'widget/blocked-resource': () => reports({ entry: { type: 'blocked', text: 'https://example.com', detail: 'img-src' } }),
  'widget/failed-resource': () => reports({ entry: { type: 'failed', text: 'https://esm.sh/a', detail: 'script' } }),
  'widget/prompt-dropped': () => reports({ entry: { type: 'dropped-prompt', text: '/new', detail: 'it starts with a slash' } }),
  'widget/clipped': () => reports({ size: { width: 600, height: 160, contentHeight: 617 } }),
  'widget/blank': () => looks({ cause: 'empty' }),
  'widget/unreadable': () => looks({ cause: 'faint' }),
  'widget/logged-error': () => reports({ entry: { type: 'error', text: 'No rows' } }),
  'widget/dialog-suppressed': () => reports({ entry: { type: 'dialog', text: 'Sure?', detail: 'confirm' } }),
  'widget/app-request-refused': () =>
    connectedApp()
      .add({ kind: 'app-message', embed: 'mcp-app-1', from: 'app', id: '1', method: 'ui/download-file' })
      .add({ kind: 'app-message', embed: 'mcp-app-1', from: 'host', id: '1', error: 'Method not found' }),
  'unknown/widget-data': () =>
    connectedApp().add({ kind: 'app-message', embed: 'mcp-app-1', from: 'app', method: 'ui/notifications/initialized' }),
  'unknown/look': () =>
    reports({ expectsLook: true, runId: 'r' }).add({ kind: 'widget', embed: 'a', runId: 'r', load: '1', size: SIZE }),
  'widget/grant-refused': () =>
    said('')
      .history(user('r'), assistant('r', [{ type: 'canvas', preview: PINNED }]))
      .call('board.get', { sessionKey: SESSION }, { widgets: [{ name: 'sales', grantState: 'rejected' }] }),
  'reply/stray-token': () => said('Done.').drew('r', 'Done.\nNO_REPLY'),
  'tool/suppressed': () => called('message', { details: { status: 'suppressed' } }, { args: { action: 'send', message: 'Hi' } }),
  'tool/path-not-sent': () => returns({ details: { path: '/data/a.png' } }),
  'delivery/missing-now': () =>
    onChannel('MEDIA:a.png').check('a.png', 200, { asked: true, check: { available: false, code: 'file-not-found' } }),

  'unknown/not-drawn': () => said('Hi'),
  'unknown/not-loaded': () => said('[embed ref="a" /]'),
  'unknown/page-error': () => reports({}).drew('r', '', { frames: [{ id: 'a', title: '', alert: 'Not connected' }] }),
  'unknown/no-page-state': () => said('Hi').add({ kind: 'file', form: 'har', prose: true }),
  'unknown/gateway-outcome': () => said('MEDIA:out/a.png'),
  'unknown/console': () =>
    said(BY_URL)
      .http('/__openclaw__/canvas/a', 200)
      .drew('r', '', { frames: [{ title: '', src: '/__openclaw__/canvas/a', sandbox: 'allow-scripts' }] }),
  'unknown/text-changed': () => said('Noted.').history(user('r'), assistant('r', 'Other words.')),
  'unknown/channel-send': () => onChannel('Hi'),
  'unknown/tool-details': () =>
    new Traffic().history(user('r'), { role: 'toolResult', toolName: 'plot', toolCallId: 'c', content: [text('Made.')] }),
  'unknown/unrecognised': () => said('Hi').frames(agent('r', 'hologram', {})),
  'unknown/run-end': () => new Traffic().send('r').frames(chat('r', 'final')),
  'unknown/markup': () => said('Hi').add({ kind: 'markup', known: false }),
  'input/unknown-shape': () => ({ turn: normalize({ files: ['a.png'] }) }),
  'input/broken-json': () => ({ turn: analyse({ text: '{"text": }', options: {}, tools: [] }).inspection }),
  'input/invalid': () => ({ turn: normalize(42) }),
};

const reasons = jsonLines('reasons.jsonl');

test.each(Object.keys(catalogue))('%s is raised', (code) => {
  const reason = reasons.find((found) => found.codes.includes(code));
  const result = reason ? normalize(reason.input, reason.options) : RAISERS[code]?.().turn;
  expect(result && [...codes(result), ...codes({ problems: result.unknowns ?? [] })]).toContain(code);
});
