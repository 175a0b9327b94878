import type { Fields } from '../../../general/fields.ts';
import { normalize } from '../../../normalizer/normalize.ts';
import { quote } from '../../../problems/problem.ts';
import { latest } from '../../assemble/record.ts';
import { documentOf } from '../../assemble/stray-widgets.ts';
import { type Finding, observed } from '../../receipts/finding.ts';
import type { Check, ObservedTurn } from '../../receipts/observed-turn.ts';
import { type Origin, writtenIn } from '../../receipts/written.ts';
import type { Embed } from '../../turn.ts';

const identityOf = ({ preview, findings }: Embed) => documentOf(preview) ?? `${preview?.title} ${findings[0]?.message}`;

export function embedsIn(blocks: Fields[], origin: Origin, { release, record }: ObservedTurn): Embed[] {
  if (!blocks.length) return [];
  const options = { release: release.version, allowExternalEmbedUrls: record.settings.config?.allowExternalEmbedUrls };
  return writtenIn(normalize({ role: 'assistant', content: blocks }, options), origin).embeds;
}

/** Adds the embeds that are not listed yet: one document can come by several carriers. */
export function withNewEmbeds(listed: Embed[], others: Embed[]): Embed[] {
  const seen = new Set(listed.filter(({ target }) => target).map(identityOf));
  return [...listed, ...others.filter((embed) => !seen.has(identityOf(embed)) && seen.add(identityOf(embed)))];
}

const strayNote = (embed: Embed, events: number[]): Finding =>
  observed('turn/stray-widget', {
    what: `History puts ${quote(embed.preview?.title ?? identityOf(embed))} in this reply, but it comes from a tool call of another turn.`,
    events,
  });

export const canvasBlocks: Check = {
  name: 'Canvas blocks',
  only: 'page',
  run(turn, { embeds }) {
    const { rows, final, strayWidgets } = turn.record;
    const copies = [...[...rows.values()].map(latest), final].filter((copy) => copy !== undefined);
    const stored = copies.flatMap(({ canvases, event }) =>
      embedsIn(canvases, { events: [event], where: 'In a stored canvas block.' }, turn),
    );
    const isStray = (embed: Embed) => strayWidgets.includes(identityOf(embed));
    const own = stored.filter((embed) => !isStray(embed));
    const events = copies.filter(({ canvases }) => canvases.length).map(({ event }) => event);
    return { embeds: withNewEmbeds(embeds, own), findings: stored.filter(isStray).map((embed) => strayNote(embed, events)) };
  },
};
