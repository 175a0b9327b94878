/** A gateway speaks first, and always with a short challenge. */
export const isChallenge = (data: unknown): boolean =>
  typeof data === 'string' && data.length < 4096 && data.includes('"connect.challenge"');
