import { expect, test } from 'vitest';
import { openFile } from '../files/read/open-file.ts';
import { reportOf } from '../files/write/report.ts';
import { fixture } from '../testing/fixtures.ts';
import { claimsAdded } from '../testing/gaps.ts';
import { replay } from './turn-log.ts';

/** A real recording, as if from a release that is not known yet. */
const newer = (name) =>
  openFile(
    Buffer.from(
      String(fixture(`recordings/${name}`))
        .replaceAll('2026.9.6', '2027.1.1')
        .replace(/"until":\d+,/, ''),
    ),
  );

/** The fields whose values say what a frame or a block is. */
const KINDS = /^(?:type|state|stream|phase|role|kind)$/;

/** Visits each field of each frame, with its path. What a tool's author chose is not OpenClaw's to change. */
function changed(events, change) {
  const visit = (value, path) => {
    if (Array.isArray(value)) return value.map((item) => visit(item, path));
    if (!value || typeof value !== 'object' || /\.(?:args|arguments|details|toolInput|toolResult)$/.test(path)) return value;
    return Object.fromEntries(
      Object.entries(value).flatMap(([field, item]) => change(`${path}.${field}`, field, visit(item, `${path}.${field}`))),
    );
  };
  return events.map((event) =>
    event.kind === 'frame' && event.text ? { ...event, text: JSON.stringify(visit(JSON.parse(event.text), event.name)) } : event,
  );
}

/** Each single change: a field that is gone, at one place or at all, a kind under another word, or an event under another name. */
function changesTo(events) {
  const changes = new Map();
  changed(events, (path, field, value) => {
    const without = (isIt) => () => changed(events, (at, name, item) => (isIt(at, name) ? [] : [[name, item]]));
    changes.set(
      `without ${path}`,
      without((at) => at === path),
    );
    changes.set(
      `without any ${field}`,
      without((_, name) => name === field),
    );
    if (KINDS.test(field) && typeof value === 'string')
      changes.set(`with another word for ${field} ${value}`, () =>
        changed(events, (_, name, item) => [[name, name === field && item === value ? `${value}_v2` : item]]),
      );
    return [[field, value]];
  });
  for (const { name } of events.filter(({ kind }) => kind === 'frame'))
    changes.set(`with another name for ${name}`, () =>
      events.map((event) => (event.name === name ? { ...event, name: `${name}2`, text: '' } : event)),
    );
  return changes;
}

test.each(['2026.9.6-page.json', '2026.9.6-day.json'])('no single change to the frames of %s makes a claim false', (name) => {
  const events = newer(name);
  const whole = replay(events).turns();
  const changes = changesTo(events);
  expect(changes.size).toBeGreaterThan(200);
  const wrong = [...changes].flatMap(([what, make]) => {
    const turns = replay(make()).turns();
    // Without these, no frame can tell that a run has ended. It is still not awaited for ever.
    const mayLackEnd = /^without any (?:payload|runId)$/.test(what);
    const running = turns.filter(({ state, goesOn }) => goesOn || (state === 'running' && !mayLackEnd));
    const claims = [...claimsAdded(turns, [whole]), ...running.map(({ prompt }) => `“${prompt}” is left running`)];
    return claims.map((claim) => `${what}: ${claim}`);
  });
  expect(wrong).toEqual([]);
});

test('the part that cannot be read is named once, and what remains is still judged', () => {
  const events = changed(newer('2026.9.6-page.json'), (_, name, item) => [
    [name, name === 'type' && item === 'text' ? 'words' : item],
  ]);
  const { notes, turns } = reportOf(events);
  expect(notes.filter((note) => note.includes('message.content[]'))).toHaveLength(1);
  expect(turns.find(({ prompt }) => prompt === 'Question 3')).toMatchObject({
    status: 'error',
    attachments: [{ outcome: 'rejected' }],
  });
  expect(turns.filter(({ status }) => status === 'ok')).toEqual([]);
});
