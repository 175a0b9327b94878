import fs from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { openFile } from '../../files/read/open-file.ts';
import { exportAll } from '../../files/write/export-capture.ts';
import { Credentials } from '../../redact/credentials.ts';
import { FrameReader } from '../../redact/frame-reader.ts';
import { fixture, fixturePath } from '../../testing/fixtures.ts';
import { agent, assistant, event, imageBlock, run, stored, text, user } from '../../testing/frames.ts';
import { called } from '../../testing/mcp.ts';
import { messages, Traffic } from '../../testing/traffic.ts';
import { KINDS } from '../outputs/kinds.ts';
import { replay } from '../turn-log.ts';

const SEND = { action: 'send', message: 'Here are the numbers.' };
const SENT = { details: { sourceReplySink: 'internal-ui' } };
const said = (reply) =>
  new Traffic()
    .send('r')
    .frames(stored(user('r')), run('r', reply))
    .history(user('r'), assistant('r', reply));
const healthy = () => said('Done.').drew('r', 'Done.');
const failing = (name, args) =>
  healthy().frames(
    agent('r', 'tool', { phase: 'start', name, toolCallId: 'c', args }),
    agent('r', 'tool', { phase: 'result', name, toolCallId: 'c', isError: true, result: { content: [text('No target.')] } }),
  );
const DIAGRAM = 'See.\n```mermaid\ngraph TD; A-->\n```';

test('a reply that the page drew has a receipt, with the event that proves it', () => {
  const { turn, events } = healthy();
  expect(turn).toMatchObject({ status: 'ok', unknowns: [], outputs: [{ kind: 'text', outcome: 'delivered' }] });
  expect(events[turn.outputs[0].proof].kind).toBe('view');
});

test.each([
  ['a failed message call with only text', () => failing('message', SEND), 'error', /No target/],
  ['a suppressed message', () => called('message', { details: { status: 'suppressed' } }, { args: SEND }), 'error', /suppressed/],
  ['buttons', () => called('message', SENT, { args: { ...SEND, buttons: [[{ text: 'Yes' }]] } }), 'unknown', /buttons/],
  ['a diagram', () => said(DIAGRAM).drew('r', DIAGRAM), 'unknown', /diagram|mermaid/i],
  ['a dashboard call', () => called('dashboard', {}, { args: { action: 'widget_put' } }), 'unknown', /dashboard/],
  ['a widget’s result that cannot be read', () => called('show_widget', { content: [text('{}')] }), 'unknown', /show_widget/],
  ['a block of an unknown kind', () => called('plot', { content: [{ type: 'hologram' }] }), 'unknown', /hologram/],
  ['an unknown stream', () => healthy().frames(agent('r', 'hologram', {})), 'unknown', /hologram/],
  ['an unknown event of the run', () => healthy().frames(event('hologram.shown', { runId: 'r' })), 'unknown', /hologram/],
  ['other words in the page', () => said('Done.').drew('r', 'Something else.'), 'unknown', /Something else/],
  ['a control token in the page', () => said('Done.').drew('r', 'Done.\nNO_REPLY'), 'warning', /NO_REPLY/],
])('%s has no tick, and is named', (_, traffic, status, name) => {
  for (const turn of [traffic().turn, replay(exportAll(traffic().events).events).turns()[0]])
    expect([turn.status, messages({ problems: [...turn.findings, ...turn.unknowns] })]).toEqual([
      status,
      expect.stringMatching(name),
    ]);
});

test.each([
  ['a command that it ran', () => called('exec', { content: [text('ok')] })],
  ['a plugin’s plain data', () => called('weather', { content: [text('Sunny')], details: { degrees: 21 } })],
  ['its reasoning and usage', () => healthy().frames(agent('r', 'thinking', {}), agent('r', 'usage', {}))],
  ['an unknown event of no run', () => healthy().frames(event('hologram.shown', {}))],
])('%s costs a turn no tick', (_, traffic) => expect(traffic().turn).toMatchObject({ status: 'ok', unknowns: [] }));

test.each([
  ['the same words', SEND.message, false],
  ['those words and more', `Sorry. ${SEND.message}`, false],
  ['other words', 'Anything else?', true],
])('a failed message that is followed by one with %s', (_, message, isReported) => {
  const later = { name: 'message', toolCallId: 'd' };
  const { turn } = failing('message', SEND).frames(
    agent('r', 'tool', { ...later, phase: 'start', args: { action: 'send', message } }),
    agent('r', 'tool', { ...later, phase: 'result', result: { content: [], ...SENT } }),
  );
  expect(turn.findings.some((found) => found.message.includes('No target'))).toBe(isReported);
});

