import { parseUrl } from '../../general/fields.ts';
import { isCanvasPath } from '../../openclaw/routes.ts';
import { quote } from '../../problems/problem.ts';
import { frameAddress } from '../frame.ts';
import { isFamiliarFile, localPath } from '../media/file-name.ts';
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
      fix: attribute.value ? setValue(attribute, attribute.value) : undefined,
    }));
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
export function addressFaults(preview: Preview, allowExternal: boolean | undefined, attribute?: Attribute): Fault[] {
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

/** A file that can be attached was meant to be, so the whole shortcode becomes its line. */
function asAttachment(fault: Fault, text: string, shortcode: Shortcode, { url = '' }: Preview): Fault {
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
    fix: ownLine(text, line, shortcode, [localPath(url)]),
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

export function strayCloserFault(start: number): Fault {
  const span = { start, end: start + '[/embed]'.length };
  return { code: 'embed/stray-closer', what: '“[/embed]” closes nothing.', effect: STAYS_TEXT, span, fix: { ...span, text: '' } };
}

/** What is surprising about a shortcode that renders. */
export function renderedFaults(
  text: string,
  shortcode: Shortcode,
  attributes: Attribute[],
  preview: Preview,
  allowExternal?: boolean,
): Fault[] {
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
        fix: meant && !named.has(meant) ? rename(attribute, meant) : remove(text, attribute),
      };
    });
  return [
    ...addressFaults(preview, allowExternal, named.get('url')).map((fault) => asAttachment(fault, text, shortcode, preview)),
    ...bodyFaults(text, shortcode),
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
  const what = alias ? `The embed has ${quote(alias.name)}, which is not read.` : 'The embed names no document.';
  return [
    { code: 'embed/no-source', what, effect: STAYS_TEXT, fix: alias && rename(alias, meantName(alias.name) ?? '') },
    ...faults,
  ];
}
