import type { CodeBlock } from '../../normalizer/code/blocks.ts';
import { codeBlocksOf } from '../../normalizer/code/blocks.ts';
import { CodeMap } from '../../normalizer/code/code-map.ts';
import type { Places } from '../../normalizer/input-places.ts';
import { placesIn } from '../../normalizer/input-places.ts';
import { parseInput } from '../../normalizer/parse-input.ts';
import { slice } from '../../normalizer/scan.ts';
import { catalogue, type ProblemCode } from '../../problems/catalogue.ts';
import type { Edit, Problem, Span } from '../../problems/problem.ts';
import { withPlaceholdersFilled } from './placeholders.ts';
import type { Sample } from './sample.ts';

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
  'reply/heartbeat-token',
  'reply/hidden-files',
]);

function spansOf(file: string): CodeBlock[] {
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
export function isOptedOut(file: string, start: number): boolean {
  const near =
    file
      .slice(Math.max(0, start - 2000), start)
      .split('\n')
      .slice(-4)
      .join('\n') + file.slice(start, start + 2000).split('\n')[0];
  return near.includes(OPT_OUT);
}

/** Some channels do attach a Markdown image, if it is on the web. With no extension, it only shows the syntax. */
const isReported = ({ code, message }: Problem) =>
  !NEED_CONTEXT.has(code) &&
  !catalogue[code].example &&
  !(code === 'media/markdown-image' && /^“(?:https:|(?![^”]*\.\w))/.test(message));

const ASKS_FOR_REPLY =
  /\byour (?:\w+ )?(?:reply|response|answer|output)\b|\b(?:reply|respond|answer|output)\b[^.\n]{0,40}\b(?:with|as|in|only|exactly|this)\b|(?:^|[.,:]\s|\bthen )(?:return|reply|respond|answer|output|say)(?: \w+)?:?$/i;
const NAMES_OTHER_SENDER = /\b(?:tools?|plugins?|hooks?|API|endpoint|script prints)\b/i;

/** A payload is right in a plugin or a tool's call, so the words before it decide whether the model is to write it out. */
function isGivenAsReply(file: string, start: number): boolean {
  const before = file.slice(Math.max(0, start - 400), start).replace(/\n[^\n]*(?:`{3}|~{3})[^\n]*\n\s*$|`+ *$/, '');
  const lead = before.trim().split('\n').at(-1) ?? '';
  return ASKS_FOR_REPLY.test(lead) && !NAMES_OTHER_SENDER.test(lead);
}

function samplesOf({ text, language, inFile }: CodeBlock, file: string): Sample[] {
  const toFile = <T extends Span>(span: T): T => ({ ...span, start: inFile(span.start), end: inFile(span.end) });
  const home = toFile({ start: 0, end: text.length });
  const parsed = RICH_FIELD.test(text) ? parseInput(text) : undefined;
  const isWrittenOut = parsed?.kind === 'payload' && isGivenAsReply(file, inFile(0));
  if (parsed && !isWrittenOut && parsed.kind !== 'text' && parsed.kind !== 'unknown') {
    const review = (found: Problem) => (isReported(found) && !/“[^”]*(?:[<{$…]|\.{3})/.test(found.message) ? found : undefined);
    return parsed.inputs.map((each) => {
      const places = placesIn(text, each);
      const inWhole: Places = { span: (span) => toFile(places.span(span)), edit: (edit) => toFile(places.edit(edit)) };
      return {
        input: each.input,
        home,
        review: (found) => (found.code.startsWith('input/') ? undefined : review(found)),
        places: () => inWhole,
      };
    });
  }
  if (!isWrittenOut && (JSON_LANGUAGE.test(language) || parsed?.kind === 'unknown')) return [];
  const { draft, restore } = withPlaceholdersFilled(text);
  const span = (inDraft: Span) => toFile(draft.toInput(inDraft));
  // A code span cannot hold a fix of several lines.
  const fits = ({ text: fixed }: Edit) =>
    !fixed.includes('\n') || !/` *$/.test(file.slice(Math.max(0, home.start - 2), home.start));
  const review = (found: Problem) =>
    isReported(found) && !(found.span && draft.markdownCodeAt(found.span.start))
      ? {
          ...found,
          message: restore(found.message),
          fix: !found.fix || !fits(found.fix) ? undefined : { ...found.fix, text: restore(found.fix.text) },
        }
      : undefined;
  return [{ input: draft.text, home, review, places: () => ({ span, edit: (edit) => ({ ...span(edit), text: edit.text }) }) }];
}

/** The code blocks and spans of a Markdown file that could be replies. Blocks of a programming language are none. */
export function exampleSamples(file: string): Sample[] {
  return [...codeBlocksOf(file), ...spansOf(file)]
    .filter(
      ({ text, language }) =>
        (REPLY_LANGUAGE.test(language) || JSON_LANGUAGE.test(language)) &&
        (SIGN_OF_DIRECTIVE.test(text) || RICH_FIELD.test(text)),
    )
    .filter((example) => !isOptedOut(file, example.inFile(0)))
    .sort((a, b) => a.inFile(0) - b.inFile(0))
    .flatMap((example) => samplesOf(example, file));
}
