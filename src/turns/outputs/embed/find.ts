import { fieldsOf, stringOf } from '../../../general/fields.ts';
import { oncePer } from '../../../general/memoized.ts';
import { documentOf } from '../../assemble/stray-widgets.ts';
import type { Call } from '../../calls/calls.ts';
import { wasRetried } from '../../calls/calls.ts';
import { failureStage } from '../../calls/tool-failure.ts';
import type { Part } from '../../parts.ts';
import { partsOf } from '../../parts.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { ofKind } from '../../receipts/written.ts';
import type { EmbedOutput } from './embed.ts';
import { embedOutputOf } from './embed.ts';

const documentKeyOf = ({ preview, predictions }: EmbedOutput) =>
  documentOf(preview) ?? `${preview?.title} ${predictions[0]?.message}`;

const isFailedWidget = ({ type, name, call }: Part) => type === 'call' && name === 'show_widget' && call?.failed === true;

function failedWidget(call: Call, turn: ObservedTurn): EmbedOutput {
  const title = stringOf(fieldsOf(call.args).title) ?? 'Widget';
  const preview = { kind: 'canvas', surface: 'assistant_message', render: 'url', title } as const;
  return {
    name: title,
    preview,
    call,
    origin: 'call',
    where: 'In a call of show_widget.',
    predictions: [],
    stoppedAt: failureStage(call, turn),
  };
}

/** Each embed of a turn once, since a document can come by several carriers, and those that history has put here by mistake. */
export const embedsOf = oncePer((turn: ObservedTurn): { own: EmbedOutput[]; strays: EmbedOutput[] } => {
  const { record, raw, release, reader } = turn;
  const parts = partsOf(turn);
  const written = ofKind(parts, 'embed').map((each) => embedOutputOf(each, release.version));
  const failed =
    record.state === 'running'
      ? []
      : parts.flatMap((part) => (isFailedWidget(part) && part.call ? failedWidget(part.call, turn) : []));
  const own = written.filter(({ origin }) => origin === 'reply');
  const strays = written.filter((embed) => embed.origin === 'block' && record.strayWidgets.includes(documentKeyOf(embed)));
  const seen = new Set(own.filter(({ target }) => target).map(documentKeyOf));
  for (const embed of [...written, ...failed]) {
    const { origin, call, target, preview } = embed;
    const isMadeUp = call && !target && (wasRetried(call, turn) || raw.text.includes(preview?.viewId ?? preview?.url ?? '\0'));
    const isOwn = origin === 'block' ? reader !== 'channel' && !strays.includes(embed) : origin === 'call' && !isMadeUp;
    if (isOwn && !seen.has(documentKeyOf(embed)) && seen.add(documentKeyOf(embed))) own.push(embed);
  }
  return { own, strays };
});
