import fs from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventsOf } from '../files/capture-format.ts';
import { openFile } from '../files/read/open-file.ts';
import { bugReport } from '../files/write/bug-report.ts';
import { captureText, exportAll } from '../files/write/export-capture.ts';
import { reportOf } from '../files/write/report.ts';
import { fixture, fixturePath, jsonLines } from '../testing/fixtures.ts';
import { run } from '../testing/frames.ts';
import { NEAR_MISSES } from '../testing/near-misses.ts';
import { codes, Traffic } from '../testing/traffic.ts';
import { replay } from '../turns/turn-log.ts';

const HAR_FILES = fs.readdirSync(fixturePath('recordings')).filter((name) => name.endsWith('.har'));
const RECORDINGS = ['control-ui-2026.9.6.har', ...HAR_FILES.map((name) => `recordings/${name}`)];
const letters = (text) => text.replace(/[^a-z\d]/gi, '');
const open = (json) => openFile(new TextEncoder().encode(JSON.stringify(json)));

/** A recording whose frames and requests have been changed. `change` may give several frames for one. */
function changed(name, change, changeRequest = () => {}) {
  const har = JSON.parse(fixture(name));
  for (const entry of har.log.entries) {
    changeRequest(entry);
    entry._webSocketMessages &&= entry._webSocketMessages.flatMap((message) =>
      [change(JSON.parse(message.data))].flat().map((frame) => ({ ...message, data: JSON.stringify(frame) })),
    );
  }
  return open(har);
}

/** A frame with one of these changed is no longer read, which would leave nothing to look at. */
const STEERING = /^(?:type|event|method|state|stream|phase|role|kind|version|idempotencyKey)$/;

/** Changes every string and number, and adds a changed twin of every key. `alsoSteering` picks among the fields above. */
function planted(value, changes, name = '') {
  const { string, number, key, alsoSteering } = changes;
  if (typeof value === 'string') return !STEERING.test(name) || alsoSteering() ? string(value) : value;
  if (typeof value === 'number') return number(value, name);
  if (Array.isArray(value)) return value.map((item) => planted(item, changes));
  if (!value || typeof value !== 'object') return value;
  const fields = Object.entries(value).map(([field, item]) => [field, planted(item, changes, field)]);
  return Object.fromEntries([...fields, ...fields.map(([field]) => [key(field), string('')])]);
}

const rarely = fc.integer({ min: 40, max: 200 }).map((period) => {
  let count = 0;
  return () => ++count % period === 0;
});

function outputsOf(events, prose) {
  const capture = exportAll(events, { prose });
  const pieces = capture.events.map(({ text }) => (text && JSON.parse(text).payload?.message?.content?.[0]?.text) || '');
  return [
    captureText(capture),
    pieces.join(''),
    bugReport(capture, {}),
    JSON.stringify(reportOf(prose ? events : eventsOf(capture))),
  ];
}

const FORMS = [
  (secret) => secret,
  (secret) => letters(secret),
  (secret) => secret.slice(0, 15),
  (secret) => `${secret.slice(0, 14)}\n...(truncated)...`,
  (secret) => encodeURIComponent(secret),
  (secret) => encodeURIComponent(encodeURIComponent(secret)),
  (secret) => JSON.stringify(secret).replaceAll('/', '\\/').replaceAll('&', '\\u0026'),
  (secret) => secret.replace(/\W/g, (mark) => `&#${mark.charCodeAt(0)};`),
];

/** The deltas of a reply and of its reasoning, three characters at a time. */
function streamed(frame, secret) {
  const { runId, sessionKey } = frame.payload;
  const whole = `${'Some words first. '.repeat(20)}${secret} and after.`;
  const ends = Array.from({ length: 20 }, (_, index) => 355 + index * 3);
  return ends.flatMap((end) => {
    const [text, delta] = [whole.slice(0, end), whole.slice(end - 3, end)];
    return [
      {
        ...frame,
        payload: {
          runId,
          sessionKey,
          state: 'delta',
          deltaText: delta,
          message: { role: 'assistant', content: [{ type: 'text', text }] },
        },
      },
      ...['thinking', 'assistant'].map((stream) => ({
        type: 'event',
        event: 'agent',
        payload: { runId, sessionKey, stream, data: { text, delta } },
      })),
    ];
  });
}

