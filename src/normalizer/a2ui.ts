import type { Fields } from '../general/fields.ts';
import { fieldsOf, listOf, stringOf } from '../general/fields.ts';
import { A2UI_COMPONENTS, a2uiMessages } from '../openclaw/a2ui.ts';
import { quote } from '../problems/problem.ts';
import type { Fault } from './report.ts';

/** Version 0.8 has a component's name as a key, and 0.9 as a value. */
function unknownComponents(messages: Fields[]): string[] {
  const names = messages.flatMap(({ surfaceUpdate, updateComponents }) => {
    const lacking = surfaceUpdate ? 'ChoicePicker' : 'MultipleChoice';
    return listOf(fieldsOf(surfaceUpdate ?? updateComponents).components)
      .map((each) => fieldsOf(each).component)
      .flatMap((component) => stringOf(component) ?? Object.keys(fieldsOf(component)).slice(0, 1))
      .filter((name) => name === lacking || !A2UI_COMPONENTS.includes(name));
  });
  return [...new Set(names)];
}

/** The mistakes in a call of show_widget with A2UI that the gateway accepts. */
export function a2uiFaults({ kind, widget_code: code }: Fields): Fault[] {
  const messages = a2uiMessages(code);
  if (!messages) return [];
  if (kind !== 'a2ui')
    return [
      {
        code: 'a2ui/no-kind',
        what: 'The widget’s code is A2UI, but the call has no kind: "a2ui".',
        effect: 'The reader sees the JSON as text.',
      },
    ];
  const has = (name: string) => messages.some((message) => name in message);
  const missing = has('surfaceUpdate') ? 'beginRendering' : 'createSurface';
  return [
    ...(has(missing)
      ? []
      : [
          {
            code: 'a2ui/not-started',
            what: `The A2UI has no ${missing} line.`,
            effect: 'None of its components is drawn.',
          } as const,
        ]),
    ...unknownComponents(messages).map(
      (name) =>
        ({ code: 'a2ui/unknown-component', what: `A2UI has no component ${quote(name)}.`, effect: 'It is not drawn.' }) as const,
    ),
  ];
}
