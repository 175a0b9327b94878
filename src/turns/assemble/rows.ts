import type { FrameEvent, Logged } from '../../events/event.ts';
import { type Fields, stringOf } from '../../general/fields.ts';
import { blocksOf, isToolBlock, textsOf } from '../../openclaw/blocks.ts';
import type { StoredMessage } from '../../openclaw/gateway-frames.ts';
import { type Copy, copyOf, type Row, type ToolUse, type TurnRecord } from './record.ts';

export type Form = 'pushed' | 'history' | 'full' | 'asked';

/** Older releases give some messages no id. */
export const messageKey = (message: StoredMessage): string =>
  message.__openclaw?.id ?? `${message.role} ${message.timestamp ?? textsOf(message).join().slice(0, 200)}`;

/** The run that a stored message names: directly, or in the key of a row that the gateway added for it. */
export function runOf({ __openclaw, idempotencyKey, role }: StoredMessage): string | undefined {
  const suffix = role === 'user' ? /:user$/ : /:(?:assistant-media|assistant|terminal-error|message-tool:.*)$/;
  const fromKey = idempotencyKey && suffix.test(idempotencyKey) ? idempotencyKey.replace(suffix, '') : undefined;
  return __openclaw?.runId ?? fromKey;
}

function authorOf(message: StoredMessage): Row['author'] {
  if (message.model === 'delivery-mirror') return 'mirror';
  if (message.idempotencyKey?.endsWith(':terminal-error')) return 'notice';
  if (message.model === 'gateway-injected' && !message.openclawAbort) return 'media';
  return message.openclawStreamFallback || blocksOf(message).some(isToolBlock) ? 'commentary' : 'model';
}

/** Returns whether the turn learned anything. */
export function noteTool(turn: TurnRecord, id: string, use: ToolUse): boolean {
  const known = turn.tools.get(id);
  if (known && (use.result === undefined || known.result !== undefined) && (use.args === undefined || known.args !== undefined))
    return false;
  const ended = known?.result === undefined ? use : known;
  turn.tools.set(id, { ...ended, name: known?.name || use.name, args: known?.args ?? use.args });
  return true;
}

function noteTools(turn: TurnRecord, message: StoredMessage, event: number): boolean {
  const results: Fields[] = message.role === 'toolResult' ? [message] : [];
  let changed = false;
  for (const block of blocksOf(message).filter(isToolBlock)) {
    if (/result/i.test(stringOf(block.type) ?? '')) results.push(block);
    else
      changed =
        noteTool(turn, stringOf(block.id) ?? '', {
          name: stringOf(block.name) ?? '',
          args: block.arguments ?? block.input,
          event,
        }) || changed;
  }
  for (const result of results) {
    const use = {
      name: stringOf(result.toolName) ?? '',
      result: textsOf(result).join('\n'),
      failed: result.isError === true,
      event,
    };
    changed = noteTool(turn, stringOf(result.toolCallId) ?? '', use) || changed;
  }
  return changed;
}

const same = (a: Copy, b: Copy) =>
  a.text === b.text && JSON.stringify([a.blocks, a.delivery]) === JSON.stringify([b.blocks, b.delivery]);

/** Adds one form of a stored message to its turn. Returns whether the turn learned anything. */
export function noteMessage(turn: TurnRecord, message: StoredMessage, form: Form, event: Logged<FrameEvent>): boolean {
  let changed = noteTools(turn, message, event.key);
  if (message.role !== 'assistant') return changed;

  const ended =
    message.openclawAbort || message.stopReason === 'aborted' ? 'aborted' : message.stopReason === 'error' ? 'failed' : undefined;
  const copy = copyOf(message, event);
  // A failed attempt that a later row of the same turn replaces has healed.
  if (!turn.live && turn.state !== (ended ?? 'done')) {
    turn.state = ended ?? 'done';
    turn.ending = { event: event.key, error: message.errorMessage ?? copy.text };
    changed = true;
  }
  if (!copy.text.trim() && !copy.blocks.length && (ended || blocksOf(message).some(isToolBlock))) return changed;

  const author = authorOf(message);
  const key = `${messageKey(message)} ${message.openclawStreamFallback?.itemId ?? ''}`;
  const row = turn.rows.get(key) ?? { id: message.__openclaw?.id, author };
  const known = row[form];
  // The first push is the closest to what the model wrote; a later one is the gateway's rewrite.
  const slot = form === 'pushed' && known ? 'history' : form;
  if (known && same(known, copy)) return changed;
  if (copy.text === row.pushed?.text) copy.text = row.pushed.text;
  row[slot] = copy;
  turn.rows.set(key, row);
  return true;
}
