import { useEffect, useRef } from 'preact/hooks';
import type { PreviewEdit } from '../../../store/preview-edits.ts';
import type { Finding } from '../../../turns/receipts/finding.ts';
import type { SourceEditor } from './source-editor.ts';

const editors = new WeakMap<PreviewEdit, { original: string; editor: Promise<SourceEditor> }>();

function editorOf(original: string, edit: PreviewEdit): Promise<SourceEditor> {
  const known = editors.get(edit);
  // A newer document does not take the user's edits away.
  if (known && (known.original === original || edit.source.peek() !== undefined)) return known.editor;
  const editor = import('./source-editor.ts').then(({ createSourceEditor }) => createSourceEditor(original, edit));
  editors.set(edit, { original, editor });
  return editor;
}

/** The editor of an embed's code. Its script is loaded on first use. */
export function SourcePane({ original, edit, findings }: { original: string; edit: PreviewEdit; findings: Finding[] }) {
  const holder = useRef<HTMLDivElement>(null);
  const editor = editorOf(original, edit);
  const jump = edit.jump.value;
  useEffect(() => {
    void editor.then(({ element, goTo }) => {
      if (element.parentElement !== holder.current) holder.current?.replaceChildren(element);
      goTo(jump?.line);
    });
  }, [editor, jump]);
  useEffect(() => void editor.then(({ mark }) => mark(findings)), [editor, findings.map(({ line }) => line).join()]);
  return <div ref={holder} class="editor source-editor" />;
}
