import { compact, type Fields, fieldsOf, isFields, stringOf, stringsOf } from '../general/fields.ts';
import { blocksOf, withOutcomes } from '../openclaw/blocks.ts';
import type { Rules } from '../openclaw/releases.ts';
import { quote } from '../problems/problem.ts';
import { addStructured } from './channel.ts';
import { reportDisguised } from './disguised.ts';
import { Draft } from './draft.ts';
import { readCanvasBlock } from './embeds/canvas-blocks.ts';
import { extractEmbeds } from './embeds/extract-embeds.ts';
import { addressFaults } from './embeds/shortcode-faults.ts';
import { reportRepeats } from './media/duplicates.ts';
import { type Extraction, extractMedia, type MediaOptions } from './media/extract-media.ts';
import { isWebUrl } from './media/file-name.ts';
import { attachmentSource, isTextBlock, isToolMessage, reportOutcomeBlock } from './message-blocks.ts';
import type { Outcome } from './outcome.ts';
import { type Report, STAYS_TEXT } from './report.ts';
import { slice } from './scan.ts';
import { reportTokens } from './silence.ts';
import { opensWithTimestamp, withoutTimestamp } from './stock-text.ts';
import { findTags } from './tags/find-tags.ts';
import { addFlagFields, type Flags, flagsOf } from './tags/flags.ts';
import { reportBrokenTags } from './tags/near-misses.ts';
import { reportUnreadReactions } from './tags/reactions.ts';
import { removeTags, sweepTags } from './tags/remove-tags.ts';
import { removeSpeech, reportSpeech } from './tags/speech.ts';
import type { MediaDirective, Options, Preview } from './types.ts';
import { collapse, tidy } from './whitespace.ts';
import { reportWrittenCall } from './written-call.ts';
import { reportUnreadEmbeds, reportUnreadMedia } from './wrong-surface.ts';

type Content = Pick<Outcome, 'text' | 'attached' | 'previews'>;

const removeAllTags = (draft: Draft, report: Report) => removeTags(removeTags(draft, 'voice', report), 'reply', report);

/** Each run of text between attachments, and the references that are printed in place of being attached. */
function runsOf(draft: Draft, breaks: Extraction['breaks'], read: (run: Draft) => Draft): string {
  const { length } = draft.text;
  let start = 0;
  let opensItem = true;
  const runs = [...breaks, { at: length, unshown: undefined }].flatMap(({ at, unshown }) => {
    const { text } = read(
      draft.edit([
        { start: 0, end: start, text: '' },
        { start: at, end: length, text: '' },
      ]),
    );
    start = at;
    const shown = opensItem && draft.rules.dropsTimestamps ? withoutTimestamp(text) : text;
    const printed = unshown && !unshown.onlyIfAlone ? unshown.lines : [];
    // The page joins texts that no attachment parts, and looks for a timestamp at the start of each.
    opensItem = !unshown || (opensItem && !text && !printed.length);
    return [shown, ...printed];
  });
  return runs.filter(Boolean).join('\n');
}

function textWithTagsLeft({ draft, breaks }: Extraction): string {
  const changesText = breaks.filter(({ at, unshown }) => unshown || opensWithTimestamp(draft.text.slice(at, at + 100)));
  return runsOf(draft, changesText, (run) => run.trimEnd());
}

/** Older Control UIs read tags themselves. */
function textWithTagsRead({ draft, breaks, changed, attached }: Extraction, hasEmbeds: boolean, report: Report): string {
  const hasVoiceTag = findTags(draft.text, 'voice', draft.rules).length > 0;
  const squeezed = !breaks.length && (changed || hasVoiceTag) ? collapse(draft) : draft;
  // A line that vanishes leaves one run of text, so a tag can form across it.
  const parting = breaks.filter(({ unshown }) => !unshown?.onlyIfAlone);
  const text = runsOf(squeezed, parting, (run) => tidy(removeAllTags(run, report)));
  // The voice flag is read from all the runs joined.
  addFlagFields(report, { audioAsVoice: hasVoiceTag && !flagsOf(report).audioAsVoice });
  if (text || hasEmbeds || attached.length) return text;
  const alone = breaks.flatMap(({ unshown }) => unshown?.lines ?? []).join('\n');
  return alone || (Object.values(flagsOf(report)).some(Boolean) ? '' : squeezed.text);
}

