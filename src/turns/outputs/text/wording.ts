import { normalize } from '../../../normalizer/normalize.ts';
import { PHRASES } from '../../../openclaw/phrases.ts';
import { wordsOf } from './compare.ts';

/** What a text says, less all that the gateway removes or adds by design. */
export interface Wording {
  words: string;
  embeds: number;
  /** How many marks of redaction it has. */
  masks: number;
}

const SILENCE = new RegExp(PHRASES.silence, 'gi');
const BY_GATEWAY = new RegExp(
  `^[ \\t]*media:.*|(?:${PHRASES.warningSign.source}|${PHRASES.mediaLost.source}|${PHRASES.truncated.source}).*`,
  'gim',
);

export function wordingOf(texts: string[], release: string): Wording {
  const readings = texts.map((text) => normalize(text, { release, allowExternalEmbedUrls: true }));
  const visible = readings.map(({ text }) => text).join('\n');
  return {
    words: wordsOf(visible.replace(BY_GATEWAY, '').replace(SILENCE, '')),
    embeds: readings.reduce((sum, { canvases }) => sum + canvases.length, 0),
    masks: visible.match(/…|\*{3}|•+/g)?.length ?? 0,
  };
}
