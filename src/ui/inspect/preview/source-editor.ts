import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { setDiagnostics } from '@codemirror/lint';
import { EditorView, highlightActiveLine, keymap, lineNumbers, tooltips } from '@codemirror/view';
import { effect } from '@preact/signals';
import type { PreviewEdit } from '../../../store/preview-edits.ts';
import type { Finding } from '../../../turns/receipts/finding.ts';

export interface SourceEditor {
  element: HTMLElement;
  /** Underlines the lines that findings name. Once the code is edited, the marks move with it. */
  mark(findings: Finding[]): void;
  goTo(line: number | undefined): void;
}

/** CodeMirror on an embed's own code. It outlives its preview, and so does its history. */
export function createSourceEditor(original: string, { source }: PreviewEdit): SourceEditor {
  const view: EditorView = new EditorView({
    doc: source.peek() ?? original,
    extensions: [
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      lineNumbers(),
      highlightActiveLine(),
      tooltips({ position: 'fixed' }),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': 'Source', tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) source.value = state.doc.eq(state.toText(original)) ? undefined : state.doc.toString();
      }),
    ],
  });
  // Revert changes the signal from outside, and goes into the history like any edit.
  effect(() => {
    const wanted = view.state.toText(source.value ?? original);
    if (!wanted.eq(view.state.doc))
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: wanted }, annotations: isolateHistory.of('full') });
  });
  const lineAt = (line: number) => view.state.doc.line(Math.min(line, view.state.doc.lines));
  return {
    element: view.dom,
    mark(findings) {
      if (source.peek() !== undefined) return;
      const marks = findings.flatMap(({ line, severity, message }) =>
        line ? { from: lineAt(line).from, to: lineAt(line).to, severity, message } : [],
      );
      view.dispatch(setDiagnostics(view.state, marks));
    },
    goTo(line) {
      if (line)
        view.dispatch({
          selection: { anchor: lineAt(line).from },
          effects: EditorView.scrollIntoView(lineAt(line).from, { y: 'center' }),
        });
      view.focus();
    },
  };
}
