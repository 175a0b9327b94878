import { type Edit, quote, type Span } from '../../problems/problem.ts';
import type { Draft } from '../draft.ts';
import { type Fault, type Report, STAYS_TEXT } from '../report.ts';
import { matchAt, seeker, slice, spanAt, trimSpan } from '../scan.ts';
import { type Attribute, readAttributes } from './attributes.ts';
import type { Shortcode } from './find-shortcodes.ts';
import { isInBrackets, unrenderedFaults } from './shortcode-faults.ts';

const LONGEST_ATTEMPT = 4096;
const FIRST_ATTRIBUTE = /\s{1,40}[a-z_][\w-]{0,40} {0,3}=/iy;
const ENDING = /[ \t]{0,8}(?:\/? {0,8}\\?\]|\/?>|\/)?/y;

/** The run of attributes after an opener, read as the author meant it: a `]` between quotes ends nothing. */
function leadingAttributes(text: string, within: Span): Attribute[] {
  const run: Attribute[] = [];
  let end = within.start;
  for (const attribute of readAttributes(text, within)) {
    if (/[\]>]|\n\s*\n/.test(text.slice(end, attribute.start))) break;
    const overrun = attribute.quoted ? -1 : slice(text, attribute.written).search(/\/?\]/);
    if (overrun >= 0) {
      end = attribute.written.start + overrun;
      return [
        ...run,
        { ...attribute, end, written: { ...attribute.written, end }, value: text.slice(attribute.written.start, end) },
      ];
    }
    run.push(attribute);
    end = attribute.end;
  }
  return run;
}

function bracketFault({ name, value, written }: Attribute): Fault {
  const [open, close] = name === 'url' ? ['%5B', '%5D'] : ['(', ')'];
  const mark = value.includes('"') ? "'" : '"';
  const fix = name === 'ref' ? undefined : { ...written, text: mark + value.replaceAll('[', open).replaceAll(']', close) + mark };
  return {
    code: 'embed/bracket-in-value',
    what: `The ${name} ${quote(value)} holds a ].`,
    effect: STAYS_TEXT,
    span: written,
    fix,
  };
}

/** Ends an embed after its last attribute. A second pair of brackets goes, and so does an escape of the first. */
function closingFix(text: string, { start, end }: Span, lastEnd: number): Edit {
  const whole = `${text.slice(start, lastEnd)} /]`;
  if (isInBrackets(text, { start, end })) return { start: start - 1, end: end + 1, text: whole };
  if (text[start - 1] === '\\') return { start: start - 1, end, text: whole };
  return { start: lastEnd, end: Math.max(lastEnd, end), text: ' /]' };
}

/** Reports what was meant as an embed but is no shortcode to OpenClaw. `matched` holds those that are. */
export function reportMissedEmbeds(draft: Draft, matched: Span[], report: Report): void {
  const { text } = draft;
  const nextOpener = seeker(text, /\[(?:embed|view)\s/gi);
  const nextCloser = seeker(text, /\[\/embed\]/gi);
  for (const { index: start, 0: opener } of text.matchAll(/\[(?:embed|view)(?=[\s\]])/gi)) {
    if (spanAt(matched, start)) continue;
    const after = start + opener.length;
    const legacy = /view/i.test(opener);
    const limit = Math.min(nextOpener(after), after + LONGEST_ATTEMPT, text.length);
    if (!legacy && text[after] === ']' && nextCloser(after) < limit && !draft.markdownCodeAt(start)) {
      const body = text.slice(after + 1, nextCloser(after));
      report.add(
        draft,
        { kind: 'embed', accepted: false, span: { start, end: nextCloser(after) + '[/embed]'.length } },
        unrenderedFaults(text, [], body),
      );
    }
    if (!matchAt(FIRST_ATTRIBUTE, text, after)) continue;
    const attributes = leadingAttributes(text, { start: after, end: limit });
    const lastEnd = attributes.at(-1)?.end ?? after;
    const ending = matchAt(ENDING, text, lastEnd)?.[0] ?? '';
    const span = trimSpan(text, { start, end: lastEnd + ending.length });
    const isLink = ending.endsWith(']') && text[span.end] === '(';
    if (isLink || (legacy && !attributes.some(({ name }) => /^(?:ref|url|title)$/.test(name)))) continue;

    const written = quote(slice(text, span));
    const code = draft.codeAt(start) ?? draft.markdownCodeAt(start);
    const faults: Fault[] = [];
    if (code) {
      if (!legacy) faults.push({ code: 'embed/in-code', what: `${written} is inside a code ${code.form}.`, effect: STAYS_TEXT });
    } else if (legacy) {
      const fix = { ...span, text: `[embed${text.slice(after, lastEnd)} /]` };
      faults.push({ code: 'embed/legacy-view', what: `${written} uses the old name.`, effect: STAYS_TEXT, fix });
    } else {
      faults.push(...attributes.filter(({ quoted, value }) => quoted && value.includes(']')).map(bracketFault));
      if (!ending.endsWith('/]')) {
        faults.push({
          code: 'embed/unclosed',
          what: `${written} does not end in /].`,
          effect: STAYS_TEXT,
          fix: closingFix(text, span, lastEnd),
        });
      }
      faults.push(...unrenderedFaults(text, attributes));
    }
    if (faults.length) report.add(draft, { kind: 'embed', accepted: false, span }, faults);
  }
}

/** The first `]` ends a shortcode, so one that lacks its own runs on to that of a later one. */
export function swallowingFault(text: string, shortcode: Shortcode, attributes: Attribute[]): Fault | undefined {
  const { start } = shortcode.attributes;
  const inner = [...slice(text, shortcode.attributes).matchAll(/\[(?=embed\s)/gi)]
    .map(({ index }) => start + index)
    .find((at) => !attributes.some(({ quoted, written }) => quoted && written.start < at && at < written.end));
  if (inner === undefined) return undefined;
  const lineEnd = start + text.slice(start, inner).search(/\n(?!\s*[\w-]+=)|$/);
  const lastEnd = leadingAttributes(text, { start, end: lineEnd }).at(-1)?.end ?? start;
  const end = lastEnd + (matchAt(ENDING, text, lastEnd)?.[0].trimEnd().length ?? 0);
  return {
    code: 'embed/unclosed',
    what: `${quote(text.slice(shortcode.start, end))} does not end in /].`,
    effect: 'It runs on to the end of the next embed, so it and the text between them vanish.',
    fix: { start: lastEnd, end, text: ' /]' },
  };
}
