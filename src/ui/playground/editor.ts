import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import { EditorState } from '@codemirror/state';
import { EditorView, highlightSpecialChars, keymap, placeholder, runScopeHandlers, tooltips } from '@codemirror/view';
import { effect } from '@preact/signals';
import { catalogue } from '../../problems/catalogue.ts';
import type { Edit, Problem } from '../../problems/problem.ts';
import type { Request } from '../../store/playground/create-playground.ts';
import { LONGEST_AT_ONCE, type Playground } from '../../store/playground/create-playground.ts';
import { besideField, setBeside } from './beside.ts';

const TYPING_PAUSE = 300;

export interface Editor {
  element: HTMLElement;
  focus(): void;
  /** Lets it act on a key that was pressed beside it. */
  handle(event: KeyboardEvent): boolean;
  /** Makes a fix, unless the text has changed since the fix was offered. */
  fix(edit: Edit): void;
}

function diagnosticOf({ code, severity, message, span, fix }: Problem, editor: Editor): Diagnostic {
  return {
    from: span?.start ?? 0,
    to: span?.end ?? 0,
    severity,
    source: code,
    message: `${message} ${catalogue[code].advice}`,
    actions: fix && [{ name: 'Fix', apply: () => editor.fix(fix) }],
  };
}

/** CodeMirror, tied to the Playground's store. It lives on while other tabs are shown, and so does its history. */
export function createEditor(playground: Playground): Editor {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const beside = besideField({ tools: playground.tools.peek(), options: playground.options.peek() });
  const report = () => playground.typed(view.state.doc.toString(), view.state.field(beside));
  const view: EditorView = new EditorView({
    extensions: [
      history(),
      beside,
      keymap.of([...defaultKeymap, ...historyKeymap]),
      // A carriage return is part of what is being tried.
      EditorState.lineSeparator.of('\n'),
      highlightSpecialChars(),
      EditorView.lineWrapping,
      EditorView.perLineTextDirection.of(true),
      placeholder('Type or paste a reply, or JSON: a payload, a message, a frame or a tool’s call'),
      tooltips({ position: 'fixed' }),
      EditorView.contentAttributes.of({ 'aria-label': 'Reply, payload or message', tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, state, startState }) => {
        if (!docChanged && state.field(beside) === startState.field(beside)) return;
        clearTimeout(timer);
        if (docChanged && state.doc.length > LONGEST_AT_ONCE) timer = setTimeout(report, TYPING_PAUSE);
        else queueMicrotask(report);
      }),
    ],
  });
  const shows = (text: string) => view.state.doc.length === text.length && view.state.doc.toString() === text;

  function change({ start = 0, end = view.state.doc.length, text, tools, options }: Request): void {
    const before = view.state.field(beside);
    view.dispatch({
      changes: text === undefined ? [] : { from: start, to: end, insert: text },
      effects: tools || options ? setBeside.of({ tools: tools ?? before.tools, options: { ...before.options, ...options } }) : [],
      annotations: isolateHistory.of('full'),
    });
    if (text !== undefined) view.focus();
  }

  const editor: Editor = {
    element: view.dom,
    focus: () => view.focus(),
    handle: (event) => runScopeHandlers(view, event, 'editor'),
    fix(edit) {
      if (shows(playground.analysis.peek().text)) change(edit);
    },
  };
  effect(() => {
    const changes = playground.requested.value;
    if (changes.length) playground.requested.value = [];
    for (const requested of changes) change(requested);
  });
  effect(() => {
    const { text, underlined } = playground.analysis.value;
    if (shows(text))
      view.dispatch(
        setDiagnostics(
          view.state,
          underlined.map((found) => diagnosticOf(found, editor)),
        ),
      );
  });
  return editor;
}
