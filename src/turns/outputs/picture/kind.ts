import { isNotForReader } from '../../not-for-reader.ts';
import type { Part } from '../../parts.ts';
import { partsOf } from '../../parts.ts';
import { unseen } from '../../readers/page/view.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Output, OutputKind, Trace } from '../../receipts/output.ts';
import { seenAt } from '../../receipts/trail.ts';

function onPage(_: Output, turn: ObservedTurn): Trace {
  const { view } = turn.record;
  const isDrawn = (view?.toolPictures ?? 0) >= partsOf(turn).filter(isPicture).length;
  return { stages: [isDrawn ? seenAt('shown', 'The page draws it with the tool call.', view?.key) : unseen(turn)] };
}

const isPicture = (part: Part) => part.type === 'result' && part.name === 'image' && !isNotForReader(part);

/** A tool's image block, which the web chat draws although it is no attachment. On a channel it is a file that fails. */
export const pictureKind: OutputKind = {
  name: 'picture',
  noun: 'picture',
  find(parts) {
    const claims = parts.filter(isPicture);
    return {
      claims,
      outputs: claims.map(({ call }) => ({
        name: `picture from ${call?.name}`,
        where: 'In a tool’s result.',
        predictions: [],
        call,
      })),
    };
  },
  trace: { page: onPage, olderPage: onPage },
};
