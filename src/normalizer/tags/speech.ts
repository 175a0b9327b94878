import type { Rules } from '../../openclaw/releases.ts';
import { type Edit, quote, type Span } from '../../problems/problem.ts';
import { Draft } from '../draft.ts';
import type { Fault, Report } from '../report.ts';
import { matchAt, seeker, slice, spanAt, spanOf, trimSpan } from '../scan.ts';

interface Speech extends Span {
  /** The part that stays visible. */
  kept?: Span;
}

const tagPattern = (inside: string, flags: string) => new RegExp(`\\[\\[\\s*${inside}\\s*\\]\\]`, flags);

function pairs(text: string, name: string, keepsBody: boolean): Speech[] {
  const [openers, closer] = [tagPattern(name, 'gi'), tagPattern(`/\\s*${name}`, 'iy')];
  const nextCloser = seeker(text, new RegExp(closer.source, 'gi'));
  const found: Speech[] = [];
  for (let opener = openers.exec(text); opener; opener = openers.exec(text)) {
    const body = { start: openers.lastIndex, end: nextCloser(openers.lastIndex) };
    const closing = body.end < Infinity && matchAt(closer, text, body.end);
    if (!closing) break;
    openers.lastIndex = spanOf(closing).end;
    found.push({ start: opener.index, end: openers.lastIndex, kept: keepsBody ? trimSpan(text, body) : undefined });
  }
  return found;
}

/** Tags that run from an opener to the first `]`, which has to be doubled. */
function singles(text: string, openers: RegExp): Speech[] {
  const nextBracket = seeker(text, /\]/g);
  const found: Speech[] = [];
  for (let opener = openers.exec(text); opener; opener = openers.exec(text)) {
    const close = nextBracket(openers.lastIndex);
    if (text[close + 1] !== ']') continue;
    openers.lastIndex = close + 2;
    found.push({ start: opener.index, end: close + 2 });
  }
  return found;
}

/** In the gateway's order: spoken-only text, text that is spoken and shown, settings, and stray openers and closers. */
const STEPS: ((text: string) => Speech[])[] = [
  (text) => pairs(text, 'tts\\s*:\\s*text', false),
  (text) => pairs(text, 'tts', true),
  (text) => singles(text, /\[\[\s*tts\s*:(?!\])/gi),
  (text) => singles(text, /\[\[\s*tts\s*(?=\])/gi),
  (text) => singles(text, /\[\[\s*\/\s*tts(?:\s*:|(?=\]))/gi),
];

function cutsOf({ start, end, kept }: Speech): Edit[] {
  const cut = (from: number, to: number) => ({ start: from, end: to, text: '' });
  return kept ? [cut(start, kept.start), cut(kept.end, end)] : [cut(start, end)];
}

/** What older releases take for code: text between two like fences or backticks, and indented lines. */
function plainCodeTest(text: string): (position: number) => boolean {
  const kinds = [/`{3}.*?`{3}/gs, /~{3}.*?~{3}/gs, /^(?:\t| {4}).*/gm, /`+[^\n`]*`+/g];
  const stretches = kinds.map((kind) => [...text.matchAll(kind)].map(spanOf));
  return (position) => stretches.some((spans) => spanAt(spans, position));
}

function cutSpeech(input: Draft, record: (draft: Draft, tag: Speech) => void): Draft {
  if (!input.text.includes('[[') || !/tts/i.test(input.text)) return input;
  return STEPS.reduce((draft, find) => {
    const isCode = draft.rules.codeProtectsSpeech ? (at: number) => draft.markdownCodeAt(at) : plainCodeTest(draft.text);
    const tags = find(draft.text).filter(({ start }) => !isCode(start));
    for (const tag of tags) record(draft, tag);
    return draft.edit(tags.flatMap(cutsOf));
  }, input);
}

/** Records speech tags and cuts them out, as the gateway does when it stores a reply. */
export function removeSpeech(input: Draft, report: Report): Draft {
  const rest = cutSpeech(input, (draft, { start, end }) =>
    report.add(draft, { kind: 'tag', name: 'tts', accepted: true, span: { start, end } }),
  );
  return rest === input ? input : rest.trimOutsideCode();
}

export const withoutSpeech = (text: string, rules: Rules): string => cutSpeech(new Draft(text, rules), () => {}).text;

/** Records speech tags where the parser leaves them to a later step, which passes over a channel's reply that has a file. */
export function reportSpeech(input: Draft, report: Report, isBesideFile = false): void {
  cutSpeech(input, (draft, { start, end }) => {
    const written = quote(slice(draft.text, { start, end }));
    const fault: Fault = isBesideFile
      ? {
          code: 'tag/speech-dropped',
          what: `${written} stands beside a file.`,
          effect: 'No speech is made, and the reader may get the tag as text.',
        }
      : { code: 'tag/speech-unread', what: `${written} is a speech tag.`, effect: 'Nothing is spoken unless speech is on.' };
    report.add(draft, { kind: 'tag', name: 'tts', accepted: false, span: { start, end } }, [fault]);
  });
}
