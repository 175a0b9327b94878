import { type Fields, fieldsOf, isFields, stringOf } from '../general/fields.ts';
import { blocksOf } from '../openclaw/blocks.ts';
import type { Edit } from '../problems/problem.ts';
import type { Input } from './types.ts';

export const isMessage = (input: Fields): boolean => typeof input.role === 'string';

const hasBlocks = (input: Fields) => isMessage(input) || Array.isArray(input.content);

/** The field that holds the text of a payload, of the message tool's arguments, or of a message without blocks. */
export function textFieldOf(fields: Fields): string | undefined {
  const names = isMessage(fields) ? ['content', 'text'] : ['text', 'message', 'content', 'caption'];
  const held = names.filter((name) => typeof fields[name] === 'string');
  return ('action' in fields ? held.find((name) => String(fields[name]).trim()) : undefined) ?? held[0];
}

/** The text that spans and fixes count in. A message's texts are joined by line feeds. */
export function textOf(input: Input): string {
  if (typeof input === 'string') return input;
  const fields = fieldsOf(input);
  if (!hasBlocks(fields)) return stringOf(fields[textFieldOf(fields) ?? 'text']) ?? '';
  return blocksOf(fields)
    .flatMap((block) => stringOf(block.text) ?? [])
    .join('\n');
}

/** The input with fixes made, in the same shape. Of two that touch, only the first is made. */
export function applyFixes(input: Input, fixes: Edit[]): Input {
  const pending = fixes.toSorted((a, b) => b.start - a.start);
  let offset = 0;
  const fix = (text: string) => {
    let fixed = '';
    let copied = -1;
    for (let fix = pending.at(-1); fix && fix.start <= offset + text.length; fix = pending.at(-1)) {
      pending.pop();
      if (fix.start - offset <= copied) continue;
      fixed += text.slice(Math.max(copied, 0), fix.start - offset) + fix.text;
      copied = fix.end - offset;
    }
    offset += text.length + 1;
    return fixed + text.slice(Math.max(copied, 0));
  };
  if (typeof input === 'string') return fix(input);
  const fields = fieldsOf(input);
  if (Array.isArray(fields.content)) {
    const content = fields.content.map((block: unknown) =>
      isFields(block) && typeof block.text === 'string' ? { ...block, text: fix(block.text) } : block,
    );
    return { ...input, content } as Input;
  }
  const name = textFieldOf(fields);
  return name ? { ...input, [name]: fix(String(fields[name])) } : input;
}
