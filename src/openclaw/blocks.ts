import { type Fields, isFields, stringOf } from '../general/fields.ts';

/** A message's content as blocks, however it is spelled. */
export function blocksOf(message: Fields): Fields[] {
  if (Array.isArray(message.content)) return message.content.filter(isFields);
  const text = stringOf(message.content) ?? stringOf(message.text);
  return text === undefined ? [] : [{ type: 'text', text }];
}

export const textsOf = (message: Fields): string[] =>
  blocksOf(message).flatMap((block) => (stringOf(block.type)?.endsWith('text') ? (stringOf(block.text) ?? []) : []));

export const isToolBlock = (block: Fields): boolean => /^tool_?(?:call|use|result)$/i.test(stringOf(block.type) ?? '');
