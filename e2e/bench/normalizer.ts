import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { installPinned } from '../support/pinned-release.ts';
import { figure, median, replyOf } from './rig.ts';

const repeated = (unit, length) => unit.repeat(Math.ceil(length / unit.length));
const withDirectives = (body) =>
  `[[reply_to_current]] Here it is.\n\n${body}\n\nMEDIA:/data/note.ogg\nMEDIA:https://example.com/chart.png`;
const CODE = withDirectives(
  replyOf(2000)
    .replace(/```js[^`]*$/, '')
    .replace(/[^\n]*$/, ''),
);
const PROSE = withDirectives(
  repeated('Sales held **steady** through the quarter, as [the summary](https://example.com/s) shows.\n\n', 2000),
);

const AWKWARD = [
  '[[reply_to:',
  '[embed ',
  '[embed ref="a"]\n',
  '`[[reply_to:1]]` ',
  '![a](',
  'MEDIA:/a ',
  '**MEDIA:/a.png** ',
  '> - ',
  '\\[\\[reply_to:1\\]\\] ',
  ' ',
];

let serial = 0;
/** Milliseconds a call. No two calls get the same text. */
function cost(parse, text, budget = 300) {
  const start = performance.now();
  let calls = 0;
  for (; !calls || performance.now() - start < budget; calls++) parse(`${text}\n\n${serial++}`);
  return (performance.now() - start) / calls;
}

export async function normalizer() {
  const { normalize } = await import('rich-output-inspector');
  const sdk = createRequire(`${installPinned('2026.9.6')}/`).resolve('openclaw/plugin-sdk/channel-outbound');
  const { createOutboundPayloadPlan } = await import(pathToFileURL(sdk));
  const theirs = (text) => createOutboundPayloadPlan([{ text }])[0].parts.mediaUrls;
  const ours = (text) => normalize({ text }).attachments.map(({ source }) => source);

  const speedUp = (text) => {
    assert.deepEqual(ours(text), theirs(text));
    for (const parse of [theirs, ours]) cost(parse, text, 1000);
    return median(Array.from({ length: 7 }, () => cost(theirs, text) / cost(ours, text)));
  };
  const growth = (unit) => {
    const [small, large] = [100_000, 1_000_000].map((length) =>
      median([1, 2, 3].map(() => cost(normalize, `[[reply_to:${repeated(unit, length)}x`, 100))),
    );
    return large / small;
  };
  return [
    figure('Faster than OpenClaw 2026.9.6 on a code-heavy 2 KB reply', speedUp(CODE), '×', { least: 50 }),
    figure('On 2 KB of prose with directives', speedUp(PROSE), '×', { least: 3 }),
    figure('Worst growth from 100 KB to 1 MB of awkward input', Math.max(...AWKWARD.map(growth)), '×', { most: 25 }),
  ];
}
