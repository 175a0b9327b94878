import type { Edit } from '../problems/problem.ts';
import { CodeMap } from './code/code-map.ts';
import type { Draft } from './draft.ts';
import { lineFinder, slice, spanOf } from './scan.ts';

/** A run of whitespace that holds line feeds: at most one blank line, and only the last line's indentation. */
function tidyBreak(run: string, atStart: boolean): string {
  const lines = run.split('\n');
  const indent = lines.at(-1) ?? '';
  if (!atStart) return '\n'.repeat(Math.min(lines.length - 1, 2)) + indent;
  const firstWithBlanks = lines.findIndex((line) => /[ \t]/.test(line));
  if (firstWithBlanks >= 0 && firstWithBlanks < lines.length - 1)
    return tidyBreak(lines.slice(firstWithBlanks).join('\n'), false);
  return indent.length === 1 ? '' : indent;
}

const isIndentedAt = (text: string, lineStart: number) => text.startsWith('    ', lineStart) || text[lineStart] === '\t';

/** Some releases set code aside under a number, set indented lines aside after it, and put back only the outer one. */
function garbled(draft: Draft): Draft {
  const { text, rules } = draft;
  if (!rules.codeProtectsTags || !rules.sparesIndentedLines || !/`|~~~/.test(text) || !/^(?: {4}|\t)/m.test(text)) return draft;
  const longestMark = Math.max(0, ...(text.match(/\ue000{1,8}/g) ?? []).slice(0, 1000).map(({ length }) => length));
  const mark = '\ue000'.repeat(longestMark + 1);
  const edits: Edit[] = [];
  let isIndented = false;
  let done = 0;
  for (const [index, code] of new CodeMap(text, 0).all().entries()) {
    const start = code.start + (code.fenced ? slice(text, code).search(/[`~]/) : 0);
    const before = text.slice(done, start);
    if (!done || before.includes('\n')) isIndented = isIndentedAt(before, before.lastIndexOf('\n') + 1);
    if (isIndented) edits.push({ start, end: code.end, text: mark + index + mark });
    done = code.end;
  }
  return draft.edit(edits);
}

/** OpenClaw's clean-up after it removes a directive. It spares code, but it can change a path or a title. */
export function tidy(input: Draft): Draft {
  const draft = garbled(input);
  const { text } = draft;
  const edits: Edit[] = [];
  const lineAt = lineFinder(text);
  const isSpared = (position: number) => draft.rules.sparesIndentedLines && isIndentedAt(text, lineAt(position).start);
  let lastSqueezed = -2;
  for (const match of text.matchAll(/^[ \t\r\n]+|(?!\n\n[^ \t\r\n])[ \t\r\n][ \t\r\n]+/g)) {
    let { start, end } = spanOf(match);
    if (match[0] !== ' ') {
      start = Math.min(end, draft.tagCodeAt(start)?.end ?? start);
      end = Math.max(start, draft.tagCodeAt(end - 1)?.start ?? end);
    }
    if (!start && isSpared(end)) end = lineAt(end).start;
    const run = text.slice(start, end);
    let tidied = run;
    if (!start || run.includes('\n')) tidied = tidyBreak(run, !start);
    else if (
      run.length > 1 &&
      !isSpared(start) &&
      start !== lastSqueezed + 1 &&
      /^\S\S$/.test(text.charAt(start - 1) + text.charAt(end))
    ) {
      // The character after a squeezed run cannot also start the next one.
      tidied = ' ';
      lastSqueezed = end;
    }
    if (tidied !== run) edits.push({ start, end, text: tidied });
  }
  return draft.edit(edits).trimEnd();
}

/** What older releases do once they find media: no blank lines and no runs of blanks, in code too. */
export function collapse(draft: Draft): Draft {
  const edits = [...draft.text.matchAll(/[ \t\n]{2,}/g)].map((match) => {
    const lines = match[0].split('\n');
    const indent = (lines.at(-1) ?? '').replace(/[ \t]{2,}/, ' ');
    return { ...spanOf(match), text: lines.length > 1 ? `\n${indent}` : indent };
  });
  return draft.edit(edits).trim();
}

export function dropLeadingBlankLines(draft: Draft): Draft {
  const end = draft.text.lastIndexOf('\n', draft.text.search(/[^ \t\n]|$/)) + 1;
  return end ? draft.edit([{ start: 0, end, text: '' }]) : draft;
}
