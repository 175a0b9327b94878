import { fileName, hasExtension, isAudio, isImage, isWebUrl } from '../../normalizer/media/file-name.ts';
import { routeOf } from '../../openclaw/routes.ts';
import { quote } from '../../problems/problem.ts';
import { subjectOf } from '../assemble/evidence.ts';
import type { AttachmentBlock } from './attachment-blocks.ts';
import { type Case, unseenNote } from './case.ts';
import { judgeLoad, type Load } from './loads.ts';
import { type Attachment, type Finding, inferred, observed, type Step, step, trailOf } from './model.ts';

const CODES: Record<string, Finding['code']> = {
  'file-not-found': 'delivery/file-not-found',
  'not-a-file': 'delivery/file-not-found',
  'unsupported-format': 'delivery/unsupported-format',
  'unsupported-media-type': 'delivery/unsupported-format',
  'outside-allowed-folders': 'delivery/outside-allowed-folders',
};
const codeFor = (gatewayCode = '') => (Object.hasOwn(CODES, gatewayCode) ? CODES[gatewayCode] : undefined);

/** The gateway's newest answer to "can you serve this file?". */
export function checkOf(source: string, context: Case) {
  const fact = context.facts(`check ${source}`, { cached: true }).findLast((found) => found.kind === 'http' && found.check);
  return fact?.kind === 'http' && fact.check ? { ...fact.check, key: fact.key } : undefined;
}

function gatewayRefusal(source: string, block: AttachmentBlock | undefined, context: Case): Finding | undefined {
  const check = checkOf(source, context);
  const refused = check?.available === false ? check : undefined;
  // The check can refuse a file that is then delivered; delivery has the last word.
  if (block ? !block.error : !refused) return undefined;
  const code = codeFor(block?.error) ?? codeFor(refused?.code) ?? 'delivery/failed';
  const said = [...new Set([block?.error, refused?.code ?? refused?.reason])].filter(Boolean).join(', ');
  const events = [block?.event, refused?.key].filter((key) => key !== undefined);
  return observed(code, `The gateway refused ${quote(source)} (${said}).`, 'The page shows an error card in its place.', events);
}

/** Older Control UIs compare a path with a list of folders themselves, and ask the gateway nothing if it is outside. */
function pageRefusal(source: string, blockedCard: boolean, context: Case): Finding | undefined {
  if (context.rules.showsRelativePaths || !/^(?:[/~]|[a-z]:)/i.test(source) || checkOf(source, context)) return undefined;
  const roots = context.turn.settings.config?.localMediaPreviewRoots;
  const shown = context.turn.view ? [context.turn.view.key] : [];
  if (!roots) {
    const config = judgeLoad(context.facts('config', { cached: true }), 'the page’s settings', 'json', context);
    if (config.state !== 'failed') return undefined;
    return {
      ...config.finding,
      message: `${config.finding.message} Without its settings the page knows no folders, so its “Outside allowed folders” misleads.`,
    };
  }
  const home = roots.map((root) => root.split('/.openclaw/')).find((parts) => parts.length > 1)?.[0];
  const path = (home ? source.replace(/^~(?=\/)/, home) : source).replaceAll('\\', '/').toLowerCase();
  if (!roots.some((root) => path.startsWith(`${root.replaceAll('\\', '/').toLowerCase()}/`))) {
    const what = `${quote(source)} is in none of the folders that the page previews: ${roots.join(', ')}.`;
    return (blockedCard ? observed : inferred)(
      'delivery/outside-allowed-folders',
      what,
      'The page shows a blocked card and asks the gateway nothing.',
      shown,
    );
  }
  if (!blockedCard || context.recent) return undefined;
  return observed(
    'delivery/failed',
    `The page refused ${quote(source)} without asking the gateway, although it is in an allowed folder.`,
    'It was probably drawn before the page had its settings; reload.',
    shown,
  );
}

function loadsOf(source: string, block: AttachmentBlock | undefined, context: Case): Load[] {
  const what = quote(block?.name ?? fileName(source));
  const check = judgeLoad(context.facts(`check ${source}`, { cached: true }), `the check of ${what}`, 'json', context);
  const loads = [
    judgeLoad(context.facts(`file ${source}`, { cached: true }), what, 'media', context),
    ...(check.state === 'failed' ? [check] : []),
  ];
  if (!block?.url)
    return isWebUrl(source) ? [judgeLoad(context.facts(subjectOf(routeOf(source))), what, 'media', context)] : loads;
  const own = judgeLoad(context.facts(subjectOf(routeOf(block.url)), { cached: true }), what, 'media', context);
  // From 2026.9.6 a block replaces its line, and with it whatever the line's own request came to.
  return context.rules.showsRelativePaths && own.state !== 'none' ? [own] : [own, ...loads];
}

