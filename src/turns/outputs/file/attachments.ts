import { groupBy } from '../../../general/group-by.ts';
import { isWebUrl } from '../../../normalizer/media/file-name.ts';
import { codeFor, INVALID_REFERENCE } from '../../../openclaw/file-codes.ts';
import { quote } from '../../../problems/problem.ts';
import { type Finding, observed } from '../../receipts/finding.ts';
import type { Check, ObservedTurn } from '../../receipts/observed-turn.ts';
import { extended, reaches, statusOf, step } from '../../receipts/trail.ts';
import type { Attachment } from '../../turn.ts';
import { unwritten } from './announced.ts';
import { drawnOf } from './drawn.ts';
import { describeAskedCheck } from './file-check.ts';
import { gatewayStage } from './gateway-stage.ts';
import { hiddenStage, loadedStage, loadsOf, mediaOf, shownStage } from './page-stages.ts';
import { type Pair, pairFiles } from './pairing.ts';
import { storedFiles } from './stored-files.ts';

/** Follows a reference that the parser accepted, or that the gateway acted on, to the page. */
function trace(pair: Pair, turn: ObservedTurn): Attachment {
  const checked = describeAskedCheck(pair.attachment, turn);
  const checkable = !isWebUrl(pair.attachment.source);
  let gateway = gatewayStage(pair, turn);
  if (gateway.status === 'failed' || pair.oneOf)
    return { ...extended(pair.attachment, [gateway]), outcome: pair.oneOf ? 'unknown' : 'rejected', checkable, checked };

  const drawn = drawnOf(pair, turn);
  const hidden = hiddenStage(pair, drawn);
  if (hidden) return { ...extended(pair.attachment, [gateway, hidden]), outcome: 'rejected', checked };
  const loads = loadsOf(pair, drawn, turn);
  const loaded = loadedStage(pair, loads, drawn, turn);
  const outcomeMayChange = gateway.status === 'waiting' && turn.release.wire.storesOutcomes;
  if (gateway.status !== 'ok' && !outcomeMayChange && !pair.guessed) {
    if (drawn.image || loads.some(({ state }) => state === 'ok') || (drawn.card && !turn.release.wire.storesOutcomes))
      gateway = step('gateway', 'ok', 'The gateway serves it.');
    else if (loaded.status === 'failed') gateway = step('gateway', 'unknown', 'The page did not get as far as its response.');
  }
  const traced = extended(pair.attachment, [gateway, loaded, shownStage(pair, drawn, turn)]);
  const isInPage = loaded.status === 'ok' ? !drawn.errorCard : turn.endsAtGateway && loads.every(({ state }) => state === 'none');
  const outcome = reaches(traced.trail, 'failed') ? 'rejected' : gateway.status === 'ok' && isInPage ? 'delivered' : 'unknown';
  if (outcome !== 'delivered') return { ...traced, outcome, checkable, checked };
  return { ...traced, outcome, checked, media: mediaOf(pair, loads, turn) };
}

/** Says that some of several files failed, where the gateway's blocks cannot say which. */
function undecidedFailures(pairs: Pair[]): Finding[] {
  return [...groupBy(pairs, ({ oneOf }) => oneOf)].flatMap(([files = [], namesakes]) => {
    const names = namesakes.map(({ attachment }) => quote(attachment.source)).join(', ');
    return files.flatMap(({ error, name, event }) => {
      if (!error) return [];
      return observed(codeFor(error), {
        what: `The gateway refused one of ${names} (${error}), and calls it only ${quote(name)}.`,
        advice: 'Ask the gateway to check either file, which settles it.',
        events: [event],
      });
    });
  });
}

/** Older gateways copy a relative file although their Control UI prints its line as text. */
const mayArrive = ({ outcome, findings }: Attachment) =>
  outcome !== 'rejected' || findings.some(({ code }) => code === 'media/shown-as-text');

/** What the text alone suggests of a file gives way to what became of it. An odd name still explains a failure. */
export function withoutForecast(attachment: Attachment): Attachment {
  const { outcome, trail, findings } = attachment;
  const isTaken = statusOf(trail, 'gateway') === 'ok';
  const isOutdated = ({ code }: Finding) =>
    code === 'media/refused-type'
      ? isTaken || outcome !== 'unknown' || reaches(trail, 'waiting')
      : code === 'media/unexpanded' && isTaken;
  return { ...attachment, findings: findings.filter((finding) => !isOutdated(finding)) };
}

function conclude(pair: Pair, turn: ObservedTurn): Attachment {
  const { attachment, file } = pair;
  if (attachment.outcome !== 'rejected') return withoutForecast(trace(pair, turn));
  return file?.drawn
    ? trace({ file, attachment: { ...attachment, trail: unwritten('', 'In the reply.').trail } }, turn)
    : attachment;
}

/** Each attachment once, whether a reference or only a stored block names it. */
export const attachments: Check = {
  name: 'Attachments',
  only: 'page',
  run(turn, results) {
    const files = storedFiles(turn);
    const notices = files.filter(({ error }) => error === INVALID_REFERENCE);
    const { pairs, spare } = pairFiles(
      results.attachments.filter(mayArrive),
      files.filter((file) => !notices.includes(file)),
      turn,
    );
    const bySource = new Map(pairs.map((pair) => [pair.attachment.source, pair]));
    const named = results.attachments.flatMap((attachment) => {
      const pair = bySource.get(attachment.source);
      if (!mayArrive(attachment)) return attachment;
      return pair ? conclude(pair, turn) : [];
    });
    // Such a block names no file. The gateway stores one for each reference that the parser refused.
    const refused = results.attachments.filter(({ trail }) => statusOf(trail, 'parsed') === 'failed').length;
    const unnamed = [...spare, ...notices.slice(refused)].map((file) =>
      trace({ attachment: unwritten(file.name, 'Only its stored block was seen.'), file }, turn),
    );
    const all = [...named, ...unnamed];
    const reservations = all
      .filter(({ outcome, trail }) => outcome === 'delivered' && statusOf(trail, 'loaded') !== 'ok')
      .map(({ source }) => ({ unseen: `The gateway handed ${quote(source)} on, and the page was not seen to load or draw it.` }));
    return { attachments: all, findings: undecidedFailures(pairs), reservations };
  },
};
