import { expect, test } from 'vitest';
import { RELEASES } from '../openclaw/releases.ts';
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

test.each(RELEASES)('agrees with OpenClaw %s on every curated vector', (release) => {
  for (const { id, kind, input, options, expected } of jsonLines('curated.jsonl')) {
    const wanted = expected.all ?? expected[release];
    const got =
      kind === 'frame'
        ? resolveFrame(input, { ...options, release })
        : outcomeOf(normalize(input, { ...options, release, surface: kind }));
    for (const [field, value] of Object.entries(wanted)) {
      if (field === 'text') expect(squeeze(got.text), id).toBe(squeeze(value));
      else expect(got[field], `${id}: ${field}`).toEqual(value);
    }
  }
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
