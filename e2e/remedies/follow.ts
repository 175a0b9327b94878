import { expect } from '../../src/playwright/index.ts';
import { noteOutcome } from './followed.ts';

/** Breaks what a row of the table breaks, and does what its finding says. */
export async function follow(row, user) {
  noteOutcome(row, false);
  const broken = await row.break(user);
  expect(broken).toHaveProblem(row.code);
  const { message, advice } = broken.problems.find(({ code }) => code === row.code);
  expect(advice, message).toMatch(row.says);
  expect(message).toMatch(row.shows ?? /./);
  const fixed = await row.fix(user);
  expect(fixed).toHaveNoProblems();
  noteOutcome(row, true);
}
