import { expect, test } from 'vitest';
import { isProved, REMEDIES } from '../../e2e/remedies/table.ts';
import { catalogue } from './catalogue.ts';

const INTRO = `# Problem codes

This page is written from \`src/problems/catalogue.ts\`. After changing that, run \`npm run test:unit -- -u\`.

- **error**: something that the author meant is lost or broken.
- **warning**: it works, but not as meant.
- **info**: probably intended, such as an example in code.

The level shown is the usual one. A finding can be lower when it has cleared or does no harm, and higher when something is lost.

A finding gives the remedy of the cause that its evidence shows, which can be narrower than the one here. ✓ marks a code whose
remedies [have been followed on the real gateway](accuracy.md#remedies).
`;

const cell = (text) => text.replace(/\[\[.*?\]\]|\[\/?(?:embed|view)[^\]]*\]|\S*(?:__openclaw__|<id>)[\w/.]*\w\/?/g, '`$&`');

test('docs/problems.md lists the catalogue', async () => {
  const families = Map.groupBy(Object.entries(catalogue), ([code]) => code.split('/')[0]);
  const sections = [...families].map(([family, entries]) => {
    const rows = entries.map(
      ([code, { severity, title, why, advice }]) =>
        `| \`${code}\` | ${severity} | **${cell(title)}.** ${cell(why)} | ${isProved(code) ? '✓ ' : ''}${cell(advice)} |`,
    );
    return `## ${family}\n\n| Code | Level | What and why | What to do |\n|---|---|---|---|\n${rows.join('\n')}\n`;
  });
  await expect([INTRO, ...sections].join('\n')).toMatchFileSnapshot('../../docs/problems.md');
});

test('every code that needs a gateway has a row in the table of remedies', () => {
  const codes = Object.keys(catalogue).filter((code) =>
    /^(?:delivery|channel|load|tool|widget|diagram|presentation|dashboard|a2ui|task|speech)\//.test(code),
  );
  expect(REMEDIES.map(({ code }) => code)).toEqual(expect.arrayContaining(codes));
  expect(REMEDIES.filter((row) => !row.untried && !(row.break && row.says && row.fix))).toEqual([]);
});
