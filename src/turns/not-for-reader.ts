import { fieldsOf } from '../general/fields.ts';
import { isForReader, SEND_ARGUMENTS } from '../openclaw/tools.ts';
import type { Call } from './calls/calls.ts';
import type { Part } from './parts.ts';

type Rule = string[] | ((part: Part & { call: Call }) => boolean);

/** All that needs no receipt. Any other part that no kind of output claims is an unknown output. */
const NOT_FOR_READER: Partial<Record<Part['type'], Rule>> = {
  /** The model's reasoning. */
  block: ['thinking', 'redacted_thinking', 'reasoning'],
  /** How the run is going, and what is known from other frames. */
  stream:
    'assistant thinking tool lifecycle item usage run_status command_output patch execution compaction approval plan error'.split(
      ' ',
    ),
  event: 'chat.send_timing session.typing session.observer session.operation session.approval progressCard.changed'.split(' '),
  /** Where and how a message goes. */
  argument: SEND_ARGUMENTS,
  /** The agent's own work, and a tool's plain data. A call that failed or was a dry run has its own finding. */
  call: ({ name, call }) => {
    const { action, dryRun } = fieldsOf(call.args);
    if (call.failed || dryRun === true) return true;
    return name === 'message'
      ? /^(?:read|search|reactions|permissions)$|list|info|status/.test(String(action))
      : !isForReader(name);
  },
  /** A picture that the agent looks at. A tool that failed returned nothing. */
  result: ({ name, call }) => call.failed === true || (name === 'image' && !call.predictions.length),
};

export function isNotForReader(part: Part): boolean {
  const rule = NOT_FOR_READER[part.type];
  return Array.isArray(rule) ? rule.includes(part.name) : Boolean(part.call && rule?.({ ...part, call: part.call }));
}