function mediaOf(source: string, block: AttachmentBlock | undefined, loads: Load[], context: Case): Attachment['media'] {
  const kind =
    block?.kind === 'image' || isImage(source) ? 'image' : block?.kind === 'audio' || isAudio(source) ? 'audio' : undefined;
  const ticket = block?.artifactId ? context.facts(`download ${block.artifactId}`, { cached: true }).at(-1) : undefined;
  const granted =
    ticket?.kind === 'answer' && ticket.url ? (context.turn.settings.config?.basePath ?? '') + ticket.url : undefined;
  const url = granted ?? loads.flatMap((load) => (load.state === 'ok' && load.url.includes('mediaTicket=') ? load.url : []))[0];
  return kind && url ? { kind, url } : undefined;
}

/** Follows an attachment that the parser accepted, or that the gateway acted on, to the page. */
export function traceAttachment(attachment: Attachment, block: AttachmentBlock | undefined, context: Case): Attachment {
  const { source } = attachment;
  const name = block?.name ?? fileName(source);
  const cards = context.bubbles?.flatMap((bubble) => bubble.cards).filter(({ text }) => name && text.includes(name)) ?? [];
  const image = context.bubbles
    ?.flatMap((bubble) => bubble.images)
    .find((shown) => shown.loaded && shown.name.includes(name.replace(/\.\w+$/, '')));
  const blockedCard = cards.some(({ blocked }) => blocked);
  const conclude = (
    outcome: Attachment['outcome'],
    findings: Finding[],
    steps: Step[],
    media?: Attachment['media'],
  ): Attachment => ({
    ...attachment,
    outcome,
    media,
    findings: [...attachment.findings, ...findings],
    trail: trailOf([...attachment.trail, ...steps]),
  });

  const refusal = gatewayRefusal(source, block, context);
  // A refused check is only a hint until the gateway has rewritten the message.
  const undecided = !block && context.recent && context.rules.storesTags;
  if (refusal && !undecided) return conclude('rejected', [refusal], [step('gateway', 'failed', refusal.message)]);
  if (block && !block.url && !block.artifactId && !block.inline) {
    const empty = observed(
      'delivery/failed',
      `The stored ${block.kind} block has neither data nor a URL.`,
      'There is nothing to show or play.',
      [block.event],
    );
    return conclude('rejected', [empty], [step('gateway', 'failed', empty.message)]);
  }
  const refusedByPage = pageRefusal(source, blockedCard, context);
  const loads = loadsOf(source, block, context);
  const failures = [
    ...(refusedByPage ? [refusedByPage] : []),
    ...loads.flatMap((load) => (load.state === 'failed' ? load.finding : [])),
  ];
  const loaded = loads.find((load) => load.state === 'ok');
  const granted = block?.drawn === true || checkOf(source, context)?.available === true;
  const seen = image !== undefined || cards.some(({ blocked }) => !blocked);

  let gateway = step(
    'gateway',
    'unknown',
    'The gateway has not said. Ask it to check the file, or read `openclaw logs --follow`.',
  );
  if (granted || loaded) gateway = step('gateway', 'ok', block ? `Stored as ${block.kind}.` : 'The gateway serves it.');
  else if (context.recent && !failures.length && !seen)
    gateway = step('gateway', 'waiting', 'The outcome arrives a few seconds after the reply.');
  const [failure] = failures;
  if (failure && !loaded && !image) return conclude('rejected', failures, [gateway, step('loaded', 'failed', failure.message)]);

  const unclear = loads.find((load) => load.state === 'unclear');
  const loadStep =
    loaded?.state === 'ok'
      ? step('loaded', 'ok', loaded.note)
      : step(
          'loaded',
          seen ? 'ok' : 'unknown',
          unclear?.state === 'unclear' ? unclear.note : 'No request was seen; files load when opened or scrolled to.',
        );
  let shownNote = image ? 'An image.' : 'A card.';
  if (!image && isWebUrl(source) && !hasExtension(name))
    shownNote = 'A file card: no type was supplied, and the URL has no extension.';
  if (blockedCard) shownNote += ' The error card beside it is a leftover reference to the same file.';
  const shown = seen ? step('shown', 'ok', shownNote) : step('shown', 'unknown', unseenNote(context));
  return conclude(
    granted || loaded || seen ? 'delivered' : 'unknown',
    failures,
    [gateway, loadStep, shown],
    mediaOf(source, block, loads, context),
  );
}
