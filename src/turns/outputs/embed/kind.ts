import { channelTitle, UNNAMED_CHANNEL } from '../../../normalizer/channels/channel-rules.ts';
import { embedTitleOf } from '../../../openclaw/embed-target.ts';
import { counted, quote } from '../../../problems/problem.ts';
import { latest } from '../../assemble/record.ts';
import type { Finding } from '../../receipts/finding.ts';
import { inferred, observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { OutputKind, Trace } from '../../receipts/output.ts';
import { failedAt } from '../../receipts/trail.ts';
import { ofKind } from '../../receipts/written.ts';
import { pageAgreesAndIsStable, sinceGiven } from '../text/copies.ts';
import { ownFrameCount } from './drawn.ts';
import type { EmbedOutput } from './embed.ts';
import { embedsOf } from './find.ts';
import { embedOnPage } from './on-page.ts';

function onChannel({ preview }: EmbedOutput, { record }: ObservedTurn): Trace {
  const what = `${quote(embedTitleOf(preview) ?? 'A widget')} is in a reply for ${channelTitle(record.channel?.name ?? UNNAMED_CHANNEL)}.`;
  return {
    stages: [failedAt('gateway', inferred('embed/wrong-surface', { what, effect: 'The reader does not get it.', events: [] }))],
  };
}

/** The page draws a document once for each of its carriers. A reply that was doubled on the way has that finding alone. */
function extraFrames(embeds: readonly EmbedOutput[], turn: ObservedTurn): Finding | undefined {
  const { record } = turn;
  const [drawn, expected] = [ownFrameCount(embeds, turn), embeds.filter(({ target }) => target).length];
  if (record.state === 'running' || !expected || drawn <= expected || !pageAgreesAndIsStable(turn)) return undefined;
  return observed('turn/doubled', {
    what: `The page has ${counted(drawn, 'frame')} for ${counted(expected, 'embed')}.`,
    effect: 'One document came by several carriers: the text, a tool result or a canvas block.',
    advice: 'Leave out the [embed] of a widget that a tool already shows.',
    events: [record.view?.key],
    absence: sinceGiven(turn),
  });
}

function strayNote({ preview, name }: EmbedOutput, { record }: ObservedTurn): Finding {
  const events = [...record.rows.values()].map(latest).map((copy) => (copy?.canvases.length ? copy.event : undefined));
  return observed('turn/stray-widget', {
    what: `History puts ${quote(preview?.title ?? name)} in this reply, but it comes from a tool call of another turn.`,
    events,
  });
}

export const embedKind: OutputKind<EmbedOutput> = {
  name: 'embed',
  noun: 'embed',
  find: (parts, turn) => ({ outputs: embedsOf(turn).own, claims: ofKind(parts, 'embed') }),
  trace: { page: embedOnPage, olderPage: embedOnPage, channel: onChannel },
  remarks: (turn, embeds) => ({
    findings:
      turn.reader === 'channel'
        ? []
        : [...embedsOf(turn).strays.map((stray) => strayNote(stray, turn)), extraFrames(embeds, turn)],
  }),
};
