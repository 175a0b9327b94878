import type { Span } from '../problems/problem.ts';
import { quote } from '../problems/problem.ts';
import type { Draft } from './draft.ts';
import { withoutHiddenMarkup } from './hidden-markup.ts';
import type { Report } from './report.ts';
import { spanOf } from './scan.ts';

/** The four spellings of a tool call that models write as text. The first group that matches is the tool's name. */
const CALL = new RegExp(
  [
    /\[tool:([\w-]{1,120})\]\s*(?:\{|<parameter=)/,
    /\[([\w-]{1,120})\][ \t]*\r?\n\s*(?:<parameter=|\{(?=[\s\S]*\[(?:END_TOOL_REQUEST|\/[\w-]+)\]\s*$))/,
    /<function=([\w.:-]{1,120})>/,
    /(?:<\|channel\|>)?(?:commentary|analysis|final)[ \t]+to=([\w-]{1,120})[ \t]+code\s*(?:<\|message\|>\s*)?\{/,
  ]
    .map(({ source }) => `^${source}`)
    .join('|'),
);
const MAY_OPEN_CALL = /^\s*[[<acf]/;
const CALL_END = /(?:\}|\]|<\/(?:function|parameter)>|<\|call\|>)$/i;

/** The tool that a reply calls, if the whole reply is a call written as text. The gateway removes reasoning markup first. */
export function writtenCallIn(reply: string): string | undefined {
  if (!MAY_OPEN_CALL.test(reply)) return undefined;
  const text = withoutHiddenMarkup(reply, '').trim();
  return CALL_END.test(text.slice(-12)) ? CALL.exec(text)?.slice(1).find(Boolean) : undefined;
}

/** The words that make a text a call, with the tool's name. */
export const callSyntaxIn = (call: string): Span[] =>
  [
    ...call.matchAll(
      /(?:tool:|function=|to=|^\[|\[\/)[\w.:-]+|END_TOOL_REQUEST|\b(?:function|parameter|channel|message|call|commentary|analysis|final|code)\b/g,
    ),
  ].map(spanOf);

export function reportWrittenCall(draft: Draft, report: Report): void {
  const tool = draft.rules.runsWrittenCalls && writtenCallIn(draft.text);
  if (!tool) return;
  report.note(draft, {
    code: 'reply/tool-call',
    what: `This reply is written as a call of the tool ${quote(tool)}.`,
    effect: 'If the agent has that tool, the text is run as a call and is not shown.',
    span: { start: 0, end: draft.text.trimEnd().length },
  });
}
