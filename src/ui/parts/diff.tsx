import { useMemo } from 'preact/hooks';
import { changesBetween } from '../../general/changes.ts';
import { maskOnScreen } from '../../redact/mask.ts';

interface Props {
  before: string;
  after: string;
  /** Shows the later text alone, with the same stretches folded. */
  side?: 'after';
  /** For a table's cell. */
  inline?: boolean;
}

function folded(text: string, context: number, what: string): string {
  if (text.length <= context * 3) return text;
  const count = (text.length - context * 2).toLocaleString('en');
  return `${text.slice(0, context)}\n⋯ ${count} ${what} characters ⋯\n${text.slice(-context)}`;
}

/** Blanks that change cannot be seen otherwise. */
const visible = (text: string) => (text.trim() ? text : text.replaceAll(' ', '·').replaceAll('\t', '⇥').replaceAll('\n', '↵\n'));

export function Diff({ before, after, side, inline }: Props) {
  const changes = useMemo(() => changesBetween(maskOnScreen(before), maskOnScreen(after)), [before, after]);
  const context = inline ? 40 : 160;
  return (
    <pre class={inline ? 'diff inline' : 'diff'}>
      {changes.map(({ value, added, removed }, index) => {
        if (!added && !removed) return folded(value, context, 'unchanged');
        const text = folded(value, context * 6, 'more');
        if (side) return added && text;
        return added ? <ins key={index}>{visible(text)}</ins> : <del key={index}>{visible(text)}</del>;
      })}
    </pre>
  );
}
