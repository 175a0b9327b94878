import type { Ask } from '../events/ask.ts';
import { promptKey } from '../events/prompt-key.ts';
import { embedKeyOf } from '../openclaw/embed-target.ts';
import { dashboardKind } from './outputs/dashboard/kind.ts';
import type { Turn } from './turn.ts';
import type { TurnLog } from './turn-log.ts';

/** Has the page scroll to a turn's bubbles, and in them to the first embed that has no receipt. */
export function revealing({ id, sessionKey, prompt, embeds, outputs }: Turn, log: TurnLog): Ask {
  const { promptId, rows } = log.record(id) ?? {};
  const { target } = embeds.find(({ stages }) => stages.some(({ status }) => status === 'waiting' || status === 'unknown')) ?? {};
  return {
    embed: target && embedKeyOf(target),
    ask: 'reveal',
    pinned: outputs.find((output) => output.kind === dashboardKind.name && output.outcome !== 'delivered')?.name,
    sessionKeys: log.gateway.spellingsOf(sessionKey),
    entryIds: [promptId, ...[...(rows?.values() ?? [])].map((row) => row.id)].filter((entry) => entry !== undefined),
    prompt: promptKey(prompt),
  };
}
