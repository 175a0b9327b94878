import { groupBy } from '../../../general/group-by.ts';
import { isWebUrl } from '../../../normalizer/media/file-name.ts';
import { routeOf } from '../../../openclaw/routes.ts';
import { quote } from '../../../problems/problem.ts';
import type { Resource } from '../../assemble/evidence.ts';
import type { Check, ObservedTurn } from '../check.ts';
import { type Finding, observed } from '../finding.ts';
import { extended, reaches, step } from '../trail.ts';
import type { Attachment } from '../turn.ts';
import { unwritten } from './announced.ts';
import { drawnOf } from './drawn.ts';
import { describeAskedCheck, spellingsOf } from './file-check.ts';
import { gatewayStage } from './gateway-stage.ts';
import { loadedStage, loadsOf, mediaOf, shownStage } from './page-stages.ts';
import { type Pair, pairFiles } from './pairing.ts';
import { codeFor } from './refusal.ts';
import { storedFiles } from './stored-files.ts';

/** Follows a reference that the parser accepted, or that the gateway acted on, to the page. */
function trace(pair: Pair, turn: ObservedTurn): Attachment {
  const checked = describeAskedCheck(pair.attachment, turn);
  const checkable = !isWebUrl(pair.attachment.source);
  let gateway = gatewayStage(pair, turn);
  if (gateway.status === 'failed' || pair.oneOf)
    return { ...extended(pair.attachment, [gateway]), outcome: pair.oneOf ? 'unknown' : 'rejected', checkable, checked };

  const drawn = drawnOf(pair, turn);
  const loads = loadsOf(pair, drawn, turn);
  const loaded = loadedStage(pair, loads, drawn, turn);
  const outcomeMayChange = gateway.status === 'waiting' && turn.release.wire.storesOutcomes;
  if (gateway.status !== 'ok' && !outcomeMayChange) {
    if (loaded.status === 'ok') gateway = step('gateway', 'ok', 'The gateway serves it.');
    else if (loaded.status === 'failed') gateway = step('gateway', 'unknown', 'The page did not get as far as its response.');
  }
  const traced = extended(pair.attachment, [gateway, loaded, shownStage(pair, drawn, turn)]);
  const isInDoubt =
    loaded.status !== 'ok' &&
    (drawn.errorCard !== undefined || loads.some(({ state }) => state === 'unclear' || state === 'failed'));
  const outcome = reaches(traced.trail, 'failed') ? 'rejected' : gateway.status === 'ok' && !isInDoubt ? 'delivered' : 'unknown';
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

function conclude(pair: Pair, turn: ObservedTurn): Attachment {
  const { attachment, file } = pair;
  if (attachment.outcome !== 'rejected') return trace(pair, turn);
  return file?.drawn
    ? trace({ file, attachment: { ...attachment, trail: unwritten('', 'In the reply.').trail } }, turn)
    : attachment;
}

const resourcesOf = (source: string): Resource[] =>
  isWebUrl(source)
    ? [routeOf(source), { name: 'check', source }]
    : [
        { name: 'check', source },
        { name: 'file', source },
      ];

/** Each attachment once, whether a reference or only a stored block names it. */
export const attachments: Check = {
  name: 'Attachments',
  needs(turn, results) {
    const files = storedFiles(turn);
    const sources = [...results.attachments.filter(mayArrive).flatMap(spellingsOf), ...files.map(({ name }) => name)];
    return [
      ...sources.flatMap(resourcesOf),
      ...files.flatMap(({ url }) => (url ? routeOf(url) : [])),
      ...files.flatMap(({ artifactId }) => (artifactId ? ({ name: 'download', id: artifactId } as const) : [])),
      ...(sources.length && turn.release.page.checksFolders ? [{ name: 'config' } as const] : []),
    ];
  },
  run(turn, results) {
    const { pairs, spare } = pairFiles(results.attachments.filter(mayArrive), storedFiles(turn), turn);
    const bySource = new Map(pairs.map((pair) => [pair.attachment.source, pair]));
    const named = results.attachments.flatMap((attachment) => {
      const pair = bySource.get(attachment.source);
      if (!mayArrive(attachment)) return attachment;
      return pair ? conclude(pair, turn) : [];
    });
    const unnamed = spare.map((file) =>
      trace({ attachment: unwritten(file.name, 'Only its stored block was seen.'), file }, turn),
    );
    return { attachments: [...named, ...unnamed], findings: undecidedFailures(pairs) };
  },
};
