import { fieldsOf, parseJson, stringOf, stringsOf } from '../../general/fields.ts';
import { quote } from '../../problems/problem.ts';
import type { Draft } from '../draft.ts';
import { type Report, STAYS_TEXT } from '../report.ts';
import { lineFinder, seeker, slice, spanOf, trimSpan } from '../scan.ts';
import { FAMILIAR_EXTENSION, isFamiliarFile, isWebUrl, localPath } from './file-name.ts';
import { mediaLine, ownLine } from './near-misses.ts';
import { passes } from './reference.ts';

const LONGEST_PAYLOAD = 8192;
const MOST_ENDINGS = 8;

/** A payload that the model wrote out, where it had to send one. */
export function reportPayloads(draft: Draft, report: Report): void {
  const { text } = draft;
  if (!text.includes('"mediaUrl')) return;
  const [nextField, nextEnding] = [seeker(text, /"mediaUrls?"/g), seeker(text, /\}[ \t]*\r?$/gm)];
  let readUntil = 0;
  for (const { index, 0: opening } of text.matchAll(/^[ \t]{0,3}\{/gm)) {
    const start = index + opening.length - 1;
    const field = nextField(start);
    if (start < readUntil || field > start + LONGEST_PAYLOAD || draft.markdownCodeAt(start)) continue;
    const stretch = text.slice(start, start + LONGEST_PAYLOAD);
    const endings =
      nextEnding(field) < start + LONGEST_PAYLOAD ? [...stretch.matchAll(/\}(?=[ \t]*\r?$)/gm)].slice(0, MOST_ENDINGS) : [];
    const written = endings.map((ending) => stretch.slice(0, ending.index + 1)).find(parseJson);
    readUntil = written ? start + written.length : field;
    const payload = fieldsOf(written && parseJson(written));
    const sources = [...new Set(stringsOf([payload.mediaUrl, ...stringsOf(payload.mediaUrls)]))].filter((source) =>
      /^[^"\n]+$/.test(source),
    );
    if (!sources[0]) continue;
    const span = { start, end: readUntil };
    const target = stringOf(payload.replyToId)
      ? `[[reply_to:${payload.replyToId}]]`
      : payload.replyToCurrent === true && '[[reply_to_current]]';
    const meant = [
      target,
      payload.audioAsVoice === true && '[[audio_as_voice]]',
      stringOf(payload.text ?? payload.message),
      ...sources.map(mediaLine),
    ]
      .filter(Boolean)
      .join('\n');
    const what = `A payload for ${sources.map(quote).join(' and ')} is written out as text.`;
    report.add(draft, { kind: 'media', form: 'field', source: sources[0], accepted: false, span }, [
      {
        code: 'media/wrong-surface',
        what,
        effect: 'The JSON is printed, and nothing is attached.',
        severity: 'error',
        fix: { ...span, text: meant },
      },
    ]);
  }
}

const ELEMENT =
  /<(img|audio|video|source|a)\s[^<>]{0,300}?\b(?:src|href)=["']([^"'<>\n]{1,1000})["'][^<>]{0,300}>(?:[^<>\n]{0,200}<\/\1>)?/gi;
/** The Control UI opens a link to a plain path as a file of the workspace, so only these schemes are attempts. */
const LINK = /(?<!!)\[([^[\]\n]{0,200})\]\(((?:file|sandbox):[^\s()]{1,1000})\)/gi;
/** A path that no web page would use, so that its markup is not mere talk of HTML. */
const ON_DISK = /^(?:file:|sandbox:|~\/|[a-z]:[/\\]|\/(?:home|Users|root|tmp|mnt|var|data|workspace)\/)/i;

