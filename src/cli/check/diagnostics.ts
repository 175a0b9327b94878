import stringWidth from 'string-width';
import type { Paint } from '../../files/write/terminal.ts';
import { escaped } from '../../general/inert.ts';
import { lastAtOrBefore } from '../../general/sorted.ts';
import { catalogue } from '../../problems/catalogue.ts';
import type { Problem } from '../../problems/problem.ts';

/** Characters of a long line shown on either side of a span, and of the span itself. */
const MARGIN = 40;
const LONGEST_SPAN = 100;

function lineFinderIn(text: string) {
  const lineStarts = [0, ...[...text.matchAll(/\r\n?|\n/g)].map(({ index, 0: end }) => index + end.length)];
  return (offset: number) => {
    const index = lastAtOrBefore(lineStarts, offset, (start) => start);
    const end = (lineStarts[index + 1] ?? text.length + 1) - 1;
    return { number: index + 1, start: lineStarts[index] ?? 0, end: text.startsWith('\r\n', end - 1) ? end - 1 : end };
  };
}

/** Both count from 1. */
export function positionsIn(text: string): (offset: number) => { line: number; column: number } {
  const lineOf = lineFinderIn(text);
  return (offset) => ({ line: lineOf(offset).number, column: offset - lineOf(offset).start + 1 });
}

/** Prints problems as a compiler does: the message, the source line, carets and the fix. */
export function diagnostics(name: string, text: string, problems: Problem[], paint: Paint): string {
  const lineOf = lineFinderIn(problems.length ? text : '');
  const before = (from: number, to: number) => (to - from > MARGIN ? `…${text.slice(to - MARGIN, to)}` : text.slice(from, to));
  const after = (from: number, to: number, most = MARGIN) =>
    to - from > most ? `${text.slice(from, from + most)}…` : text.slice(from, to);

  const blocks = problems.map(({ code, severity, message, span, fix }) => {
    const lines = [`${paint(severity, `${severity}[${code}]`)}: ${paint('bold', escaped(message))}`];
    const line = span && lineOf(span.start);
    const gutter = ' '.repeat(String(line?.number ?? '').length);
    if (span && line) {
      const end = Math.max(span.start, Math.min(span.end, line.end));
      const [lead, marked] = [escaped(before(line.start, span.start)), escaped(after(span.start, end, LONGEST_SPAN))];
      lines.push(
        `${gutter}${paint('faint', '-->')} ${escaped(name)}:${line.number}:${span.start - line.start + 1}`,
        `${paint('faint', `${line.number} |`)} ${lead}${marked}${escaped(after(end, line.end))}`,
        `${paint('faint', `${gutter} |`)} ${' '.repeat(stringWidth(lead))}${paint(severity, '^'.repeat(Math.max(1, stringWidth(marked))))}`,
      );
    }
    if (!span) lines.push(`${paint('faint', '-->')} ${escaped(name)}`);
    lines.push(`${gutter} = help: ${catalogue[code].advice}`);
    if (fix) {
      const fixed = before(lineOf(fix.start).start, fix.start) + fix.text + after(fix.end, lineOf(fix.end).end);
      const shown = fixed.trim() ? fixed.split('\n').map(escaped).join(`\n${gutter}        `) : '(remove the line)';
      lines.push(`${gutter} = ${paint('fix', `fix: ${shown}`)}`);
    }
    return `${lines.join('\n')}\n\n`;
  });
  return blocks.join('');
}
