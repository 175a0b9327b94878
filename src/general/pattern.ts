export const literalPattern = (text: string): RegExp => new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i');

/** Matches what any of some patterns does, as its first group. */
export const anyOf = (patterns: RegExp[], flags: string): RegExp =>
  new RegExp(`(${patterns.map(({ source }) => source).join('|')})`, flags);
