import type { ConsoleEntry } from '../../../events/widget.ts';
import { groupBy } from '../../../general/group-by.ts';
import { HIGHEST_HEIGHT } from '../../../normalizer/embeds/attributes.ts';
import { type EmbedTarget, embedKeyOf } from '../../../openclaw/embed-target.ts';
import { authorsLine, GUARD_LINES } from '../../../openclaw/widget-document.ts';
import { HEIGHTS, WIDGET } from '../../../openclaw/widget-protocol.ts';
import { quote } from '../../../problems/problem.ts';
import type { Resource } from '../../assemble/evidence.ts';
import { type WidgetLoad, widgetResource } from '../../assemble/widget-loads.ts';
import type { ObservedTurn } from '../check.ts';
import { type Finding, observed } from '../finding.ts';
import type { Embed } from '../turn.ts';
import { relativeFinding } from './document.ts';
import { isAtSandbox } from './sandbox.ts';
import type { Given } from './tracer.ts';

/** Margins and a scroll bar make a document a little taller than what it shows. */
const SLACK = 24;
/** Of each kind. The console has them all. */
const MOST_FINDINGS = 3;

const loadsOf = (target: EmbedTarget, { record }: ObservedTurn) => [
  widgetResource(embedKeyOf(target), record.runId),
  widgetResource(embedKeyOf(target)),
];
const reportOf = ({ preview }: Embed) => ({ name: 'script-error', id: preview?.viewId ?? '' }) as const;
const pinOf = ({ preview }: Embed, { record }: ObservedTurn) =>
  ({ name: 'pinned', id: `${record.sessionKey} ${preview?.boardWidgetName}` }) as const;

export const behaviourNeeds = (embed: Embed, target: EmbedTarget, turn: ObservedTurn): Resource[] => [
  ...loadsOf(target, turn),
  reportOf(embed),
  ...(embed.preview?.boardWidgetName ? [pinOf(embed, turn)] : []),
];

/** The last load decides, as for a request. One that the page dropped halfway, or hid, does not undo what a whole one showed. */
export function lastLoad(target: EmbedTarget, turn: ObservedTurn): WidgetLoad | undefined {
  const loads = loadsOf(target, turn)
    .flatMap((resource) => turn.evidence(resource))
    .sort((a, b) => a.key - b.key);
  const [last, whole] = [loads.at(-1), loads.findLast(({ size }) => size?.width)];
  return last && whole && last.entries.length <= whole.entries.length ? whole : last;
}

/** An entry whose line counts in the author's own code, with that line's text as its detail. */
export function inAuthorsCode<Entry extends ConsoleEntry>(entry: Entry, html: string | undefined): Entry {
  if (entry.type !== 'exception' || entry.source || !entry.line || html === undefined) return entry;
  const { line, text } = authorsLine(html, entry.line, entry.column) ?? {};
  return { ...entry, line, column: undefined, detail: text };
}

export const placeOf = ({ source, line }: ConsoleEntry): string =>
  line ? `line ${line}${source ? ` of ${source}` : ''}` : (source ?? '');

function entryFinding(entry: WidgetLoad['entries'][number], name: string): Finding | undefined {
  const { type, text, detail } = entry;
  const events = [entry.event];
  const place = placeOf(entry);
  switch (type) {
    case 'exception':
      return observed('widget/script-error', {
        what: `${name} threw “${text}”${place && ` at ${place}`}${detail ? `: ${detail}` : '.'}`,
        events,
      });
    case 'rejection':
      return observed('widget/script-error', { what: `${name} left a promise rejected with “${text}”.`, events });
    case 'blocked':
      return observed('widget/blocked-resource', { what: `The ${detail} policy of ${name} blocked ${quote(text)}.`, events });
    case 'failed':
      return observed('widget/failed-resource', { what: `The <${detail}> ${quote(text)} in ${name} did not load.`, events });
    case 'dropped-prompt':
      return observed('widget/prompt-dropped', { what: `${name} sent ${quote(text)}, but ${detail}.`, events });
    default:
      return undefined;
  }
}

/** A blocked element also fails, and the browser can give only the origin of what it blocked. */
export const wasBlocked = ({ text }: ConsoleEntry, entries: ConsoleEntry[]) =>
  entries.some((other) => other.type === 'blocked' && text.startsWith(other.text));

const failedAsRelative = ({ type, text }: ConsoleEntry) => type === 'failed' && !/^(?:\w+:|\/\/|$)/.test(text);

/** A relative address leads to the sandbox, whose policy may block it. */
const blockedAsRelative = ({ type, text }: ConsoleEntry, html: Given | undefined) =>
  type === 'blocked' && html && isAtSandbox(text, html);