/** What the browser does with one block of an assistant's text. */
function display(input: Draft, options: Options & Pick<MediaOptions, 'gatewayAttaches'>, report: Report): Content {
  const { rules } = input;
  const embeds = extractEmbeds(input, report, {
    allowExternal: options.allowExternalEmbedUrls,
    isGatewaysToRead: options.gatewayAttaches,
  });
  const media = extractMedia(embeds.draft, report, {
    absoluteOnly: !rules.showsRelativePaths,
    gatewayAttaches: options.gatewayAttaches,
  });
  const text = rules.storesTags ? textWithTagsLeft(media) : textWithTagsRead(media, embeds.previews.length > 0, report);
  return { text, attached: media.attached, previews: embeds.previews };
}

/** The Control UI shows one reply target: an id if there is one. */
function shownFlags(report: Report): Flags {
  const flags = flagsOf(report);
  return { ...flags, replyToCurrent: flags.replyToCurrent && !flags.replyToId };
}

/** Model text, as the gateway stores it and the Control UI then shows it. */
export function readModelText(text: string, rules: Rules, options: Options, report: Report): Outcome {
  const input = new Draft(text, rules);
  let draft = input;
  reportBrokenTags(draft, report);
  reportUnreadReactions(draft, report);
  if (rules.storesTags) {
    const untagged = removeAllTags(draft, report);
    draft = removeSpeech(sweepTags(untagged === draft ? draft : tidy(untagged)), report);
  } else reportSpeech(draft, report);
  const content = display(draft, { ...options, gatewayAttaches: rules.storesTags }, report);
  const isStoredWithFiles = rules.storesTags && content.attached.length > 0 && !content.previews.length;
  reportTokens(draft, isStoredWithFiles ? content.text : undefined, report);
  reportDisguised(input, report);
  reportWrittenCall(input, report);
  reportRepeats(content.attached, text, report);
  return { ...content, ...shownFlags(report), silent: false };
}

function deliveryFlags(message: Fields): Partial<Flags> {
  const { audioAsVoice, replyToCurrent, replyToId } = fieldsOf(message.openclawDelivery);
  // One field of the wrong value voids the whole record.
  const wellFormed =
    (audioAsVoice ?? true) === true && (replyToCurrent ?? true) === true && typeof (replyToId ?? '') === 'string';
  return wellFormed
    ? { audioAsVoice: audioAsVoice === true, replyToCurrent: replyToCurrent === true, replyToId: stringOf(replyToId)?.trim() }
    : {};
}

function reportLeakedTags(draft: Draft, report: Report): void {
  for (const tag of [...findTags(draft.text, 'voice', draft.rules), ...findTags(draft.text, 'reply', draft.rules)]) {
    const { name, id, start, end } = tag;
    const what = `${quote(slice(draft.text, tag))} is inside code.`;
    const faults = draft.tagCodeAt(start) ? [{ code: 'tag/in-code', what, effect: STAYS_TEXT } as const] : [];
    report.add(draft, compact({ kind: 'tag', name, id, accepted: false, span: { start, end } }), faults);
  }
}

