import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { isCredential } from './opaque.ts';
import { isRandom } from './randomness.ts';

/** Ours cover addresses; the others need a file's name, or let the text itself switch the rest off. */
const UNUSED = /-(?:basicauth|database-connection-string|gcp|filter-comments)$/;

/** Model providers and Telegram, which those rules lack. */
const OTHER_FORMATS = /(?<![\w+/-])(?:AIza[\w-]{35}|(?:sk|xai)-[\w-]{32,200}|\d{8,10}:AA[\w-]{33})(?![\w+/-])/g;

/** The little of secretlint's interface that these rules use. Its own runner is asynchronous. */
interface Rule {
  meta: { id: string };
  create(context: object, options: object): { file?(source: object): unknown };
}

/** The keys in a text that have a well-known format, by secretlint's recommended rules. */
export function keysIn(content: string): string[] {
  const keys: string[] = (content.match(OTHER_FORMATS) ?? []).filter(isRandom);
  const report = ({ range: [start, end] }: { range: [number, number] }) => {
    // A rule's range can take in the key's name too.
    for (const [word] of content.slice(start, end).matchAll(/[\w+/.-]{16,}/g))
      if (isCredential(word) || /[a-z]{20}/i.test(word)) keys.push(word);
  };
  const context = { report, createTranslator: () => () => undefined };
  for (const rule of rules as unknown as Rule[]) {
    if (!UNUSED.test(rule.meta.id)) rule.create(context, { enableIDScanRule: true }).file?.({ content, ext: '' });
  }
  return keys;
}
