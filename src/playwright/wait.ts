import { setTimeout as pause } from 'node:timers/promises';

type Truthy<T> = Exclude<T, false | 0 | '' | null | undefined>;

/** Tries a condition until it gives something truthy, and returns that. `next` resolves when it is worth trying again. */
export async function until<T>(
  what: string | (() => string),
  condition: () => T | Promise<T>,
  timeout = 60_000,
  next: () => Promise<unknown> = () => pause(40),
): Promise<Truthy<T>> {
  const deadline = Date.now() + timeout;
  for (;;) {
    const value = await condition();
    if (value) return value as Truthy<T>;
    if (Date.now() > deadline) throw new Error(`Timed out waiting for ${typeof what === 'string' ? what : what()}`);
    await next();
  }
}
