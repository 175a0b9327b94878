import { type Fields, stringOf, stringsOf } from '../general/fields.ts';
import type { Rules } from '../openclaw/releases.ts';
import { quote } from '../problems/problem.ts';
import { channelRulesOf, UNNAMED_CHANNEL } from './channels/channel-rules.ts';
import { reportDisguised } from './disguised.ts';
import { Draft } from './draft.ts';
import { reportRepeats, withoutSent } from './media/duplicates.ts';
import { extractMedia } from './media/extract-media.ts';
import { localPath } from './media/file-name.ts';
import { maskFaults } from './media/line-faults.ts';
import { isMeantAsReference, refusalsOf } from './media/reference.ts';
import type { Outcome } from './outcome.ts';
import { Report } from './report.ts';
import { isSilent } from './silence.ts';
import { isStatusLine, withoutCitations } from './stock-text.ts';
import { findTags } from './tags/find-tags.ts';
import { addFlagFields, flagsOf } from './tags/flags.ts';
import { reportBrokenTags } from './tags/near-misses.ts';
import { removeReactions, reportUnreadReactions } from './tags/reactions.ts';
import { removeTags, sweepTags } from './tags/remove-tags.ts';
import { reportSpeech } from './tags/speech.ts';
import type { MediaDirective, Options } from './types.ts';
import { collapse, dropLeadingBlankLines, tidy } from './whitespace.ts';
import { reportWrittenCall } from './written-call.ts';
import { reportUnreadEmbeds } from './wrong-surface.ts';

function readText(text: string, rules: Rules, options: Options, report: Report) {
  const input = new Draft(text, rules);
  reportBrokenTags(input, report);
  if (!rules.reactions) reportUnreadReactions(input, report);
  reportUnreadEmbeds(input, 'a reply for a channel', report);
  const { channel = UNNAMED_CHANNEL, markdownImages } = options;
  const media = extractMedia(input, report, {
    markdownImages,
    mayHaveOwnMarkup: channel !== UNNAMED_CHANNEL && !channelRulesOf(channel),
  });
  reportSpeech(input, report, media.attached.length > 0);
  if (rules.fileUrls) for (const directive of media.attached) directive.source = localPath(directive.source);

  const hasVoiceTag = findTags(media.draft.text, 'voice', rules).some(({ start }) => !media.draft.tagCodeAt(start));
  let lines = media.draft;
  if (rules.collapsesWhitespace ? media.changed : media.changed || hasVoiceTag)
    lines = (rules.collapsesWhitespace ? collapse : dropLeadingBlankLines)(lines);
  let draft = removeTags(lines, 'voice', report);
  if (draft !== lines) draft = tidy(rules.collapsesWhitespace ? collapse(tidy(draft)) : draft);
  else if (media.changed && !rules.collapsesWhitespace) {
    const tidies =
      !draft.text.includes('[[') || findTags(draft.text, 'reply', rules).some(({ start }) => !draft.tagCodeAt(start));
    draft = tidies ? tidy(draft) : draft.trimEnd();
  }
  if (rules.reactions) draft = removeReactions(draft, report);
  const untagged = removeTags(draft, 'reply', report);
  const visible = sweepTags(untagged === draft ? draft : tidy(untagged)).text;
  reportDisguised(input, report);
  const hasNotice =
    rules.removesRefused &&
    report.directives.some(
      (found) => found.kind === 'media' && !found.accepted && found.form === 'line' && isMeantAsReference(found.source),
    );
  const silent = !hasNotice && isSilent(visible, rules);
  return { text: silent ? '' : visible, attached: media.attached, silent };
}

function finish(read: Pick<Outcome, 'text' | 'attached' | 'silent'>, rules: Rules, options: Options, report: Report): Outcome {
  const flags = flagsOf(report);
  const attached = options.sentMedia ? withoutSent(read.attached, stringsOf(options.sentMedia), rules, report) : read.attached;
  if (rules.mergesMedia && read.attached.length && !attached.length) flags.audioAsVoice = false;
  return { ...read, ...flags, attached, previews: [], isSent: true };
}

