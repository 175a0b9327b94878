import { parseUrl } from '../../general/fields.ts';
import type { Rules } from '../../openclaw/releases.ts';
import { documentIdOf, isCanvasPath } from '../../openclaw/routes.ts';
import { isYouTubeVideo } from '../../openclaw/youtube.ts';
import { quote, type Span } from '../../problems/problem.ts';
import type { Draft } from '../draft.ts';
import { frameAddress } from '../frame.ts';
import { isFamiliarFile, isWebUrl, localPath } from '../media/file-name.ts';
import { ownLine } from '../media/near-misses.ts';
import { hasScheme } from '../media/reference.ts';
import { type Fault, STAYS_TEXT } from '../report.ts';
import { slice } from '../scan.ts';
import type { Preview } from '../types.ts';
import { type Attribute, effective, HIGHEST_HEIGHT, LOWEST_HEIGHT } from './attributes.ts';
import type { Shortcode } from './find-shortcodes.ts';

const KNOWN = new Set(['ref', 'url', 'title', 'height', 'target', 'class', 'class_name', 'style']);
const MEANT: Record<string, string> = {
  src: 'url',
  href: 'url',
  id: 'ref',
  viewid: 'ref',
  preferredheight: 'height',
  preferred_height: 'height',
  classname: 'class',
  caption: 'title',
  label: 'title',
  alt: 'title',
};

const setValue = ({ written }: Attribute, value: string | number) => ({ ...written, text: `"${value}"` });
const remove = (text: string, { start, end }: Attribute) => ({
  start: text[start - 1] === ' ' && text[end] === ' ' ? start - 1 : start,
  end,
  text: '',
});
const rename = ({ start, name }: Attribute, text: string) => ({ start, end: start + name.length, text });
const meantName = (name: string) => (Object.hasOwn(MEANT, name) ? MEANT[name] : undefined);