/** HTML or a link round a local file, which the browser cannot reach. */
function reportMarkup(draft: Draft, report: Report): void {
  const { text } = draft;
  const lineAt = lineFinder(text);
  for (const match of [
    ...(text.includes('<') ? text.matchAll(ELEMENT) : []),
    ...(/\]\((?:file|sandbox):/i.test(text) ? text.matchAll(LINK) : []),
  ]) {
    const { index, 1: element, 2: written = '' } = match;
    const [span, line] = [spanOf(match), lineAt(index)];
    const standsAlone =
      element !== 'a' &&
      line.end - line.start < 2000 &&
      slice(text, trimSpan(text, line)) === match[0] &&
      !/>\s*$/.test(text.slice(Math.max(0, index - 40), index));
    const isLocal = !isWebUrl(written) && !/^(?:data:|\/\/)/i.test(written) && isFamiliarFile(written);
    if (!isLocal || !(ON_DISK.test(written) || standsAlone) || draft.markdownCodeAt(index)) continue;
    const source = localPath(written.replace(/^sandbox:/i, ''));
    const labels = match[0].startsWith('[')
      ? [element]
      : [...match[0].matchAll(/\b(?:alt|title)=["']([^"']*)|>([^<]+)</gi)].map((found) => found[1] ?? found[2]);
    const caption = labels.join(': ');
    const what = `${quote(match[0])} names a local file.`;
    // A sandbox: address does not say where the gateway has the file.
    const fix = /^sandbox:/i.test(written) ? undefined : ownLine(draft, line, span, [source], caption);
    report.add(draft, { kind: 'media', form: 'image', source, accepted: false, span }, [
      { code: 'media/markup', what, effect: STAYS_TEXT, fix },
    ]);
  }
}

const DEFINITION = /^ {0,3}\[([^[\]\n]{1,200})\]: {0,8}<?([^\s<>]{1,1000})>?(?: {1,8}"([^"\n]{0,200})")?[ \t\r]{0,8}$/gm;
const IMAGE_BY_LABEL = /(?<!\\)!\[([^[\]\n]{0,200})\](?:\[([^[\]\n]{0,200})\]|(?!\())/g;

/** A Markdown image whose address is defined on another line attaches nowhere, even where an inline one does. */
function reportImagesByLabel(draft: Draft, report: Report): void {
  const { text, rules } = draft;
  if (!text.includes('![') || !text.includes(']:')) return;
  const definitions = new Map([...text.matchAll(DEFINITION)].map((found) => [found[1]?.toLowerCase(), found]));
  const lineAt = lineFinder(text);
  for (const match of text.matchAll(IMAGE_BY_LABEL)) {
    const { index, 1: alt = '', 2: label } = match;
    const name = (label || alt).toLowerCase();
    const definition = definitions.get(name);
    const [, , source = '', title] = definition ?? [];
    if (!definition || !passes(source, rules, { bareName: true }) || draft.markdownCodeAt(index)) continue;
    // The directive is the line that holds the reference, and is listed once.
    definitions.delete(name);
    const fix = ownLine(draft, lineAt(index), spanOf(match), [source], [alt, title].filter(Boolean).join(': '));
    const what = `${quote(source)} is written as a Markdown image, by a label.`;
    report.add(draft, { kind: 'media', form: 'image', source, accepted: false, span: spanOf(definition) }, [
      { code: 'media/markdown-image', what, effect: 'It stays Markdown, and no file is sent.', fix },
    ]);
  }
}

const KIND = '[a-z_]{0,12}(?:file|img|image|photo|pic|media|voice|audio|video|attach(?:ment)?|doc(?:ument)?)';
const FILE = `((?:https?://|file:/{0,2})?[^\\n<>[\\]"':]{1,500}?${FAMILIAR_EXTENSION})`;
/** These are attempts even with a space after their colon, where “FILE: ” heads a listing. */
const MADE_UP_KEYWORD = '(?:IMAGE|PHOTO|AUDIO|VOICE|VIDEO|ATTACH(?:MENT)?|(?:SEND|ATTACH|UPLOAD)_[A-Z]{3,10})';
/** The ways of other chat systems, and those that a model makes up: a pair of tags, an attribute, brackets, or another keyword. */
const WRAPPED = [
  new RegExp(`[<[]${KIND}[>\\]] ?${FILE} ?[<[]/${KIND}[>\\]]`, 'gi'),
  new RegExp(`(?:\\[|<(?!(?:img|audio|video)\\s))${KIND} (?:path|file|src|url)=["']${FILE}["'] ?/?[>\\]]`, 'gi'),
  new RegExp(`\\[\\[?(?!media:)(?:CQ:${KIND},file=|${KIND}: ?(?=[\\w.~-]*/))${FILE}\\]\\]?(?!\\()`, 'gi'),
  new RegExp(`!\\[\\[${FILE}\\]\\]`, 'gi'),
  new RegExp(`^(?:${MADE_UP_KEYWORD}: ?|(?:FILE|DOC(?:UMENT)?):)(?! |//)${FILE}$`, 'gm'),
  // The gateway tells the model of a user's file in this way, and the model answers in kind.
  new RegExp(`\\[media attached(?: \\d+/\\d+)?: ${FILE}(?: \\([\\w/+.-]{1,100}\\))?(?: \\| [^\\s\\]]{1,500})?\\]`, 'gi'),
];

/** Most replies have neither an extension before a bracket or a quote, nor another keyword, and are spared those searches. */
const MAY_BE_WRAPPED = /\.\w{1,8} ?[<[\]"'(|]|:(?<=[A-Z]{3}:)(?<!MEDIA:)/;

function reportWrappedFiles(draft: Draft, report: Report): void {
  const { text } = draft;
  if (!MAY_BE_WRAPPED.test(text)) return;
  for (const pattern of WRAPPED) {
    const lineAt = lineFinder(text);
    for (const match of text.matchAll(pattern)) {
      const [source, span] = [localPath(match[1] ?? ''), spanOf(match)];
      if (!/[/\\]/.test(source) || draft.markdownCodeAt(span.start)) continue;
      const fix = ownLine(draft, lineAt(span.start), span, [source]);
      report.add(draft, { kind: 'media', form: 'image', source, accepted: false, span }, [
        { code: 'media/markup', what: `${quote(match[0])} is not OpenClaw’s way to attach a file.`, effect: STAYS_TEXT, fix },
      ]);
    }
  }
}

/** Reports attachments that were attempted in a syntax that OpenClaw does not read. `mayHaveOwnMarkup`: the channel's plugin might. */
export function reportOtherSyntax(draft: Draft, report: Report, mayHaveOwnMarkup = false): void {
  if (!mayHaveOwnMarkup) reportWrappedFiles(draft, report);
  reportPayloads(draft, report);
  reportMarkup(draft, report);
  reportImagesByLabel(draft, report);
}