function readOtherBlock(block: Fields, fromAssistant: boolean, rules: Rules, options: Options, report: Report): Partial<Content> {
  if (!block.type) return { text: stringOf(block.text) };
  if (block.type === 'present_view') {
    report.add(undefined, { kind: 'embed', accepted: false }, [
      { code: 'canvas/present-view', what: 'The message has a “present_view” block.', effect: 'Nothing is rendered.' },
    ]);
  }
  if (block.type === 'canvas') {
    const { preview, faults } = readCanvasBlock(block, rules);
    const blocked = preview ? addressFaults(preview, rules, options.allowExternalEmbedUrls) : [];
    report.add(undefined, compact({ kind: 'embed', accepted: preview !== undefined, preview }), [...faults, ...blocked]);
    const keptEmpty = rules.keepsEmptyCanvas && !isFields(block.preview);
    return { previews: preview || keptEmpty ? [preview] : [] };
  }
  const source = attachmentSource(block, fromAssistant, rules);
  if (source === undefined) {
    if (fromAssistant) reportOutcomeBlock(block, report);
    return {};
  }
  if (isWebUrl(source)) return { attached: [addStructured(source, 'block', rules, report)] };
  return { attached: [report.add<MediaDirective>(undefined, { kind: 'media', form: 'block', source, accepted: true })] };
}

/** A message as the Control UI receives it. Spans count through its texts joined by line feeds. */
export function readMessage(message: Fields, rules: Rules, options: Options, report: Report): Outcome {
  const role = isToolMessage(message) ? 'toolResult' : message.role;
  const place = role === 'toolResult' ? 'a tool result, or beside a tool call' : `a message with the role ${quote(String(role))}`;
  const blocks = blocksOf(withOutcomes(message));
  const stored = blocks.flatMap((block) => (block.type === 'canvas' && readCanvasBlock(block, rules).preview) || []);
  const storedKeys = new Set(
    rules.mergesCanvases ? stored.flatMap(({ viewId, url }) => [`id ${viewId ?? ''}`, `url ${url ?? ''}`]) : [],
  );
  const repeatsBlock = ({ viewId, url }: Preview) => (viewId && storedKeys.has(`id ${viewId}`)) || storedKeys.has(`url ${url}`);

  const parts: Partial<Content>[] = [];
  let offset = 0;
  let parsedText = false;
  for (const block of blocks) {
    const draft = new Draft(stringOf(block.text) ?? '', rules, offset);
    if (typeof block.text === 'string') offset += draft.text.length + 1;
    if (!isTextBlock(block, role, rules)) parts.push(readOtherBlock(block, role === 'assistant', rules, options, report));
    else if (role === 'assistant') {
      parsedText = true;
      reportBrokenTags(draft, report);
      if (rules.storesTags) reportLeakedTags(draft, report);
      const content = display(draft, options, report);
      reportDisguised(draft, report);
      parts.push({ ...content, previews: content.previews.filter((preview) => !preview || !repeatsBlock(preview)) });
    } else {
      reportUnreadMedia(draft, place, report);
      reportUnreadEmbeds(draft, place, report);
      parts.push({ text: role === 'user' || rules.dropsTimestamps ? withoutTimestamp(draft.text) : draft.text });
    }
  }

  for (const source of new Set(stringsOf([message.mediaUrl, ...stringsOf(message.mediaUrls)]))) {
    const fault = {
      code: 'media/wrong-surface',
      what: `${quote(source)} is in a field of a stored message.`,
      effect: 'It is ignored.',
    } as const;
    report.add(undefined, { kind: 'media', form: 'field', source, accepted: false }, [fault]);
  }
  if (rules.storesTags) {
    if (parsedText) addFlagFields(report, deliveryFlags(message));
    addFlagFields(report, { replyToId: stringOf(fieldsOf(message.__openclaw).replyToId)?.trim() });
  }
  const attached = parts.flatMap((part) => part.attached ?? []);
  reportRepeats(attached, '', report);
  const text = parts.flatMap((part) => (part.text?.trim() ? part.text : [])).join('\n');
  return { text, attached, previews: parts.flatMap((part) => part.previews ?? []), ...shownFlags(report), silent: false };
}
