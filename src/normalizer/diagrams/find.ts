import type { Problem } from '../../problems/problem.ts';
import { problem, quote } from '../../problems/problem.ts';
import type { CodeBlock } from '../code/blocks.ts';
import { codeBlocksOf } from '../code/blocks.ts';
import type { DiagramFault } from './parsed.ts';
import { faultOfDiagram } from './parsed.ts';

export const diagramsIn = (markdown: string): CodeBlock[] =>
  /mermaid/i.test(markdown) ? codeBlocksOf(markdown).filter(({ language }) => language.toLowerCase() === 'mermaid') : [];

/** The syntax error of a diagram, with its span and its fix in the Markdown. */
export function syntaxProblem({ text, inFile }: CodeBlock, { line, words, advice, replacement }: DiagramFault): Problem {
  const lines = text.split('\n');
  const written = lines[line - 1] ?? '';
  const start = inFile(lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0));
  const span = { start, end: start + written.length };
  const what = `Line ${line} of the diagram, ${quote(written.trim())}, has an error: ${words}.`;
  // A new line would lack the marks of a list or a quote round the diagram.
  const isNested = inFile(text.length) - inFile(0) !== text.length;
  const fix = replacement !== undefined && !(isNested && replacement.includes('\n')) && { fix: { ...span, text: replacement } };
  return { ...problem('diagram/syntax', what, advice ?? ''), span, ...fix };
}

export const diagramProblems = (markdown: string): Problem[] =>
  diagramsIn(markdown).flatMap((diagram) => {
    const fault = faultOfDiagram(diagram.text);
    return fault ? syntaxProblem(diagram, fault) : [];
  });
