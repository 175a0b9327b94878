import MarkdownIt from 'markdown-it';
import { lastAtOrBefore } from '../../general/sorted.ts';

export interface CodeBlock {
  text: string;
  language: string;
  /** A position in its text, as one in the Markdown. */
  inFile(position: number): number;
}

export function codeBlocksOf(file: string): CodeBlock[] {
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
