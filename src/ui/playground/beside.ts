import { invertedEffects } from '@codemirror/commands';
import { EditorState, StateEffect, StateField, type Transaction } from '@codemirror/state';
import type { Beside } from '../../store/playground/create-playground.ts';

export const setBeside = StateEffect.define<Beside>();

function replacesAll({ startState: { doc, selection }, docChanged, newDoc }: Transaction): boolean {
  const { from, to } = selection.main;
  return docChanged && doc.length > 0 && (to - from === doc.length || !newDoc.length);
}

/** Keeps a turn's tool calls and the settings in the editor's state, so that they share its history. */
export function besideField(initial: Beside): StateField<Beside> {
  return StateField.define<Beside>({
    create: () => initial,
    update: (beside, { effects }) => effects.findLast((effect) => effect.is(setBeside))?.value ?? beside,
    provide: (field) => [
      invertedEffects.of(({ effects, startState }) =>
        effects.some((effect) => effect.is(setBeside)) ? [setBeside.of(startState.field(field))] : [],
      ),
      // The calls belong to the text that they came with.
      EditorState.transactionExtender.of((change) => {
        const beside = change.startState.field(field);
        const isTyped = change.isUserEvent('input') || change.isUserEvent('delete');
        return beside.tools.length && isTyped && replacesAll(change) ? { effects: setBeside.of({ ...beside, tools: [] }) } : null;
      }),
    ],
  });
}
