import { fieldsOf, stringOf } from '../general/fields.ts';
import type { ToolUse } from './messages.ts';
import { PHRASES } from './phrases.ts';

/** The tools that make their file in a background task. */
export const generatedKind = (toolName: string): string | undefined => /^(image|video|music)_generate$/.exec(toolName)?.[1];

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/;

/** History drops a result's details, and then only its text names the task. */
export function taskOfCall({ name, result }: ToolUse): string | undefined {
  if (!result || result.failed || !generatedKind(name)) return undefined;
  return (
    stringOf(fieldsOf(result.fields.details).taskId) ??
    (PHRASES.taskStarted.test(result.text) ? UUID.exec(result.text)?.[0] : undefined)
  );
}

/** The run that tells the reader how a task ended has the task's id in its own. */
export function taskOfRun(runId = ''): { taskId: string; hasFailed: boolean } | undefined {
  const [, taskId, status] = /^\w+_generate:([^:]+):(\w+)/.exec(runId) ?? [];
  return taskId ? { taskId, hasFailed: status !== 'ok' } : undefined;
}
