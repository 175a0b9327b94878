import fs from 'node:fs';

/** Written by the tests of the remedies. The marks in docs/problems.md come from it. */
const FILE = `${import.meta.dirname}/followed.txt`;

export const titleOf = ({ code, cause }) => `${code}: ${cause}`;

export const wereFollowed = () => fs.readFileSync(FILE, 'utf8').split('\n').filter(Boolean);

export function noteOutcome(row, hasPassed) {
  const others = wereFollowed().filter((title) => title !== titleOf(row));
  fs.writeFileSync(FILE, `${[...others, ...(hasPassed ? [titleOf(row)] : [])].sort().join('\n')}\n`);
}