test.each(RECORDINGS)('no ten characters of a sign-in secret planted in %s are in any output', async (name) => {
  const secrets = fc.stringMatching(/^(?:[A-Z][a-z]\d[a-z][-/#&@!"_.]){5}$/);
  const forms = FORMS.values();
  const check = (secret, gap, alsoSteering) => {
    const form = forms.next().value;
    const plant = (text) => text + gap + form(secret);
    const events = changed(
      name,
      (frame) => {
        if (frame.method === 'connect') return { ...frame, params: { ...frame.params, auth: { password: secret } } };
        if (frame.event === 'connect.challenge') return frame;
        const deltas = frame.event === 'chat' && frame.payload.state === 'final' ? streamed(frame, secret) : [];
        return [...deltas, planted(frame, { string: plant, number: Number, key: plant, alsoSteering })];
      },
      ({ request, response }) => {
        request.url += `${request.url.includes('?') ? '&' : '?'}note=${encodeURIComponent(secret)}`;
        response._error = form(secret);
      },
    );
    expect(replay(events).turns()).not.toHaveLength(0);
    const all = letters(secret);
    const stretches = Array.from({ length: all.length - 9 }, (_, at) => all.slice(at, at + 10));
    for (const output of [JSON.stringify(events), ...outputsOf(events, true)]) {
      const plain = letters(output.replace(/%(?:25)*[\dA-F]{2}|&#\d+;|\\+u0026/g, ''));
      expect(stretches.filter((stretch) => plain.includes(stretch))).toEqual([]);
    }
  };
  await fc.assert(fc.property(secrets, fc.constantFrom('', ' '), rarely, check), {
    seed: 2026,
    numRuns: FORMS.length,
    endOnFailure: true,
    includeErrorInReport: true,
  });
});

test.each(RECORDINGS)('a word planted in %s is in no output without prose', async (name) => {
  const check = (isFirst, alsoSteering) => {
    const string = (text) => (isFirst ? `Zebra ${text}` : `${text} Zebra`);
    // These numbers are times, places and sizes, which stay.
    const number = (value, field) => (/^(?:timestamp|seq|offset|sandboxPort|preferred_?height)$/i.test(field) ? value : 918273);
    const events = changed(name, (frame) => planted(frame, { string, number, key: (key) => `${key}Zebra`, alsoSteering }));
    expect(replay(events).turns()).not.toHaveLength(0);
    for (const output of outputsOf(events, false)) expect(/.{0,120}(?:Zebra|\b918273\b)/.exec(output)?.[0]).toBeUndefined();
  };
  await fc.assert(fc.property(fc.boolean(), rarely, check), {
    seed: 2026,
    numRuns: 4,
    endOnFailure: true,
    includeErrorInReport: true,
  });
});

const judged = (events) =>
  replay(events)
    .turns()
    .map((turn) => [codes(turn), [...turn.attachments, ...turn.embeds].map(({ outcome }) => outcome)]);

test.each([...RECORDINGS, 'capture-v1.json'])('%s has the same findings when it is exported, with prose or without', (name) => {
  const events = openFile(fixture(name));
  for (const prose of [true, false]) expect(judged(open(exportAll(events, { prose })))).toEqual(judged(events));
});

test('the replies among the vectors, and the near misses, have the same findings without prose', () => {
  const replies = ['curated.jsonl', 'reasons.jsonl']
    .flatMap(jsonLines)
    .flatMap(({ input }) => (typeof input === 'string' ? input : []));
  expect(replies.length).toBeGreaterThan(500);
  const differing = [...replies, ...NEAR_MISSES.map(([reply]) => reply)].filter((reply) => {
    const { events } = new Traffic().frames(run('r', reply));
    return JSON.stringify(judged(exportAll(events, { prose: false }).events)) !== JSON.stringify(judged(events));
  });
  expect(differing).toEqual([]);
});
