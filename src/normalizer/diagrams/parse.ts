import purifier from 'dompurify';
import mermaid from 'mermaid';
import { quote } from '../../problems/problem.ts';
import { MISTAKES } from './fixes.ts';
import type { DiagramFault } from './parsed.ts';

// This file is large once bundled. It is loaded only when a diagram has to be checked, and never in the inspected page.

// Mermaid cleans labels as it parses, which needs a DOM. Nothing is drawn here, so nothing needs cleaning.
Object.assign(purifier, { addHook() {}, sanitize: (text: string) => text });

const LONGEST_FIXED_LINE = 1000;

const errorIn = (source: string) =>
  mermaid.parse(source).then(
    () => undefined,
    (error: Error) => error,
  );

/** Mermaid counts lines after it has dropped the front matter, comments and some blank lines. So it is given none. */
async function lineAtFault(lines: string[]): Promise<{ index: number; error: Error } | undefined> {
  const start = lines[0]?.trim() === '---' ? lines.findIndex((line, index) => index > 0 && line.trim() === '---') + 1 : 0;
  const counted = [...lines.keys()].filter((index) => index >= start && !/^\s*(?:%%|$)/.test(lines[index] ?? ''));
  const error = await errorIn(counted.map((index) => lines[index]).join('\n'));
  const line = Number(/ on line (\d+)/.exec(error?.message ?? '')?.[1] ?? 1);
  return error && { index: counted[line - 1] ?? counted.at(-1) ?? 0, error };
}

/** Mermaid's own message lists the names of its grammar's tokens. */
function wordsOf({ name, message, hash }: Error & { hash?: { text?: string; expected?: unknown } }): string {
  if (name === 'UnknownDiagramError') return 'it names no type of diagram that Mermaid knows';
  if (!/^(?:Parse|Lexical) error/.test(message))
    return (message.split('\n', 1)[0] ?? '').replace(/^.* on line \d+, column \d+: /, '').slice(0, 200);
  return hash?.text?.trim()
    ? `Mermaid does not expect ${quote(hash.text.trim())} there`
    : 'Mermaid cannot read the statement to its end';
}

/** What Mermaid's own parser has against a diagram. A fix is given only if the parser then gets past that line. */
export async function parseDiagram(source: string): Promise<DiagramFault | null> {
  const whole = await errorIn(source);
  if (!whole) return null;
  const lines = source.split('\n');
  const { index, error } = (await lineAtFault(lines)) ?? { index: 0, error: whole };
  const [written = '', fault] = [lines[index], { line: index + 1, words: wordsOf(error) }];
  for (const { advice, fixed } of written.length > LONGEST_FIXED_LINE ? [] : MISTAKES) {
    const replacement = fixed(written);
    if (replacement === written) continue;
    const added = replacement.split('\n');
    const next = await lineAtFault(lines.toSpliced(index, 1, ...added));
    if (!next || next.index >= index + added.length) return { ...fault, advice, replacement };
  }
  return fault;
}
