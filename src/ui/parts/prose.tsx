import { maskOnScreen } from '../../redact/mask.ts';

const KINDS_OF_CODE = [
  /`[^`\n]+`/,
  // The line of a widget's script, after its error.
  /(?<=” at line \d+: ).+$/,
  // A quoted name or directive, but not a quoted sentence.
  /(?<=“)(?:[^\s”]*[/._][^\s”]*|[[<!{][^”]*|MEDIA[^”]*)(?=”)/,
  /\[\[[\w:]+\]\]|\[\/?(?:embed|view)\b[^\]]*\]|\bMEDIA:|\b(?:ref|url|height)="[^"]*"/,
  // A setting, a path or a file.
  /(?<![\w/.])(?:\/?[a-z_][\w<>-]+)(?:[./][\w<>-]*\w[>]?)+\/?/,
];
const CODE = new RegExp(`(${KINDS_OF_CODE.map(({ source }) => source).join('|')})`);

/** One of our own sentences, with its names, settings and directives set as code. */
export function Prose({ value }: { value: string }) {
  const parts = maskOnScreen(value).split(CODE);
  return <bdi>{parts.map((part, index) => (index % 2 ? <code key={index}>{part.replace(/^`(.*)`$/, '$1')}</code> : part))}</bdi>;
}
