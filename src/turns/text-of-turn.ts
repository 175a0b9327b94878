import { mediaLine } from '../normalizer/media/near-misses.ts';
import { normalizeUse } from '../normalizer/normalize.ts';
import type { Turn } from './turn.ts';

/** A turn's raw text, with the tags and the lines put back that the gateway had taken off. */
export function textOfTurn({ raw, tags, attachments, tools, rules }: Turn): string {
  const directives = tools.flatMap((use) => normalizeUse(use, { release: rules }).directives);
  const fromTools = new Set(directives.map((directive) => (directive.kind === 'media' ? directive.source : undefined)));
  // What a speech tag held is not kept, so there is none to put back.
  const opening = tags.flatMap(({ origin, directive, name }) => (origin === 'gateway' && directive.name !== 'tts' ? name : []));
  const lines = attachments.filter(({ span, source }) => !span && !fromTools.has(source)).map(({ source }) => mediaLine(source));
  return [opening.join(' '), raw.text, ...lines].filter(Boolean).join('\n');
}
