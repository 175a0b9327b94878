import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { TurnList } from './turn-list.ts';

test('the list is what sorting would give, and a list that was handed out stays as it was', () => {
  const steps = fc.array(fc.record({ number: fc.nat(12), isGone: fc.boolean() }), { maxLength: 60, size: 'max' });
  const property = fc.property(steps, (taken) => {
    const [list, plain] = [new TurnList(), new Map()];
    for (const [judgement, { number, isGone }] of taken.entries()) {
      const turn = { id: `t${number}`, time: number % 4, judgement };
      const before = list.all;
      const copy = [...before];
      if (isGone) {
        list.delete([turn]);
        plain.delete(turn.id);
      } else {
        list.set(turn);
        plain.set(turn.id, turn);
      }
      expect(list.all).toEqual([...plain.values()].sort((a, b) => a.time - b.time));
      expect(before).toEqual(copy);
    }
  });
  return fc.assert(property, { seed: 1 });
});
