const LATEST = 8e15;
/** As milliseconds these are days of 1970 to 1973, and as seconds the years from 2001 on. */
const SECONDS = { least: 1e9, most: 1e11 };

/** Milliseconds since 1970, from a date, or from a number of milliseconds or of seconds. */
export function timeOf(written: unknown): number | undefined {
  const time = typeof written === 'string' ? Number(written) || Date.parse(written) : written;
  if (typeof time !== 'number' || !(time >= 0 && time <= LATEST)) return undefined;
  return time >= SECONDS.least && time < SECONDS.most ? time * 1000 : time;
}
