import type { Ask } from '../events/ask.ts';
import { promptKey } from '../events/prompt-key.ts';
import type { Turn } from './turn.ts';
import type { TurnLog } from './turn-log.ts';

/** Has the page scroll to a turn's bubbles. */
export function revealing({ id, sessionKey, prompt }: Turn, log: TurnLog): Ask {
  const { promptId, rows } = log.record(id) ?? {};
  return {
    ask: 'reveal',
    sessionKeys: log.gateway.spellingsOf(sessionKey),
    entryIds: [promptId, ...[...(rows?.values() ?? [])].map((row) => row.id)].filter((entry) => entry !== undefined),
    prompt: promptKey(prompt),
  };
}
