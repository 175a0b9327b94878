import { normalize } from '../../normalizer/normalize.ts';
import { previewOfResult } from '../../normalizer/tool-use.ts';
import type { Preview } from '../../normalizer/types.ts';
import type { StoredMessage } from '../../openclaw/messages.ts';
import { rulesFor } from '../../openclaw/releases.ts';
import type { Filing } from './filing.ts';
import type { TurnRecord } from './record.ts';
import type { Session } from './session.ts';

/** What tells one hosted document from another, whatever carries it. */
export const documentOf = (preview?: Preview): string | undefined => preview?.mcpApp?.viewId ?? preview?.url ?? preview?.viewId;

/** For each document, the turns whose tool calls show it. */
function makersIn(messages: StoredMessage[], session: Session): Map<string | undefined, TurnRecord[]> {
  const makers = new Map<string | undefined, TurnRecord[]>();
  for (const { key, tools } of messages) {
    const turn = session.turnOf(key);
    if (!turn) continue;
    for (const { result } of tools) {
      const document = documentOf(result && previewOfResult(result, rulesFor(turn.settings.version)));
      if (document) makers.set(document, [...(makers.get(document) ?? []), turn]);
    }
  }
  return makers;
}

const isOneRun = (a: TurnRecord, b: TurnRecord) => a.run === b.run;

/** History adds a tool's widget to the next answer in its list, or else to the last one, whichever turn that belongs to. */
export function noteStrayWidgets(messages: StoredMessage[], session: Session, filing: Filing): void {
  const holders = messages.filter(({ canvases }) => canvases.length);
  if (!holders.length) return;
  const makers = makersIn(messages, session);
  for (const { key, canvases } of holders) {
    const turn = session.turnOf(key);
    if (!turn) continue;
    for (const { preview } of normalize({ role: 'assistant', content: canvases }, { release: turn.settings.version }).canvases) {
      const document = documentOf(preview);
      const isStray = makers.get(document)?.every((maker) => !isOneRun(maker, turn));
      if (!document || !isStray || turn.strayWidgets.includes(document)) continue;
      turn.strayWidgets = [...turn.strayWidgets, document];
      filing.changed(turn);
    }
  }
}