/** The HTML does not show what a script adds, and may itself be among missed events. */
function relativeFailures(entries: WidgetLoad['entries'], name: string): Finding | undefined {
  const failed = entries.filter(failedAsRelative).slice(0, MOST_FINDINGS);
  return relativeFinding(
    name,
    failed.map(({ text }) => text),
    failed.map(({ event }) => event),
  );
}

function entryFindings(entries: WidgetLoad['entries'], hasRelative: boolean, name: string, html: Given | undefined): Finding[] {
  const isNamed = (entry: ConsoleEntry) =>
    (entry.type === 'failed' && wasBlocked(entry, entries)) ||
    (hasRelative && (failedAsRelative(entry) || blockedAsRelative(entry, html)));
  const distinct = new Map(
    entries.filter((entry) => !isNamed(entry)).map((entry) => [`${entry.type} ${entry.text} ${entry.line}`, entry]),
  );
  const findings = [...distinct.values()].flatMap((entry) => entryFinding(entry, name) ?? []);
  return [...groupBy(findings, ({ code }) => code).values()].flatMap((same) => same.slice(0, MOST_FINDINGS));
}

function clipping({ size }: WidgetLoad, target: EmbedTarget, name: string, html: Given | undefined): Finding | undefined {
  if (!size?.width || size.contentHeight <= size.height + SLACK || target.kind === 'mcp-app') return undefined;
  if (html?.html.includes(WIDGET.size) && size.height < HEIGHTS.most) return undefined;
  const fits = size.contentHeight <= HIGHEST_HEIGHT;
  return observed('widget/clipped', {
    what: `${name} is ${size.contentHeight} px tall, in a frame of ${size.height} px.`,
    effect: 'The rest can only be scrolled to.',
    advice: fits
      ? `Write height="${size.contentHeight}".`
      : size.height < HEIGHTS.most
        ? 'Use show_widget, whose widgets size themselves.'
        : 'Make it shorter.',
    events: [size.event],
  });
}

/** Where the document cannot be heard, the page's own report of its first error is all there is. */
function reportedError(embed: Embed, turn: ObservedTurn, html: Given | undefined): WidgetLoad['entries'] {
  const { message, line, key } = turn.evidence(reportOf(embed)).at(-1) ?? {};
  if (message === undefined || key === undefined) return [];
  const own = html && line && line > GUARD_LINES ? line - GUARD_LINES : undefined;
  return [inAuthorsCode({ type: 'exception', text: message, line: own, event: key }, html?.html)];
}

function grantFinding(embed: Embed, name: string, turn: ObservedTurn): Finding | undefined {
  const pin = embed.preview?.boardWidgetName ? turn.evidence(pinOf(embed, turn)).at(-1) : undefined;
  if (pin?.grant !== 'rejected' || turn.mayHaveHealed(pin.key)) return undefined;
  return observed('widget/grant-refused', {
    what: `What ${name} asks for on the dashboard was refused.`,
    effect: 'Its requests there fail.',
    events: [pin.key],
  });
}

/** An event's key holds only within one log, so it stays out of what is reported. */
const withoutEvent = <Said extends { event: number }>({ event: _key, ...said }: Said) => said;

/** Adds what an embed's document did in the page. */
export function withBehaviour(
  embed: Embed,
  target: EmbedTarget,
  name: string,
  html: Given | undefined,
  turn: ObservedTurn,
): Embed {
  const load = lastLoad(target, turn);
  const entries = load ? load.entries.map((entry) => inAuthorsCode(entry, html?.html)) : reportedError(embed, turn, html);
  // A later load, or a later size, may be among missed events.
  const isCurrent = !turn.mayHaveHealed(load?.key ?? entries[0]?.event ?? 0);
  // The browser names the policy behind a failure a moment later, which a load that was dropped halfway never tells.
  const mayLackPolicy = turn.hasGap && !load?.size;
  const isSure = ({ code }: Finding) => isCurrent && !(mayLackPolicy && code === 'widget/failed-resource');
  const isInHtml = embed.findings.some(({ code }) => code === 'widget/relative-resource');
  const hasNoFolder = target.kind === 'by-id' && (html !== undefined || turn.hasGap);
  const relative = hasNoFolder && !isInHtml ? relativeFailures(entries, name) : undefined;
  const found = [
    relative,
    ...entryFindings(entries, isInHtml || relative !== undefined, name, html),
    load && clipping(load, target, name, html),
  ].filter((finding) => finding !== undefined);
  return {
    ...embed,
    findings: [
      ...embed.findings,
      ...found.map((finding): Finding => (isSure(finding) ? finding : { ...finding, severity: 'info' })),
      ...[grantFinding(embed, name, turn) ?? []].flat(),
    ],
    console: load && { entries: entries.map(withoutEvent), dropped: load.dropped, size: load.size && withoutEvent(load.size) },
  };
}
