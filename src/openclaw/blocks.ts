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

export const FILE_BLOCKS = new Set<unknown>(['image', 'audio', 'video', 'attachment', 'attachment_error']);

/** On disk, what became of each file stands apart from the content. History puts the two together, and so does this. */
export function withOutcomes({ openclawDisplayContent: shown, ...message }: Fields): Fields {
  const isFile = ({ type }: Fields) => FILE_BLOCKS.has(type);
  const outcomes = blocksOf({ content: shown }).filter(isFile);
  if (!outcomes.length || blocksOf(message).some(isFile)) return message;
  return { ...message, content: [...blocksOf(message), ...outcomes] };
}