/** What a channel is handed for a reply that is only text. */
export function readReply(text: string, rules: Rules, options: Options, report: Report): Outcome {
  const read = readText(text, rules, options, report);
  reportRepeats(read.attached, text, report);
  reportWrittenCall(new Draft(text, rules), report);
  const outcome = finish(read, rules, options, report);
  if (outcome.replyToCurrent) outcome.replyToId ??= options.currentMessageId?.trim() || null;
  return outcome;
}

/** A structured reference skips the parser's checks, so it is handed on and also blamed. */
export function addStructured(source: string, form: 'field' | 'block', rules: Rules, report: Report): MediaDirective {
  const keyword = /^media:(?!\/\/)\s*/i.exec(source)?.[0];
  if (keyword) {
    const fault = {
      code: 'media/keyword-in-field',
      what: `${quote(source)} starts with the keyword of a line.`,
      effect: `Write ${quote(source.slice(keyword.length))}.`,
    } as const;
    return report.add<MediaDirective>(undefined, { kind: 'media', form, source, accepted: true }, [fault]);
  }
  const effect = 'The parser does not check references in structured fields, but the protocol does not allow this one.';
  const refusals = refusalsOf(source, rules, { bareName: true }).filter(({ code }) => code !== 'media/no-reference');
  // The gateway's own media store has a scheme that only structured references may use.
  const faults = source.startsWith('media://') ? [] : refusals.map((refusal) => ({ ...refusal, effect }));
  return report.add<MediaDirective>(undefined, { kind: 'media', form, source, accepted: true }, [
    ...faults,
    ...maskFaults(source),
  ]);
}

const payloadText = (payload: Fields): string => stringOf(payload.text) ?? stringOf(payload.message) ?? '';

/** A payload's text is parsed once more if it loses a citation, and then only its text counts. */
function sentText(parsed: string, hasMedia: boolean, rules: Rules): string {
  const uncited = withoutCitations(parsed, rules);
  const text = uncited === parsed ? parsed : readText(uncited, rules, {}, new Report()).text;
  return isStatusLine(text) && (rules.dropsStatusLines || !hasMedia) ? '' : text;
}

export function readPayload(payload: Fields, rules: Rules, options: Options, report: Report): Outcome {
  const text = payloadText(payload);
  const read = readText(text, rules, options, report);
  for (const directive of read.attached) directive.source = directive.source.trim();
  const structured = (sources: string[]) =>
    sources.flatMap((source) => (source.trim() ? addStructured(source.trim(), 'field', rules, report) : []));
  const { mediaUrl, mediaUrls } = payload;
  const listed = Array.isArray(mediaUrls) ? structured(stringsOf(mediaUrls)) : read.attached;
  const single = typeof mediaUrl === 'string' ? structured([mediaUrl]) : read.attached.slice(0, 1);
  const merged = new Set([...listed, ...single, ...(rules.mergesMedia ? read.attached : [])]);
  for (const directive of read.attached) {
    if (merged.has(directive)) continue;
    directive.accepted = false;
    const what = `The MEDIA: line for “${directive.source}” stands beside a mediaUrls field, which this release prefers.`;
    report.blame(directive, {
      code: 'media/wrong-surface',
      what,
      effect: 'The line vanishes and nothing is attached for it.',
      severity: 'error',
    });
  }
  // Naming a file in both fields is the usual way to write a payload, and no repeat.
  reportRepeats(listed, text, report);
  const firstBySource = new Map<string, MediaDirective>();
  for (const directive of merged) if (!firstBySource.has(directive.source)) firstBySource.set(directive.source, directive);

  const replyToId = stringOf(payload.replyToId);
  addFlagFields(report, {
    replyToId,
    replyToCurrent: payload.replyToCurrent === true,
    audioAsVoice: payload.audioAsVoice === true,
  });
  const attached = [...firstBySource.values()];
  const outcome = finish({ ...read, text: sentText(read.text, attached.length > 0, rules), attached }, rules, options, report);
  outcome.replyToId = replyToId ?? outcome.replyToId;
  return payload.isReasoning === true ? { ...outcome, text: '', attached: [] } : outcome;
}
