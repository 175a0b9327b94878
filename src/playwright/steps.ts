import type { Page, TestInfo } from '@playwright/test';

/** Runs something as one named step of a test's report. Up to `allowance` of its time does not count against the test's limit. */
export type AsStep = <T>(title: string, body: () => Promise<T>, allowance?: number) => Promise<T>;

/** A gateway's first turn can alone outlast Playwright's default limit on a small machine. */
export const TURN_ALLOWANCE = 90_000;

export const withoutStep: AsStep = (_title, body) => body();

/** A limit cannot be extended once it has passed, so the whole allowance is added first and what was not used is taken back. */
export async function offTheClock<T>(info: TestInfo, allowance: number, body: () => Promise<T>): Promise<T> {
  const [limit, started] = [info.timeout, Date.now()];
  if (!limit || !allowance) return body();
  info.setTimeout(limit + allowance);
  // Inside a fixture or a hook with a limit of its own, that one was set instead, and it cannot be read back.
  const isTestsLimit = info.timeout > limit;
  try {
    return await body();
  } finally {
    if (isTestsLimit) info.setTimeout(info.timeout - Math.max(0, allowance - (Date.now() - started)));
  }
}

/** Playwright lists no call that is made inside one of its own. It has no public way to say so. */
interface WithApiCalls {
  _wrapApiCall?<T>(body: () => Promise<T>, options: { internal: boolean }): Promise<T>;
}

/** Keeps our own calls of the page out of a test's report, where Playwright lets us. */
export async function unlisted<T>(page: Page, body: () => Promise<T>): Promise<T> {
  // An error is passed round the wrapper, which would rewrite its message and its stack.
  const settle = () => Promise.allSettled([body()]);
  const [result] = await ((page as Page & WithApiCalls)._wrapApiCall?.(settle, { internal: true }) ?? settle());
  if (result.status === 'rejected') throw result.reason;
  return result.value;
}
