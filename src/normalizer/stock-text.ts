import type { Rules } from '../openclaw/releases.ts';

/** A provider's marker runs from U+E200 and the word "cite" to U+E201. */
export function withoutCitations(text: string, rules: Rules): string {
  return rules.dropsCitations ? text.replace(/\ue200cite(?:\ue202[^\ue201]{0,2000})?\ue201/g, '') : text;
}

/** A line with which an agent says that it has answered elsewhere. */
export const isStatusLine = (text: string): boolean =>
  /^(?:no channel reply|replied in(?:-thread| #[\w-]+))\.?$/i.test(text.trim());

/** The Control UI takes the time that the gateway stamps on a prompt off any message that opens with one. */
export const withoutTimestamp = (text: string): string => text.replace(/^\n*\[[a-z]{3} \d{4}-\d\d-\d\d \d\d:\d\d[^\]]*\] */i, '');

export const opensWithTimestamp = (text: string): boolean => withoutTimestamp(text) !== text;
