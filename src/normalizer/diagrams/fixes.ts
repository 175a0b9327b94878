/** A usual mistake in one line of a diagram. */
interface Mistake {
  advice: string;
  fixed(line: string): string;
}

const quoted = (label: string) =>
  /^".*"$/.test(label.trim()) || !/[()[\]{}"|@]/.test(label) ? label : `"${label.replaceAll('"', '#quot;')}"`;

/** What can follow a node: a link, another node, a class or the end of the statement. */
const AFTER_NODE = String.raw`(?=\s*(?:$|;|&|:::|[<ox]?(?:--|==|-\.|~~~)))`;
const SHAPES = [
  ['([', '])'],
  ['[(', ')]'],
  ['[[', ']]'],
  ['((', '))'],
  ['{{', '}}'],
  ['[', ']'],
  ['(', ')'],
  ['{', '}'],
] as const;
const literal = (text: string) => text.replace(/./g, '\\$&');
const NODE = new RegExp(
  `(?<=\\w)(?:${SHAPES.map(([open, close]) => `${literal(open)}.*?${literal(close)}`).join('|')})${AFTER_NODE}`,
  'g',
);

function withQuotedLabel(node: string): string {
  const [open, close] = SHAPES.find(([start, end]) => node.startsWith(start) && node.endsWith(end)) ?? ['', ''];
  return open + quoted(node.slice(open.length, -close.length)) + close;
}

/** Each is only a guess until Mermaid's parser has accepted the result. */
export const MISTAKES: Mistake[] = [
  {
    advice: 'Put the label in double quotes, since it contains brackets or quotes.',
    fixed: (line) => line.replace(NODE, withQuotedLabel).replace(/(?<=[->=]\|)[^|]+(?=\|)/g, quoted),
  },
  { advice: 'Write the arrow as -->.', fixed: (line) => line.replace(/(?<![-.=])(?:->|=>|[–—]>|→)/g, '-->') },
  {
    advice: 'Rename the node, since end in lower case is a keyword.',
    fixed: (line) => (line.trim() === 'end' ? line : line.replace(/(?<=^\s*|[>&|-]\s*)end\b/g, 'End')),
  },
  {
    advice: 'Put a colon between the receiver and the message.',
    fixed: (line) => line.replace(/^(\s*\w+\s*--?(?:>>|[>x)])[+-]?\s*\w+) +(?=[^:]*$)/, '$1: '),
  },
  {
    advice: 'Begin the diagram with its type, such as flowchart TD.',
    fixed: (line) => (line.includes('-->') ? `flowchart TD\n${line}` : line),
  },
];
