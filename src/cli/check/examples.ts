import MarkdownIt from 'markdown-it';
import { lastAtOrBefore } from '../../general/sorted.ts';
import { CodeMap } from '../../normalizer/code/code-map.ts';
import { placesIn } from '../../normalizer/input-places.ts';
import { kindOf, parseInput } from '../../normalizer/parse-input.ts';
import { slice } from '../../normalizer/scan.ts';
import { catalogue, type ProblemCode } from '../../problems/catalogue.ts';
import type { Problem, Span } from '../../problems/problem.ts';
import { withPlaceholdersFilled } from './placeholders.ts';
import type { Sample } from './sample.ts';

interface Example {
  text: string;
  language: string;

  /** A position in its text, as one in the file. */
  inFile(position: number): number;
}

const REPLY_LANGUAGE = /^(?:|text|txt|plain(?:text)?|md|markdown|none|output|reply)$/i;
const JSON_LANGUAGE = /^json[c5]?$/i;
const RICH_FIELD = /"mediaUrls?"\s*:|"role"\s*:\s*"assistant"|"action"\s*:\s*"send"/;
const SIGN_OF_DIRECTIVE = /media|\[embed|\[view|\[\[|!\[/i;
/** A name alone in a span, or an embed cut down to one attribute, speaks of a directive, and is no example of one. */
const ELIDED_EMBED = /^\[embed \w+="[^"]*(?:\.{3}|…)"\]$/;
const MENTION = /^(?:media:?|\[\/?(?:embed|view)(?: (?:\.{3}|…))? ?\/?\]?|\[\[[\w/]*:?(?:\.{3}|…|\*)?(?:\]\])?)$/i;
const OPT_OUT = '<!-- rich-output-ignore -->';

/** These speak of a reply as a whole, or of its channel, and an example is a part of one. */
const NEED_CONTEXT = new Set<ProblemCode>([
  'tag/voice-without-audio',
  'tag/speech-unread',
  'reply/control-token',
  'media/markdown-image',
]);

function blocksOf(file: string): Example[] {
  const lines = [...file.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)].map(({ index, 0: line }) => ({
    start: index,
    text: line.replace(/[\r\n]+$/, ''),
  }));
  return new MarkdownIt().parse(file, {}).flatMap(({ type, content, info, map }) => {
    if (!map || (type !== 'fence' && type !== 'code_block')) return [];
    const first = map[0] + (type === 'fence' ? 1 : 0);
    let inText = 0;
    // A list or a quote takes its marks off the front of each line, so lines are matched by their ends.
    const anchors = content.split('\n').map((text, index) => {
      const { start = file.length, text: whole = '' } = lines[first + index] ?? {};
      const anchor = { inText, inFile: start + Math.max(0, whole.length - text.length) };
      inText += text.length + 1;
      return anchor;
    });
    const inFile = (position: number) => {
      const anchor = anchors[lastAtOrBefore(anchors, position, (found) => found.inText)];
      return anchor ? anchor.inFile + position - anchor.inText : 0;
    };
    return { text: content.trimEnd(), language: info.trim().split(/\s/)[0] ?? '', inFile };
  });
}

function spansOf(file: string): Example[] {
  return new CodeMap(file, 0).all().flatMap((code) => {
    if (code.form !== 'span') return [];
    const written = slice(file, code);
    const opener = /^`+ */.exec(written)?.[0] ?? '';
    const text = written
      .slice(opener.length, -opener.trimEnd().length)
      .replace(/[\r\n]/g, ' ')
      .trimEnd();
    return MENTION.test(text) || ELIDED_EMBED.test(text)
      ? []
      : { text, language: '', inFile: (position) => code.start + opener.length + position };
  });
}

/** The comment stands on the example's own line, or on one of the three before it. */
function isOptedOut(file: string, { inFile }: Example): boolean {
  const start = inFile(0);
  const near =
    file
      .slice(Math.max(0, start - 2000), start)
      .split('\n')
      .slice(-4)
      .join('\n') + file.slice(start, start + 2000).split('\n')[0];
  return near.includes(OPT_OUT);
}

const isReported = ({ code }: Problem) => !NEED_CONTEXT.has(code) && !catalogue[code].example;

function samplesOf({ text, language, inFile }: Example): Sample[] {
  const toFile = <T extends Span>(span: T): T => ({ ...span, start: inFile(span.start), end: inFile(span.end) });
  const home = toFile({ start: 0, end: text.length });
  const parsed = RICH_FIELD.test(text) && parseInput(text);
  if (parsed && kindOf(parsed.input) !== 'text' && kindOf(parsed.input) !== 'unknown') {
    const places = placesIn(text, parsed);
    const review = (found: Problem) => (isReported(found) && !/“[^”]*(?:[<{$…]|\.{3})/.test(found.message) ? found : undefined);
    return [
      {
        input: parsed.input,
        home,
        review,
        places: () => ({ span: (span) => toFile(places.span(span)), edit: (edit) => toFile(places.edit(edit)) }),
      },
    ];
  }
  if (JSON_LANGUAGE.test(language) || (parsed && kindOf(parsed.input) === 'unknown')) return [];
  const { draft, restore } = withPlaceholdersFilled(text);
  const span = (inDraft: Span) => toFile(draft.toInput(inDraft));
  const review = (found: Problem) =>
    isReported(found) && !(found.span && draft.markdownCodeAt(found.span.start))
      ? { ...found, message: restore(found.message), fix: found.fix && { ...found.fix, text: restore(found.fix.text) } }
      : undefined;
  return [{ input: draft.text, home, review, places: () => ({ span, edit: (edit) => ({ ...span(edit), text: edit.text }) }) }];
}

/** The code blocks and spans of a Markdown file that could be replies. Blocks of a programming language are none. */
export function exampleSamples(file: string): Sample[] {
  return [...blocksOf(file), ...spansOf(file)]
    .filter(
      ({ text, language }) =>
        (REPLY_LANGUAGE.test(language) || JSON_LANGUAGE.test(language)) &&
        (SIGN_OF_DIRECTIVE.test(text) || RICH_FIELD.test(text)),
    )
    .filter((example) => !isOptedOut(file, example))
    .sort((a, b) => a.inFile(0) - b.inFile(0))
    .flatMap(samplesOf);
}
