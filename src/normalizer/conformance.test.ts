import { expect, test } from 'vitest';
import { jsonLines } from '../testing/fixtures.ts';
import { resolveFrame } from './frame.ts';
import { applyFixes } from './input-text.ts';
import { normalize } from './normalize.ts';

const squeeze = (text) => text?.replace(/\s+/g, '');
const outcomeOf = (result) => ({
  ...result,
  media: result.attachments.map(({ source }) => source),
  canvases: result.canvases.map(({ preview }) => preview ?? null),
});

function expectAgreement({ id, kind, input, options }, release, wanted) {
  const got =
    kind === 'frame'
      ? resolveFrame(input, { ...options, release })
      : outcomeOf(normalize(input, { ...options, release, surface: kind }));
  for (const [field, value] of Object.entries(wanted)) {
    if (field === 'text') expect(squeeze(got.text), id).toBe(squeeze(value));
    else expect(got[field], `${id}: ${field}`).toEqual(value);
  }
}

test.each(['2026.5.7', '2026.7.1', '2026.9.6'])('agrees with OpenClaw %s on every curated vector', (release) => {
  for (const vector of jsonLines('curated.jsonl'))
    expectAgreement(vector, release, vector.expected.all ?? vector.expected[release]);
});

test('agrees with the releases on both sides of each change', () => {
  for (const vector of jsonLines('release-changes.jsonl'))
    for (const [release, wanted] of Object.entries(vector.expected)) expectAgreement({ ...vector, id: release }, release, wanted);
});

test.each(jsonLines('reasons.jsonl'))('explains $id', ({ input, options, codes, fixed }) => {
  const { problems } = normalize(input, options);
  const alarms = problems.filter(({ severity }) => severity === 'error' || (severity === 'warning' && !codes.length));
  expect(problems.map(({ code }) => code)).toEqual(expect.arrayContaining(codes));
  expect(alarms.filter(({ code }) => !codes.includes(code))).toEqual([]);
  if (!fixed) return;
  const after = outcomeOf(normalize(applyFixes(input, [problems.find(({ code }) => code === codes[0]).fix]), options));
  expect({ media: after.media, canvases: after.canvases.map(({ url }) => url) }).toMatchObject(fixed);
});