test('a call through tool_call is listed once, although the stream has it twice', () => {
  const calls = [
    { name: 'tool_call', toolCallId: 'c', args: { id: 'message', args: SEND } },
    { name: 'message', toolCallId: 'tool_search_code:c:message:1', args: SEND },
  ];
  const { turn } = healthy().frames(
    calls.map((call) => agent('r', 'tool', { ...call, phase: 'start' })),
    calls.toReversed().map((call) => agent('r', 'tool', { ...call, phase: 'result', result: { content: [], ...SENT } })),
  );
  expect(turn.tools.map(({ name }) => name)).toEqual(['message']);
  expect(turn.outputs.map(({ name }) => name)).toEqual(['message tool’s text', 'reply']);
});

test('an MCP server’s error is quoted without the gateway’s warning to the model', () => {
  const error =
    'Take care.\n<<<EXTERNAL_UNTRUSTED_CONTENT id="1">>>\nSource: API\n---\nNo rows\n<<<END_EXTERNAL_UNTRUSTED_CONTENT id="1">>>';
  const { turn } = called('sales__chart', { content: [text(JSON.stringify({ status: 'error', error }))] });
  expect(turn.findings).toMatchObject([{ message: 'The sales__chart tool failed: “No rows”' }]);
});

test('a tool’s lost file is an error live, and no tick from history, which drops its details', () => {
  const content = [text('Made the chart.')];
  expect(called('plot', { content, details: { media: { mediaUrl: '/data/a.png' } } }).turn.status).toBe('error');
  const result = { role: 'toolResult', toolName: 'plot', toolCallId: 'c', content };
  const { turn } = new Traffic().history(user('r'), result, assistant('r', 'Done.')).drew('r', 'Done.');
  expect(turn).toMatchObject({ status: 'unknown', unknowns: [{ code: 'unknown/tool-details' }] });
});

const RECORDINGS = fs.readdirSync(fixturePath('recordings')).map((name) => openFile(fixture(`recordings/${name}`)));

test('with every tracer removed, no turn that has an output is ok', () => {
  const untraced = KINDS.map((kind) => ({ ...kind, trace: {} }));
  const ticked = (kinds) =>
    RECORDINGS.flatMap((events) => replay(events, kinds).turns()).filter(
      ({ status, outputs }) => status === 'ok' && outputs.length,
    );
  expect(ticked(KINDS).length).toBeGreaterThan(10);
  expect(ticked(untraced)).toEqual([]);
});

const toolFrames = (runId, sessionKey, name, args, result) => [
  agent(runId, 'tool', { phase: 'start', name, toolCallId: 'added', args }, sessionKey),
  agent(runId, 'tool', { phase: 'result', name, toolCallId: 'added', result }, sessionKey),
];

/** Each gives the frames that add something for the reader to a run. */
const ADDITIONS = [
  (runId, key, word) => [agent(runId, word, { html: '<p>' }, key)],
  (runId, sessionKey, word) => [event(`${word}.shown`, { runId, sessionKey })],
  (runId, key, type) => toolFrames(runId, key, 'plot', {}, { content: [text('Made.'), { type }] }),
  (runId, key, word) => toolFrames(runId, key, 'message', { ...SEND, [word]: ['Yes'] }, SENT),
  (runId, key, word) => toolFrames(runId, key, 'message', { action: 'send', message: `About ${word}.` }, SENT),
  (runId, key, word) => toolFrames(runId, key, 'show_widget', { title: word }, { content: [text(word)] }),
  (runId, key, type) => [stored(assistant(runId, [{ type }], { __openclaw: { id: 'added', runId } }), key)],
  (runId, key, word) => [stored(assistant(runId, [imageBlock(`${word}.png`)], { __openclaw: { id: 'added', runId } }), key)],
];

test('whatever is added to a real turn that was ok, it is not ok while nothing follows the addition', async () => {
  const ticked = RECORDINGS.flatMap((events) => {
    const log = replay(events);
    const live = log.turns().filter(({ id, status }) => status === 'ok' && log.record(id).live && !log.record(id).sharesRun);
    return live.map((turn) => ({ events, turn, own: log.record(turn.id).events.filter((key) => events[key].kind === 'frame') }));
  });
  const words = fc.stringMatching(/^x[a-z]{3,9}$/);
  const check = ({ events, turn, own }, add, word, place) => {
    const after = own[place % own.length];
    const reader = new FrameReader(events[after].socket, new Credentials());
    const added = add(turn.runId, turn.sessionKey, word).map(
      (frame) => reader.read('in', JSON.stringify(frame), events[after].time).event,
    );
    const changed = replay(events.toSpliced(after + 1, 0, ...added)).turns();
    expect(changed.find(({ id }) => id === turn.id).status).not.toBe('ok');
  };
  const cases = fc.property(
    fc.constantFrom(...ticked.keys()).map((at) => ticked[at]),
    fc.constantFrom(...ADDITIONS),
    words,
    fc.nat(),
    check,
  );
  await fc.assert(cases, { seed: 32, numRuns: 200, includeErrorInReport: true, endOnFailure: true });
});
