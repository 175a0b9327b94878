import { setTimeout as pause } from 'node:timers/promises';

/** Polls until a condition gives something truthy, and returns that. */
export async function until(what, condition, timeout = 60_000) {
  const deadline = Date.now() + timeout;
  for (;;) {
    const value = await condition();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Timed out waiting for ${what}`);
    await pause(100);
  }
}
