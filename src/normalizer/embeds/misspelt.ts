import { distance } from 'fastest-levenshtein';
import { quote, type Span } from '../../problems/problem.ts';
import type { Draft } from '../draft.ts';
import { type Report, STAYS_TEXT } from '../report.ts';
import { spanAt, spanOf } from '../scan.ts';

/** Any bracket, a word, and then attributes up to any closing bracket. */
const WITH_ATTRIBUTES =
  /([[<{(【]{1,2} ?)([a-z]{3,9})(:?)((?:\s{1,8}[\w-]{1,30}=(?:"[^"\n]{0,1000}"|'[^'\n]{0,1000}')){1,8}) ?\/?[\]>})】]{1,2}(?:<\/\2>)?/gi;
/** The right word and its attributes, with no bracket before it, a slash there, or no space after it. */
const BADLY_OPENED =
  /(?:\[\/embed |(?<!\S|[[<{(【] )embed |\[embed[-_]?)((?:ref|url)="[^"\n]{0,1000}"(?: [\w-]{1,30}="[^"\n]{0,1000}"){0,7}) ?\/?\]/gi;
/** A name, and an id with no attribute. A plain word after a space is more likely a note, as in "[embed here]". */
const WITH_ID = [
  /\[\[?embed(?:[:=] ?| (?="|[a-z.-]{1,100}[\d_]))"?([\w.-]{1,100})"? ?\/?\]\]?(?![([])/gi,
  /\[\[?(?:canvas|widget): ?(cv_[\w.-]{1,100})\]\]?(?![([])/gi,
  /\[embed\]\((?:\/__openclaw__\/canvas\/documents\/)?([\w-]{0,100}_[\w-]{1,100})(?:\/index\.html)?\)/gi,
  /^(?:EMBED|CANVAS|WIDGET): ?(cv_[\w.-]{1,100})$/gm,
];
const OTHER_WORDS = /^(?:canvas|widget|iframe|frame|embedded)$/;

/** HTML has elements named embed, canvas and iframe, so those need an attribute that only a shortcode has. */
function isMeant(bracket: string, word: string, attributes: string): boolean {
  const isNear = distance(word, 'embed') <= 2 && /^e?[mn]|bed$/.test(word);
  if (!isNear && !OTHER_WORDS.test(word)) return false;
  return attributes.includes('/__openclaw__/') || (/\s(?:ref|url)=/i.test(attributes) && (isNear || bracket !== '<'));
}

/** Reports embeds in other brackets, or under another word. `matched` holds the real ones. */
export function reportMisspeltEmbeds(draft: Draft, matched: Span[], report: Report): void {
  const { text } = draft;
  function add(match: RegExpExecArray, attributes: string): void {
    const span = spanOf(match);
    if (spanAt(matched, span.start + 1) || draft.markdownCodeAt(span.start)) return;
    const fix = { ...span, text: `[embed${attributes} /]` };
    const what = `${quote(match[0])} is not a shortcode.`;
    report.add(draft, { kind: 'embed', accepted: false, span }, [{ code: 'embed/misspelled', what, effect: STAYS_TEXT, fix }]);
  }
  for (const match of /\s(?:ref|url|src)=/i.test(text) ? text.matchAll(WITH_ATTRIBUTES) : []) {
    const [, bracket = '', word = '', colon, attributes = ''] = match;
    const hasRightOpener = bracket.endsWith('[') && word.toLowerCase() === 'embed' && !colon;
    if (!hasRightOpener && isMeant(bracket, word.toLowerCase(), attributes))
      add(match, attributes.replace(/(?<=\s)src=/i, 'url='));
  }
  if (!/embed|cv_/i.test(text)) return;
  for (const match of text.matchAll(BADLY_OPENED)) add(match, ` ${match[1]}`);
  for (const pattern of WITH_ID) for (const match of text.matchAll(pattern)) add(match, ` ref="${match[1]}"`);
}
