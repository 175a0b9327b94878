import { distance } from 'fastest-levenshtein';
import { quote } from '../../problems/problem.ts';
import type { Draft } from '../draft.ts';
import { type Report, STAYS_TEXT } from '../report.ts';
import { spanOf } from '../scan.ts';
import type { TagDirective } from '../types.ts';

/** A word in double square brackets, or in those of templates and markup, perhaps with an id. */
const BRACKETED =
  /(?:\[\[|\{\{|\(\(|<<?|【) ?([a-z]{2,12}(?:[-_ ][a-z]{1,12}){0,3})(?: ?[:=] ?([\w.:-]{1,256}))? ?\/?(?:\]\]|\}\}|\)\)|>>?|】)/gi;

/** A tag's own name without its opening brackets: before the closing ones, or alone on its line. */
const UNOPENED = /(?<!\S)(audio_as_voice|reply_to_current|reply_to(?=:))(?::([\w.-]{1,256}))?(?:\]\]|(?<=^\w+)$)/gm;

/** Wiki links and templates share these brackets, so a word has to be very near a tag's, or be put together as one is. */
function meantBy(written: string, id: string | undefined, isSquare: boolean): TagDirective['name'] | undefined {
  const word = written.toLowerCase();
  const isNear = (name: string) =>
    isSquare ? distance(word.replace(/[- ]/g, '_'), name) <= (word.includes('_') ? 3 : 2) : word === name;
  if (id)
    return (isSquare ? /^(?:repl\w{0,3}(?:[-_ ]?to?)?(?:_(?:id|message))?|in_reply_to)$/.test(word) : word === 'reply_to')
      ? 'reply_to'
      : undefined;
  if (isNear('reply_to_current') || (isSquare && /^reply_\w*(?:current|this|last|message|user)$/.test(word)))
    return 'reply_to_current';
  return isNear('audio_as_voice') || (isSquare && /^(?:\w+_)?as_voice(?:_\w+)?$|^voice_(?:note|message|as_audio)$/.test(word))
    ? 'audio_as_voice'
    : undefined;
}

/** Anywhere else, these words are more likely links of a wiki. */
const AS_OPENING = new Map<string, TagDirective['name']>([
  ['[[voice]]', 'audio_as_voice'],
  ['[[reply]]', 'reply_to_current'],
]);

/** Reports tags with a slip in their name, or in other brackets. `isTaken` says what is already read as a tag, valid or not. */
export function reportMisspeltTags(draft: Draft, report: Report, isTaken: (position: number) => boolean): void {
  const { text } = draft;
  // Most replies name a tag only in a valid one, and are spared the searches below.
  if ([...text.matchAll(/repl|voic|audi|curr/gi)].every(({ index }) => isTaken(index))) return;
  for (const match of [...text.matchAll(BRACKETED), ...(text.includes('_') ? text.matchAll(UNOPENED) : [])]) {
    const [written, word = '', id] = match;
    const span = spanOf(match);
    const name = meantBy(word, id, written.startsWith('[[')) ?? (span.start === 0 ? AS_OPENING.get(written) : undefined);
    if (!name || isTaken(span.start + 2) || draft.markdownCodeAt(span.start)) continue;
    const fix = { ...span, text: `[[${name}${id ? `:${id}` : ''}]]` };
    report.add(draft, { kind: 'tag', name, accepted: false, span }, [
      { code: 'tag/malformed', what: `${quote(written)} is not a valid tag.`, effect: STAYS_TEXT, fix },
    ]);
  }
}
