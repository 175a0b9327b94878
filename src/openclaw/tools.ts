import { fieldsOf } from '../general/fields.ts';
import type { ToolUse } from './messages.ts';

/** `tool_call` wraps a tool that is not offered directly. */
export function unwrapped<Use extends ToolUse>(use: Use): Use {
  const { id, args } = fieldsOf(use.args);
  return use.name === 'tool_call' && typeof id === 'string' ? { ...use, name: id.split(':').at(-1) ?? id, args } : use;
}

/** The tool's name, and the one that it wraps. */
export function namesOfTool({ name, args }: ToolUse): string[] {
  const { id } = fieldsOf(args);
  return name === 'tool_call' && typeof id === 'string' ? [name, id] : [name];
}
