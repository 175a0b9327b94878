import type { Edit } from '../problems/problem.ts';
import type { Draft } from './draft.ts';
import { spanOf } from './scan.ts';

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

/** OpenClaw's clean-up after it removes a directive. It spares code, but it can change a path or a title. */
export function tidy(draft: Draft): Draft {
  const { text } = draft;
  const edits: Edit[] = [];
  let lastSqueezed = -2;
  for (const match of text.matchAll(/^[ \t\r\n]+|(?!\n\n[^ \t\r\n])[ \t\r\n][ \t\r\n]+/g)) {
    let { start, end } = spanOf(match);
    if (match[0] !== ' ') {
      start = Math.min(end, draft.codeAt(start)?.end ?? start);
      end = Math.max(start, draft.codeAt(end - 1)?.start ?? end);
    }
    const run = text.slice(start, end);
    let tidied = run;
    if (!start || run.includes('\n')) tidied = tidyBreak(run, !start);
    else if (run.length > 1 && start !== lastSqueezed + 1 && /^\S\S$/.test(text.charAt(start - 1) + text.charAt(end))) {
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
