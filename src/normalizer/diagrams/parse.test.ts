import { expect, test } from 'vitest';
import { withAllFixes } from '../fix-all.ts';
import { parseDiagram } from './parse.ts';
import { withDiagramsParsed } from './parsed.ts';

test.each([
  ['flowchart TD\n\n%% note\n  A --> B\n\n  A[Start (cold)] --> B(f(x))', 6, '  A["Start (cold)"] --> B("f(x)")'],
  ['---\ntitle: Steps\n---\ngraph LR\n  A --> end', 5, '  A --> End'],
  ['graph LR\nA -> B', 2, 'A --> B'],
  ['graph LR\nA[(db)] -->|get (all)| B[say "hi"]', 2, 'A[(db)] -->|"get (all)"| B["say #quot;hi#quot;"]'],
  ['A --> B', 1, 'flowchart TD\nA --> B'],
  ['sequenceDiagram\nA->>B: hi\nB->>A hello there\nA->>B: bye', 3, 'B->>A: hello there'],
  ['pie\n"a": 1\nb: x', 3, undefined],
  ['graph LR\nA[Go (now) --> B', 2, undefined],
])('%j is wrong at line %i', async (source, line, replacement) => {
  const fault = await parseDiagram(source);
  expect([fault.line, fault.replacement]).toEqual([line, replacement]);
});

test.each([
  'flowchart TD\nA["a <b>b</b>"] --> B',
  'classDiagram\nA <|-- B',
  'stateDiagram-v2\n[*] --> A',
  'mindmap\n root\n  a',
  'erDiagram\nA ||--o{ B : has',
  'pie\n"a": 1',
])('%j is sound', async (source) => expect(await parseDiagram(source)).toBeNull());

test('every line of a diagram in a list is fixed', async () => {
  const reply = (one, two) => `- Steps:\n\n  \`\`\`mermaid\n  graph LR\n  A[${one}] --> B\n  B ${two} C\n  \`\`\`\n`;
  expect(await withDiagramsParsed(() => withAllFixes(reply('f(x)', '->'), {}), parseDiagram)).toBe(reply('"f(x)"', '-->'));
});
