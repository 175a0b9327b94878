import type { EventOf } from '../../events/event.ts';
import { messageShape } from '../../openclaw/message-shape.ts';
import { decodeMessage } from '../../openclaw/messages.ts';
import { keep } from '../../openclaw/shape.ts';
import type { Filing } from './filing.ts';
import { placeAfter } from './messages.ts';
import { placePrompt } from './prompts.ts';
import { copyOf } from './record.ts';
import type { Session } from './session.ts';

/** The next row of a stored transcript. */
export function fileStoredRow(event: EventOf<'message'>, session: Session, filing: Filing): void {
  const message = decodeMessage(keep(messageShape, event.message) ?? {});
  session.lastRead =
    message.kind === 'prompt'
      ? placePrompt(message, session, { isNewest: false }, filing)
      : placeAfter(session.lastRead, message, 'file', session, filing);
}

export function fileModelText({ runId, text, unfinished }: EventOf<'model-text'>, session: Session, filing: Filing): void {
  const turn = filing.index.answering(runId) ?? filing.turn(runId, session);
  turn.run.id ??= runId;
  // A log that is read again later has the end of what was unfinished.
  for (const [time, { cut }] of turn.modelTexts) if (cut) turn.modelTexts.delete(time);
  const known = turn.modelTexts.get(filing.time)?.text;
  const texts = known === undefined || known.includes(text) ? [known ?? text] : [known, text];
  turn.modelTexts.set(filing.time, copyOf({ texts, files: [], canvases: [], cut: unfinished ? 'shortened' : undefined }, filing));
  filing.changed(turn);
}
