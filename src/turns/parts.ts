import type { Directive } from '../normalizer/types.ts';
import { hiddenDirectives } from './hidden-directives.ts';
import type { Check } from './receipts/observed-turn.ts';
import type { Raw } from './receipts/raw-text.ts';
import { writtenIn } from './receipts/written.ts';

/** Text that is cut off at either end can make a sound directive look broken. */
function isDoubtful({ text, unfinished, headless }: Raw): (directive: Directive) => boolean {
  if (headless) return () => true;
  if (!unfinished) return () => false;
  const lastLine =
    text
      .replace(/\s*\.\.\.\(truncated\)\.\.\.$/, '')
      .trimEnd()
      .lastIndexOf('\n') + 1;
  return ({ accepted, kind, span }) => (!accepted || kind === 'media') && (span?.end ?? 0) > lastLine;
}

export const directives: Check = {
  name: 'The text',
  run({ raw }) {
    const { general, ...lists } = writtenIn(raw.reading, { events: raw.events, where: 'In the reply.', skip: isDoubtful(raw) });
    // The text joins all of a turn's messages, so only a file's own stored message says whether it is hidden.
    const findings = general.filter(({ code }) => code !== 'reply/hidden-files');
    return { ...lists, findings: [...findings, ...(raw.source === 'raw stream' ? hiddenDirectives(raw.text, raw.events) : [])] };
  },
};
