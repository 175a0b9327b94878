import { DROP_REASONS } from './receipts.ts';
import type { Release } from './releases.ts';

const MIB = 1024 * 1024;

/** The default of `agents.defaults.mediaMaxMb`. */
export const USUAL_LIMIT = 5 * MIB;

/** What the Control UI takes, whatever that setting says. */
export function fixedLimitOf(mimeType = ''): number {
  if (mimeType.startsWith('image/')) return 12 * MIB;
  return (/^(?:audio|video)\//.test(mimeType) ? 16 : 100) * MIB;
}

export const inMib = (bytes: number): number => Math.ceil(bytes / MIB);

/** Text in which the gateway sniffs no other type, so that it passes under the name of a text file. */
export const PLAIN_TEXT = /\.(?:log|py|[cm]?js|tsx?|sh|sql|toml|ini|conf|css|rs|go|java|c|h|cpp|rb|diff|patch)$/i;
/** These are told by their bytes, under any name. */
export const SNIFFED_TEXT = /\.(?:ics|vcf|vtt|rtf|xml|svg)$/i;
/** The gateway sends only the types on its list. It tells most by their bytes, so these are the names that such files have. */
const PASSING_TYPES = {
  pictures: 'png apng jpg jpeg gif webp heic heif avif bmp tif tiff ico psd jxl jp2',
  audio: 'mp3 mp2 m2a wav ogg oga opus flac aac m4a m4b amr aif aiff wma mid midi ac3 caf',
  video: 'mp4 m4v mov webm mkv avi flv wmv mpg mpeg ogv 3gp mts',
  documents: 'pdf doc docx xls xlsx xlsm ppt pptx',
  archives: 'zip gz tgz tar 7z',
  text: 'txt md csv json yaml yml',
};
export const PASSING_EXTENSIONS: ReadonlySet<string> = new Set(Object.values(PASSING_TYPES).join(' ').split(' '));
/** The gateway cannot prepare these for the web chat, or only with a converter that its machine may lack. */
export const OTHER_PICTURE = /\.(?:svg|bmp|tiff?|avif|ico|hei[cf])$/i;
export const WEB_PAGE = /\.html?$/i;

/** The gateway's own folder, of which only the workspace and the media folder may be sent. */
export const IN_STATE_FOLDER = /[/\\]\.openclaw[/\\](?!workspace|media|canvas)/;

/** What a channel's reader gets in place of a file that the gateway dropped, by our code for the cause. */
export function droppedFileLine(name: string, code: string | undefined, { wire }: Release): string {
  if (!wire.storesOutcomes) return '⚠️ Media failed.';
  const words = Object.entries(DROP_REASONS).find(([reason]) => code === `delivery/${reason}`)?.[1];
  return `⚠️ ${name}: ${words ?? DROP_REASONS['delivery-failed']}`;
}
