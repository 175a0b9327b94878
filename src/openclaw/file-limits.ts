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
/** Programs and databases, which are none of the kinds that it sends. */
export const OTHER_BINARY = /\.(?:exe|dll|so|bin|wasm|sqlite3?|db|parquet)$/i;
/** The gateway cannot prepare these for the web chat, or only with a converter that its machine may lack. */
export const OTHER_PICTURE = /\.(?:svg|bmp|tiff?|avif|ico|hei[cf])$/i;
export const WEB_PAGE = /\.html?$/i;

/** The gateway's own folder, of which only the workspace and the media folder may be sent. */
export const IN_STATE_FOLDER = /[/\\]\.openclaw[/\\](?!workspace|media|canvas)/;

const WHY_DROPPED = new Map<string | undefined, string>([
  ['delivery/file-not-found', 'File not found. Check the path and try again.'],
  ['delivery/unsupported-format', 'Rejected by the local attachment allowlist. Send a supported file type.'],
]);

/** What a channel's reader gets in place of a file that the gateway dropped, by our code for the cause. */
export const droppedFileLine = (name: string, code: string | undefined): string =>
  `⚠️ ${name}: ${WHY_DROPPED.get(code) ?? 'Delivery failed. Try sending this file again.'}`;
