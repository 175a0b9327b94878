import { fileName, hasExtension, isAudio, isImage, isWebUrl } from '../../../normalizer/media/file-name.ts';
import { hasTicket, routeOf } from '../../../openclaw/routes.ts';
import { quote } from '../../../problems/problem.ts';
import { judgeLoad, type LoadVerdict } from '../../readers/page/loads/judge-load.ts';
import { pathOf } from '../../readers/page/loads/misrouted.ts';
import { awaitsPage, isViewStable, noRedraw, unseen } from '../../readers/page/view.ts';
import { inferred, observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { failedAt, type Stage, seenAt, step, unknownAt } from '../../receipts/trail.ts';
import type { Drawn } from './drawn.ts';
import type { FileDetails, FileOutput } from './file.ts';
import { nameOf, spellingsOf } from './file.ts';
import { pageRefusal } from './page-refusal.ts';

const grantOf = ({ file }: FileOutput, turn: ObservedTurn) =>
  file?.artifactId ? turn.evidence({ name: 'download', id: file.artifactId }).at(-1) : undefined;

/** The page's requests for a file by the name on its line. */
export function lineLoads(attachment: FileOutput, turn: ObservedTurn): LoadVerdict[] {
  const what = quote(attachment.file?.name ?? nameOf(attachment));
  if (isWebUrl(attachment.source))
    return [judgeLoad(turn.evidence(routeOf(attachment.source)), { what, expects: 'media' }, turn)];
  return spellingsOf(attachment).flatMap((source) => {
    const check = judgeLoad(turn.evidence({ name: 'check', source }), { what: `the check of ${what}`, expects: 'json' }, turn);
    const grantedAt = check.state === 'ok' ? check.request.time : undefined;
    const file = judgeLoad(turn.evidence({ name: 'file', source }), { what, expects: 'media', grantedAt }, turn);
    return check.state === 'ok' ? [file] : [file, check];
  });
}

/** The page's requests for a file's stored block. */
export function blockLoad(pair: FileOutput, isSpare: boolean, turn: ObservedTurn): LoadVerdict {
  const wanted = { what: quote(pair.file?.name ?? ''), expects: 'media', grantedAt: grantOf(pair, turn)?.time, isSpare } as const;
  return judgeLoad(turn.evidence(routeOf(pair.file?.url ?? '')), wanted, turn);
}

export function loadedStage(pair: FileOutput, loads: LoadVerdict[], drawn: Drawn, turn: ObservedTurn): Stage {
  const refusal = pageRefusal(pair, drawn.errorCard !== undefined, turn);
  const findings = [...(refusal ? [refusal] : []), ...loads.flatMap((load) => (load.state === 'failed' ? load.finding : []))];
  const loaded = loads.find((load) => load.state === 'ok');
  if (loaded?.request.nameless) {
    const what = `${quote(nameOf(pair))} came with no Content-Disposition header.`;
    const effect = `It is saved as ${quote(fileName(pathOf(loaded.request.url)))}.`;
    findings.push(observed('load/nameless-download', { what, effect, events: [loaded.request.key] }));
  }
  if (loaded || drawn.image) return { ...step('loaded', 'ok', loaded?.note ?? 'The page has its picture.'), findings };
  const [failure, ...others] = findings;
  // An older page asks for a file both by its block and by its line, and one may work where the other fails.
  const mayComeOtherwise = pair.file?.url && loads.length > 1 && loads.some(({ state }) => state === 'none');
  if (failure && mayComeOtherwise && turn.mayStillLoad)
    return step('loaded', 'waiting', 'One request failed; the page may make another.');
  const absence = { of: 'page', until: turn.record.view?.time } as const;
  if (failure && mayComeOtherwise)
    return failedAt('loaded', { ...failure, absence }, ...others.map((other) => ({ ...other, absence })));
  if (failure) return failedAt('loaded', failure, ...others);
  const unclear = loads.find((load) => load.state === 'unclear');
  if (unclear) return step('loaded', 'unknown', unclear.note);
  if (drawn.card) return step('loaded', 'ok', 'The page fetches this file only when the reader opens its card.');
  if (turn.lacksPage) return unknownAt('loaded', 'unknown/no-page-state', turn.lacksPage);
  if (awaitsPage(turn)) return step('loaded', 'waiting', 'The page has not loaded it yet.');
  return step('loaded', 'unknown', 'No request was seen; files load when opened or scrolled to.');
}

export function shownStage(attachment: FileOutput, drawn: Drawn, turn: ObservedTurn): Stage {
  const [{ file }, { view }] = [attachment, turn.record];
  const { image, card, errorCard, otherErrorCard } = drawn;
  if (image || card) {
    const untyped = !image && isWebUrl(attachment.source) && !hasExtension(file?.name ?? nameOf(attachment));
    const note = image ? 'An image.' : untyped ? 'A file card: no type was supplied, and the URL has no extension.' : 'A card.';
    return seenAt(
      'shown',
      otherErrorCard ? `${note} The error card beside it is for another reference, or another file of the same name.` : note,
      view?.key,
    );
  }
  const isCurrent = view && view.key > (file?.event ?? -1) && !turn.recent && isViewStable(turn);
  if (isCurrent && file?.fetchedEarlyBy !== undefined && view.bubbles.length && drawn.isAbsent) {
    const finding = inferred('delivery/failed', {
      what: `The page fetched this long reply whole before ${quote(file.name)} was added to it.`,
      effect: 'The page still draws that copy, without the file.',
      advice: 'Reload the page. To avoid it, keep a reply that has a file under 8,000 characters.',
      events: [file.fetchedEarlyBy, view.key],
      absence: noRedraw(turn),
    });
    return failedAt('shown', finding);
  }
  if (!errorCard) return unseen(turn);
  if (!isCurrent) return { ...unseen(turn), reason: 'unknown/page-error' };
  const what = `The page shows an error card for ${quote(attachment.source)}: ${quote(errorCard.text)}.`;
  if (turn.record.cardsFailedOffline)
    return unknownAt('shown', 'unknown/page-error', `${what} It was drawn while the page had lost its connection.`);
  const finding = observed('delivery/failed', {
    what,
    effect: 'No refusal by the gateway was seen.',
    advice: 'Reload the page. If the card stays, report it to OpenClaw with “Copy bug report”.',
    events: [view.key],
    absence: noRedraw(turn),
  });
  return failedAt('shown', finding);
}

/** The page neither loads nor draws the files of a message that it leaves out. */
export function hiddenStage({ file }: FileOutput, drawn: Drawn): Stage | undefined {
  if (!file?.hidden || drawn.image || drawn.card) return undefined;
  const what = `${quote(file.name)} is stored in a message whose only text is “NO_REPLY”.`;
  return failedAt('shown', inferred('reply/hidden-files', { what, effect: 'The page shows nothing.', events: [file.event] }));
}

export function mediaOf(pair: FileOutput, loads: LoadVerdict[], turn: ObservedTurn): FileDetails['media'] {
  const { source, file } = pair;
  const is = (kind: string, byName: (name: string) => boolean) => file?.kind === kind || byName(source);
  const kind = is('image', isImage) ? 'image' : is('audio', isAudio) ? 'audio' : undefined;
  const granted = grantOf(pair, turn)?.url;
  const loaded = loads.flatMap((load) => (load.state === 'ok' && hasTicket(load.request.url) ? load.request.url : []));
  const url = granted ? (turn.record.settings.config?.basePath ?? '') + granted : loaded[0];
  return kind && url ? { kind, url } : undefined;
}
