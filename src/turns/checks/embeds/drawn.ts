import { routeOf } from '../../../openclaw/routes.ts';
import { keyOf } from '../../assemble/evidence.ts';
import type { ObservedTurn } from '../check.ts';
import type { Embed } from '../turn.ts';
import type { DrawnEmbed } from './tracer.ts';

/** The iframes in this turn's bubbles that can only be this embed's. */
export function drawnOf({ preview }: Embed, all: Embed[], { bubbles = [] }: ObservedTurn): DrawnEmbed[] {
  const others = all.filter((other) => other.target && other.preview !== preview);
  const address = keyOf(routeOf(preview?.url ?? ''));
  const isOwn = ({ id, src, title }: DrawnEmbed) => {
    if (id) return id === (preview?.mcpApp?.viewId ?? preview?.viewId);
    if (src && routeOf(src).name !== 'sandbox') return keyOf(routeOf(src)) === address;
    return !others.length || (title === preview?.title && others.every((other) => other.preview?.title !== title));
  };
  return bubbles.flatMap(({ frames }) => frames).filter(isOwn);
}
