import { decodePercent, parseUrl } from '../../general/fields.ts';

const IMAGE = 'png|jpe?g|webp|gif|hei[cf]|svg|avif|bmp';
const AUDIO = 'og[ga]|mp3|wav|flac|aac|opus|m[42]a|caf';
const OTHER = 'mp4|webm|mov|pdf|txt|md|csv|json|zip|html?|docx?|xlsx?|pptx?';

/** Extensions that mark a word as a file for a human reader. OpenClaw itself accepts any. */
export const FAMILIAR_EXTENSION = `\\.(?:${IMAGE}|${AUDIO}|${OTHER})`;

const endsIn = (extensions: string) => {
  const pattern = new RegExp(`${extensions}$`, 'i');
  return (reference: string): boolean => pattern.test(fileName(reference));
};

export const isWebUrl = (reference: string): boolean => /^https?:\/\//i.test(reference);
export const hasExtension = (text: string): boolean => /\.\w{1,10}$/.test(text.slice(-11));

/** The last path segment, which is all that the gateway's blocks say of a file. */
export function fileName(reference: string): string {
  const url = /^(?:https?|file):\/\//i.test(reference) ? parseUrl(reference) : undefined;
  const path = url ? (decodePercent(url.pathname) ?? url.pathname) : reference;
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

export const isImage = endsIn(`\\.(?:${IMAGE})`);
export const isAudio = endsIn(`\\.(?:${AUDIO})`);
export const isFamiliarFile = endsIn(FAMILIAR_EXTENSION);
export const mayBeAudio = (reference: string): boolean =>
  isAudio(reference) || /\.(?:webm|mp4)$/i.test(reference) || !isFamiliarFile(reference);

/** The path that a local `file:` URL names on a POSIX gateway; anything else is returned as it is. */
export function localPath(reference: string): string {
  const url = /^file:/i.test(reference) ? parseUrl(reference) : undefined;
  if (!url || url.hostname || /%2f|%5c/i.test(url.pathname)) return reference;
  return decodePercent(url.pathname) ?? reference;
}
