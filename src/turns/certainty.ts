import type { Coverage, Gap } from './assemble/coverage.ts';
import type { ReadonlyRecord } from './assemble/record.ts';
import { type Finding, observed } from './receipts/finding.ts';
import type { Reservation } from './receipts/observed-turn.ts';
import { reaches, type Step, step } from './receipts/trail.ts';
import { type Attachment, allFindings, type Embed, type Results } from './turn.ts';

export interface Certain {
  results: Results;
  /** The gaps in which evidence of the turn could lie. */
  gaps: Gap[];
  /** Some of its evidence is missing or cannot be read, so a fault that was not found may be worse than any that was. */
  isPartial: boolean;
  /** What else was not seen. */
  doubts: string[];
}

function gapBehind(reservation: Reservation, record: ReadonlyRecord, coverage: Coverage): Gap | undefined {
  if ('absence' in reservation) return coverage.gapIn(record, reservation.absence);
  return 'embed' in reservation ? coverage.troubleOf(reservation.embed, reservation.after) : undefined;
}

function withoutClaims(results: Results, doubted: ReadonlyMap<Finding, Gap>): Results {
  const kept = (findings: Finding[]) => findings.filter((finding) => !doubted.has(finding));
  const notes = new Map([...doubted].map(([{ message }, { what }]) => [message, `${what}, so this may not hold: ${message}`]));
  function item<Item extends Attachment | Embed>(found: Item): Item {
    const findings = kept(found.findings);
    if (findings.length === found.findings.length) return found;
    const trail = found.trail.map((at) => (notes.has(at.note) ? step(at.name, 'unknown', notes.get(at.note) ?? '') : at));
    const hasFailed = found.outcome === 'rejected' || found.outcome === 'failed';
    const isUndone = hasFailed && !findings.some(({ severity }) => severity === 'error');
    return { ...found, findings, trail, outcome: isUndone ? 'unknown' : found.outcome };
  }
  const verdictNote = notes.get(results.verdict?.text ?? '');
  return {
    ...results,
    general: kept(results.general),
    attachments: results.attachments.map(item),
    embeds: results.embeds.map(item),
    tags: results.tags.map((tag) => ({ ...tag, findings: kept(tag.findings) })),
    verdict: verdictNote ? { status: 'unknown', text: verdictNote } : results.verdict,
  };
}

/** In a file that holds nothing of the page, a trail ends with the gateway, or with one word of what the file lacks. */
function withoutPageSteps(results: Results, { lacksPage, lacksFrames }: Coverage): Results {
  if (!lacksPage) return results;
  const isOfPage = ({ name, status }: Step) => status === 'unknown' && (name === 'shown' || (name === 'loaded' && lacksFrames));
  const ended = (trail: Step[]) =>
    lacksFrames ? trail.filter((at) => !isOfPage(at)) : trail.map((at) => (isOfPage(at) ? { ...at, note: lacksPage } : at));
  const ofEmbed = (trail: Step[]) =>
    lacksFrames && reaches(trail, 'unknown')
      ? [...trail.filter(({ status }) => status !== 'unknown'), step('gateway', 'unknown', lacksFrames)]
      : ended(trail);
  return {
    ...results,
    attachments: results.attachments.map((attachment) => ({ ...attachment, trail: ended(attachment.trail) })),
    embeds: results.embeds.map((embed) => ({ ...embed, trail: ofEmbed(embed.trail) })),
  };
}

function unreadableMarkup({ view }: ReadonlyRecord, { markupKnown }: Coverage): string | undefined {
  if (view?.unreadable) return `The page’s markup of ${view.unreadable} could not be read.`;
  return markupKnown || view ? undefined : 'Page state unavailable: this Control UI’s markup is not known.';
}

/**
 * Checks say what they saw, at its true severity. Here, and nowhere else, a claim that rests on something absent becomes
 * unknown if we were not looking. What was seen is left as it is.
 */
export function withCertainty(found: Results, reservations: Reservation[], record: ReadonlyRecord, coverage: Coverage): Certain {
  const doubted = new Map<Finding, Gap>();
  for (const finding of allFindings(found)) {
    const gap = finding.absence && coverage.gapIn(record, finding.absence);
    if (gap) doubted.set(finding, gap);
  }
  const behindTick = reservations.flatMap((reservation) => gapBehind(reservation, record, coverage) ?? []);
  const gaps = [...new Set([...coverage.gapsOf(record), ...doubted.values(), ...behindTick])];
  const results = withoutPageSteps(withoutClaims(found, doubted), coverage);
  const [first] = gaps;
  if (first) {
    const effect = 'More may have gone wrong than is listed.';
    results.general.push(
      observed('turn/frames-missing', { what: `${first.what}.`, effect, events: gaps.map(({ event }) => event) }),
    );
  }
  const lacksOpening = record.run.stream.missedOpening && !first && 'The first deltas of this run were not seen.';
  const partial = [unreadableMarkup(record, coverage), lacksOpening].filter((doubt) => typeof doubt === 'string');
  const unseen = reservations.flatMap((reservation) => ('unseen' in reservation ? reservation.unseen : []));
  const doubts = coverage.lacksFrames && results.channel?.outcome !== 'sent' ? [coverage.lacksFrames] : [...partial, ...unseen];
  return { results, gaps, isPartial: gaps.length + partial.length > 0, doubts };
}