function unquotedFaults(attributes: Attribute[], renders: boolean): Fault[] {
  return attributes
    .filter(({ quoted, name }) => !quoted && KNOWN.has(name))
    .map((attribute) => ({
      code: 'embed/unquoted-value',
      what: `The value of ${quote(attribute.name)} is not between a pair of straight quotes.`,
      effect: renders ? 'The attribute is ignored.' : 'The shortcode stays as text.',
      severity: renders ? 'warning' : 'error',
      span: attribute,
      // A quote that is left in the value shows that its end was not found.
      fix: /^[^"“‘][^"]*$|^“[^"]*”/.test(attribute.value) ? setValue(attribute, attribute.value) : undefined,
    }));
}

/** A value ends at the first quote mark of its own kind, so an apostrophe or a quotation cuts a title short. */
function cutTitleFaults(text: string, title: Attribute | undefined, { attributes }: Shortcode): Fault[] {
  if (!title) return [];
  const mark = text.charAt(title.written.start);
  const [rest = ''] = text.slice(title.end, attributes.end).split(/[\w-]+\s*=/, 1);
  if (!rest.includes(mark)) return [];
  const written = { start: title.written.start, end: title.end + rest.lastIndexOf(mark) + 1 };
  const meant = slice(text, written).slice(1, -1).replaceAll(`\\${mark}`, mark);
  return [
    {
      code: 'embed/quote-in-value',
      what: `The title ${quote(meant)} holds the mark that quotes it.`,
      effect: `It is cut to ${quote(title.value)}.`,
      span: written,
      fix: { ...written, text: `"${meant.replace(/"([^"]*)"/g, '“$1”').replaceAll('"', '”')}"` },
    },
  ];
}

function heightFaults(height: Attribute | undefined): Fault[] {
  if (!height) return [];
  const value = Number(height.value);
  const what = `The height is ${quote(height.value)}.`;
  if (value >= LOWEST_HEIGHT && value <= HIGHEST_HEIGHT) return [];
  if (Number.isFinite(value) && value > HIGHEST_HEIGHT) {
    return [
      {
        code: 'embed/height-clamped',
        what,
        effect: `It becomes ${HIGHEST_HEIGHT}.`,
        span: height,
        fix: setValue(height, HIGHEST_HEIGHT),
      },
    ];
  }
  const pixels = Number(height.value.replace(/px$/i, ''));
  const fix = pixels > 0 ? setValue(height, Math.min(Math.max(pixels, LOWEST_HEIGHT), HIGHEST_HEIGHT)) : undefined;
  return [{ code: 'embed/height-ignored', what, effect: 'The frame gets the default height.', span: height, fix }];
}

/** Why the Control UI leaves a preview's frame empty. */
export function addressFaults(
  preview: Preview,
  rules: Rules,
  allowExternal: boolean | undefined,
  attribute?: Attribute,
): Fault[] {
  if (rules.youTubeCards && isYouTubeVideo(preview.url)) return [];
  const refusal = frameAddress(preview.url, allowExternal);
  if (typeof refusal !== 'string' || !preview.url) return [];
  const url = parseUrl(preview.url, 'http://localhost');
  const path =
    url &&
    [url.pathname, `/__openclaw__${url.pathname}`, url.pathname.replace(/^.*?(?=\/__openclaw__\/(?:canvas|a2ui))/, '')].find(
      isCanvasPath,
    );
  const sameGateway = refusal === 'path' || url?.pathname.includes('/__openclaw__/');
  return [
    {
      code: refusal === 'external' ? 'embed/external-blocked' : 'embed/path-blocked',
      what: `${quote(preview.url)} is ${refusal === 'external' ? 'an absolute URL, and external embeds are off' : 'not a canvas address'}.`,
      effect: 'The page shows an empty frame and no message.',
      span: attribute,
      fix: attribute && path && sameGateway ? setValue(attribute, path + url.search + url.hash) : undefined,
    },
  ];
}

/** Why the gateway has nothing for an address that the page does frame. */
function documentFaults(named: Map<string, Attribute>, preview: Preview, rules: Rules): Fault[] {
  const [ref, url] = [named.get('ref'), named.get('url')];
  const effect = 'The page shows an error in its place.';
  if (ref && !url && /[/\\]/.test(ref.value)) {
    const id = documentIdOf(ref.value) ?? /(?:^|\/)documents\/([^/]+)/.exec(ref.value)?.[1];
    const fix = id ? setValue(ref, id) : isWebUrl(ref.value) ? rename(ref, 'url') : undefined;
    return [{ code: 'embed/invalid-ref', what: `The ref ${quote(ref.value)} is a path or an address.`, effect, span: ref, fix }];
  }
  if (ref && !url && rules.servesOnlyDocuments && /[^\w.-]/.test(ref.value)) {
    const what = `The ref ${quote(ref.value)} has other characters than letters, digits, dots, hyphens and underscores.`;
    return [{ code: 'embed/invalid-ref', what, effect, span: ref }];
  }
  if (ref && !url && /\.html?$/i.test(ref.value)) {
    const what = `The ref ${quote(ref.value)} looks like a file’s name.`;
    return [
      { code: 'embed/invalid-ref', what, effect: 'It shows only if a document has that id.', severity: 'warning', span: ref },
    ];
  }
  const address = frameAddress(preview.url);
  const path = typeof address === 'string' ? '' : address.url.pathname;
  if (!rules.servesOnlyDocuments || !url || !path.startsWith('/__openclaw__/canvas') || documentIdOf(path)) return [];
  return [{ code: 'embed/not-served', what: `${quote(url.value)} is outside canvas/documents/<id>/.`, effect, span: url }];
}

/** A file that can be attached was meant to be, so the whole shortcode becomes its line. */
function asAttachment(fault: Fault, draft: Draft, shortcode: Shortcode, { url = '', title }: Preview): Fault {
  const { text } = draft;
  const isFile =
    fault.code === 'embed/path-blocked' &&
    !fault.fix &&
    !hasScheme(localPath(url)) &&
    isFamiliarFile(url) &&
    !/\.(?:html?|svg)$/i.test(url);
  if (!isFile) return fault;
  const line = {
    start: text.lastIndexOf('\n', shortcode.start) + 1,
    end: shortcode.end + text.slice(shortcode.end, shortcode.end + 200).search(/\n|$/),
  };
  return {
    ...fault,
    what: `${quote(url)} is a file, not a canvas address.`,
    fix: ownLine(draft, line, shortcode, [localPath(url)], title),
  };
}

function bodyFaults(text: string, { body, bracket, end }: Shortcode): Fault[] {
  const content = body && slice(text, body);
  if (!content?.trim()) return [];
  const slash = text[bracket - 1] === '/' ? '' : ' /';
  return [
    {
      code: 'embed/body-discarded',
      what: `${quote(content.trim())} stands between the embed and [/embed].`,
      effect: 'The embed renders and that text is lost.',
      fix: /\[embed\s/i.test(content)
        ? { start: bracket, end: bracket, text: slash }
        : { start: bracket, end, text: `${slash}]${content}` },
    },
  ];
}

/** Tags have two pairs of brackets, so a model gives them to an embed too. */
export const isInBrackets = (text: string, { start, end }: Span): boolean => text[start - 1] === '[' && text[end] === ']';

function bracketFaults(text: string, { start, end }: Span): Fault[] {
  if (!isInBrackets(text, { start, end })) return [];
  return [
    {
      code: 'embed/misspelled',
      what: 'The embed has two pairs of brackets.',
      effect: 'It renders, and the outer pair stays as text.',
      severity: 'warning',
      fix: { start: start - 1, end: end + 1, text: text.slice(start, end) },
    },
  ];
}

export function strayCloserFault(start: number): Fault {
  const span = { start, end: start + '[/embed]'.length };
  return { code: 'embed/stray-closer', what: '“[/embed]” closes nothing.', effect: STAYS_TEXT, span, fix: { ...span, text: '' } };
}

/** What is surprising about a shortcode that renders. */
export function renderedFaults(
  draft: Draft,
  shortcode: Shortcode,
  attributes: Attribute[],
  preview: Preview,
  allowExternal?: boolean,
): Fault[] {
  const { text } = draft;
  const named = effective(attributes);
  const unknown = attributes
    .filter(({ name, quoted }) => quoted && !KNOWN.has(name))
    .map((attribute): Fault => {
      const meant = meantName(attribute.name);
      return {
        code: 'embed/unknown-attribute',
        what: `${quote(attribute.name)} is not an embed attribute.`,
        effect: 'It is ignored.',
        span: attribute,
        // A value of several words is the author's own text.
        fix:
          meant && !named.has(meant)
            ? rename(attribute, meant)
            : /\s/.test(attribute.value)
              ? undefined
              : remove(text, attribute),
      };
    });
  return [
    ...addressFaults(preview, draft.rules, allowExternal, named.get('url')).map((fault) =>
      asAttachment(fault, draft, shortcode, preview),
    ),
    ...documentFaults(named, preview, draft.rules),
    ...bodyFaults(text, shortcode),
    ...bracketFaults(text, shortcode),
    ...cutTitleFaults(text, named.get('title'), shortcode),
    ...heightFaults(named.get('height')),
    ...unquotedFaults(attributes, true),
    ...unknown,
  ];
}

/** Why a shortcode with these attributes gives no preview. */
export function unrenderedFaults(text: string, attributes: Attribute[], body = ''): Fault[] {
  const named = effective(attributes);
  const faults = unquotedFaults(attributes, false);
  const target = named.get('target');
  if (target && target.value !== 'assistant_message') {
    faults.push({
      code: 'embed/wrong-target',
      what: `The target is ${quote(target.value)}.`,
      effect: STAYS_TEXT,
      span: target,
      fix: remove(text, target),
    });
  }
  if (attributes.some(({ name, quoted, value }) => (name === 'ref' || name === 'url') && (value || !quoted))) return faults;
  if (body.trim() || named.has('html') || named.get('content_type')?.value === 'html') {
    return [
      {
        code: 'embed/inline-html',
        what: `The embed holds ${quote(body.trim() || 'HTML')} and names no document.`,
        effect: STAYS_TEXT,
      },
      ...faults,
    ];
  }
  const alias = attributes.find(({ name }) => /^(?:ref|url)$/.test(meantName(name) ?? ''));
  const fix = alias && rename(alias, /[/:]/.test(alias.value) ? 'url' : 'ref');
  const what = alias ? `The embed has ${quote(alias.name)}, which is not read.` : 'The embed names no document.';
  return [{ code: 'embed/no-source', what, effect: STAYS_TEXT, fix }, ...faults];
}
