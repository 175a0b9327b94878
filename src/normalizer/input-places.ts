import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import { fieldsOf, isFields } from '../general/fields.ts';
import { lastAtOrBefore } from '../general/sorted.ts';
import type { Edit, Problem, Span } from '../problems/problem.ts';
import { textFieldOf } from './input-text.ts';
import { type Placed, unfenced } from './parse-input.ts';
import type { Input } from './types.ts';

type Path = (string | number)[];

/** Where the strings stand that make up an input's text. */
function textPaths(input: Input): Path[] {
  if (typeof input === 'string') return [[]];
  const fields = fieldsOf(input);
  if (Array.isArray(fields.content))
    return fields.content.flatMap((block, index) =>
      isFields(block) && typeof block.text === 'string' ? [['content', index, 'text']] : [],
    );
  const name = textFieldOf(fields);
  return name ? [[name]] : [];
}

/** A position in the text, and the same in the JSON. From one to the next, the two run alike. */
type Anchor = { inText: number; inJson: number };

function anchorsOf(json: string, strings: Node[]): Anchor[] {
  const anchors: Anchor[] = [];
  let textStart = 0;
  for (const { offset, length, value } of strings) {
    anchors.push({ inText: textStart, inJson: offset + 1 });
    let extra = 1;
    for (const { index, 0: sequence } of json.slice(offset, offset + length).matchAll(/\\(?:u....|.)/gs)) {
      extra += sequence.length - 1;
      anchors.push({ inText: textStart + index + sequence.length - extra, inJson: offset + index + sequence.length });
    }
    textStart += String(value).length + 1;
  }
  return anchors;
}

export interface Places {
  span(span: Span): Span;
  edit(edit: Edit): Edit;
}

/** A list has many inputs in one text. */
let last: { written: string; tree: Node | undefined } | undefined;

/** Finds the places of an input's text in what was written, which may be JSON that holds it. */
export function placesIn(written: string, { input, path }: Placed): Places {
  if (typeof input === 'string' && !path.length) return { span: (span) => span, edit: (edit) => edit };
  if (last?.written !== written) last = { written, tree: parseTree(unfenced(written), [], { allowTrailingComma: true }) };
  const { tree } = last;
  const strings = textPaths(input).flatMap((place) => (tree && findNodeAtLocation(tree, [...path, ...place])) ?? []);
  const anchors = anchorsOf(written, strings);
  const at = (position: number) => {
    const { inText = 0, inJson = 0 } = anchors[lastAtOrBefore(anchors, position, (anchor) => anchor.inText)] ?? {};
    return inJson + position - inText;
  };
  const span = ({ start, end }: Span) => ({ start: at(start), end: at(end) });
  return { span, edit: (edit) => ({ ...span(edit), text: JSON.stringify(edit.text).slice(1, -1) }) };
}

export const placed = (found: Problem, places: Places): Problem => ({
  ...found,
  span: found.span && places.span(found.span),
  fix: found.fix && places.edit(found.fix),
});
