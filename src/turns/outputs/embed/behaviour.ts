import type { ConsoleEntry } from '../../../events/widget.ts';
import { groupBy } from '../../../general/group-by.ts';
import { HIGHEST_HEIGHT } from '../../../normalizer/embeds/attributes.ts';
import { type EmbedTarget, embedKeyOf } from '../../../openclaw/embed-target.ts';
import { PHRASES } from '../../../openclaw/phrases.ts';
import { documentPath, routeOf } from '../../../openclaw/routes.ts';
import { GUARD_LINES } from '../../../openclaw/widget-document.ts';
import { HEIGHTS, WIDGET } from '../../../openclaw/widget-protocol.ts';
import { quote } from '../../../problems/problem.ts';
import { type WidgetLoad, widgetResource } from '../../assemble/widget-loads.ts';
import { type Finding, observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { blockedAdvice, WITHOUT_EVAL } from './blocked.ts';
import { inAuthorsCode, isEvalAttempt, isFailedFetch, placeOf, withoutEchoes } from './console.ts';
import { factsOf, relativeFinding } from './document.ts';
import type { EmbedDetails, EmbedOutput } from './embed.ts';
import { lookFindings } from './look.ts';
import { isAtSandbox } from './sandbox.ts';
import type { Given, Traced } from './tracer.ts';

/** Margins and a scroll bar make a document a little taller than what it shows. */
const SLACK = 24;
/** Of each kind. The console has them all. */
const MOST_FINDINGS = 3;

const loadsOf = (target: EmbedTarget, { record }: ObservedTurn) => [
  widgetResource(embedKeyOf(target), record.run.id),
  widgetResource(embedKeyOf(target)),
];
const reportOf = ({ preview }: EmbedOutput) => ({ name: 'script-error', id: preview?.viewId ?? '' }) as const;
const pinOf = ({ preview }: EmbedOutput, { record }: ObservedTurn) =>
  ({ name: 'pinned', id: `${record.sessionKey} ${preview?.boardWidgetName}` }) as const;

/** The last load decides, as for a request. One that the page dropped halfway, or hid, does not undo what a whole one showed. */
export function lastLoad(target: EmbedTarget, turn: ObservedTurn): WidgetLoad | undefined {
  const loads = loadsOf(target, turn)
    .flatMap((resource) => turn.evidence(resource))
    .sort((a, b) => a.key - b.key);
  const [last, whole] = [
    loads.at(-1),
    loads.findLast(({ size, look, expectsLook }) => size?.width && (!expectsLook || look?.pending === false)),
  ];
  return last && whole && last.entries.length <= whole.entries.length ? whole : last;
}

/** Whether the page has said that one of an embed's loads was in this turn's own bubble. */
export const ranInTurn = (target: EmbedTarget, turn: ObservedTurn): boolean =>
  turn.record.run.id !== undefined && turn.evidence(widgetResource(embedKeyOf(target), turn.record.run.id)).length > 0;

/** The sandbox stops some scripts that work in a page of their own. */
function scriptAdvice(error: string): string | undefined {
  if (PHRASES.evalError.test(error)) return WITHOUT_EVAL;
  if (PHRASES.storageError.test(error))
    return 'Keep the state in variables, since the sandbox gives a widget no storage or cookies.';
  return undefined;
}

function entryFinding(
  entry: WidgetLoad['entries'][number],
  all: ConsoleEntry[],
  name: string,
  html: Given | undefined,
  target: EmbedTarget,
): Finding | undefined {
  const { type, text, detail } = entry;
  const events = [entry.event];
  const place = placeOf(entry) && ` at ${placeOf(entry)}`;
  switch (type) {
    case 'exception':
    case 'rejection':
      return observed('widget/script-error', {
        what: `${name} ${type === 'exception' ? 'threw' : 'left a promise rejected with'} “${text}”${place}${detail ? `: ${detail}` : '.'}`,
        advice: scriptAdvice(text),
        events,
      });
    case 'blocked':
      if (isEvalAttempt(entry)) return undefined;
      return observed('widget/blocked-resource', {
        what: `The ${detail} policy of ${name} blocked ${quote(text)}${place}.`,
        advice: blockedAdvice(entry, target, html),
        severity: detail === 'connect-src' && all.some(isFailedFetch) ? 'error' : undefined,
        events,
      });
    case 'error':
      return observed('widget/logged-error', {
        what: `${name} logged the error ${quote(text)}${place}.`,
        advice: scriptAdvice(text),
        events,
      });
    case 'dialog':
      return observed('widget/dialog-suppressed', {
        what: `${name} called ${detail}() with ${quote(text)}.`,
        effect: `The reader saw no dialog${detail === 'alert' ? '' : `, and the script got ${detail === 'confirm' ? 'false' : 'null'}`}.`,
        events,
      });
    case 'failed':
      return observed('widget/failed-resource', {
        what: `The <${detail}> ${quote(text)} in ${name}${place} did not load.`,
        events,
      });
    case 'dropped-prompt':
      return observed('widget/prompt-dropped', {
        what: `${name} sent ${quote(text)}, but ${detail}.`,
        advice: detail?.includes('no focus')
          ? 'Send it straight from a click handler, and click again if the page took the focus meanwhile.'
          : undefined,
        events,
      });
    default:
      return undefined;
  }
}

const failedAsRelative = ({ type, text }: ConsoleEntry) => type === 'failed' && !/^(?:\w+:|\/\/|$)/.test(text);

/** A relative address leads to the sandbox, whose policy may block it. */
const blockedAsRelative = ({ type, text }: ConsoleEntry, html: Given | undefined) =>
  type === 'blocked' && html && isAtSandbox(text, html);

/** The HTML does not show what a script adds. */
function relativeFailures(entries: WidgetLoad['entries'], name: string): Finding | undefined {
  const failed = entries.filter(failedAsRelative).slice(0, MOST_FINDINGS);
  return relativeFinding(
    name,
    failed.map(({ text }) => text),
    failed.map(({ event }) => event),
  );
}

export function entryFindings(
  entries: WidgetLoad['entries'],
  hasRelative: boolean,
  name: string,
  target: EmbedTarget,
  html: Given | undefined,
): Finding[] {
  const isNamed = (entry: ConsoleEntry) => hasRelative && (failedAsRelative(entry) || blockedAsRelative(entry, html));
  const distinct = new Map(
    withoutEchoes(entries)
      .filter((entry) => !isNamed(entry))
      .map((entry) => [`${entry.type} ${entry.text} ${entry.line}`, entry]),
  );
  const findings = [...distinct.values()].flatMap((entry) => {
    const finding = entryFinding(entry, entries, name, html, target);
    return finding ? { ...finding, line: entry.source ? undefined : entry.line, isLate: entry.isLate } : [];
  });
  return [...groupBy(findings, ({ code }) => code).values()].flatMap((same) => same.slice(0, MOST_FINDINGS));
}

/** A frame that is too short scrolls. With a look, which tells whether anything is out of reach, that is only a note. */
function clipping(
  { size, look, expectsLook }: WidgetLoad,
  target: EmbedTarget,
  name: string,
  html: Given | undefined,
): Finding | undefined {
  if (!size?.width || size.contentHeight <= size.height + SLACK || target.kind === 'mcp-app') return undefined;
  if (html?.html.includes(WIDGET.size) && size.height < HEIGHTS.most) return undefined;
  if (look?.faults.some(({ cause }) => cause === 'cut-down')) return undefined;
  const fits = size.contentHeight <= HIGHEST_HEIGHT;
  return observed('widget/clipped', {
    what: `${name} is ${size.contentHeight} px tall, in a frame of ${size.height} px.`,
    advice: fits
      ? `Write height="${size.contentHeight}".`
      : size.height < HEIGHTS.most
        ? 'Use show_widget, whose widgets size themselves.'
        : 'Make it shorter.',
    events: [size.event],
    effect: expectsLook ? 'The reader has to scroll in it.' : undefined,
    severity: expectsLook ? 'info' : undefined,
    absence: { of: 'page', after: size.event },
  });
}

/** Where the document’s console was not recorded, the page's own report of its first error is all there is. */
function reportedError(embed: EmbedOutput, turn: ObservedTurn, html: Given | undefined): WidgetLoad['entries'] {
  const { message, line, key } = turn.evidence(reportOf(embed)).at(-1) ?? {};
  if (message === undefined || key === undefined) return [];
  const own = html && !turn.isUntested && line && line > GUARD_LINES ? line - GUARD_LINES : undefined;
  return [inAuthorsCode({ type: 'exception', text: message, line: own, event: key }, html?.html)];
}

function grantFinding(embed: EmbedOutput, name: string, turn: ObservedTurn): Finding | undefined {
  const pin = embed.preview?.boardWidgetName ? turn.evidence(pinOf(embed, turn)).at(-1) : undefined;
  if (pin?.grant !== 'rejected') return undefined;
  return observed('widget/grant-refused', {
    what: `What ${name} asks for on the dashboard was refused.`,
    events: [pin.key],
  });
}

/** A pinned widget's copy in the chat has no grants, so it can fail although the widget works on the dashboard. */
const ofInlineCopy = (finding: Finding): Finding => ({
  ...finding,
  severity: 'info',
  message: `In the chat’s copy, which cannot read data: ${finding.message}`,
});

/** An event's key holds only within one log, so it stays out of what is reported. */
const withoutEvent = <Said extends { event: number; isLate?: boolean }>({ event: _key, isLate: _late, ...said }: Said) => said;

/** What an embed's document did in the page. */
export function behaviourOf(
  embed: EmbedOutput,
  { target, name }: Traced<EmbedTarget>,
  html: Given | undefined,
  turn: ObservedTurn,
): { findings: Finding[] } & Pick<EmbedDetails, 'console' | 'look'> {
  const load = lastLoad(target, turn);
  const entries = load ? load.entries.map((entry) => inAuthorsCode(entry, html?.html)) : reportedError(embed, turn, html);
  const isInHtml = target.kind === 'by-id' && html !== undefined && factsOf(html.document).relative.length > 0;
  const hasNoFolder = target.kind === 'by-id' && !turn.evidence(routeOf(documentPath(target.docId))).length;
  const relative = hasNoFolder && !isInHtml ? relativeFailures(entries, name) : undefined;
  const found = [
    relative,
    ...entryFindings(entries, isInHtml || relative !== undefined, name, target, html).map((finding) =>
      // A capture from before looks were recorded keeps its verdicts.
      finding.code === 'widget/logged-error' && !load?.expectsLook ? { ...finding, severity: 'info' as const } : finding,
    ),
    ...(load ? lookFindings(load, name, html) : []),
    load && clipping(load, target, name, html),
  ];
  return {
    findings: [
      ...found
        .filter((finding) => finding !== undefined)
        .map((finding) => (embed.preview?.boardWidgetName ? ofInlineCopy(finding) : finding)),
      ...[grantFinding(embed, name, turn) ?? []].flat(),
    ],
    look: load?.look && {
      text: load.look.text,
      width: load.look.width,
      height: load.look.height,
      partial: load.look.partial || undefined,
    },
    console: load && {
      entries: withoutEchoes(entries).map(withoutEvent),
      dropped: load.dropped,
      size: load.size && withoutEvent(load.size),
    },
  };
}
