/** What differs between releases. Everything else is common to all. */
export interface Rules {
  release: string;
  /** The first version for which these rules are the closest. */
  from: string;
  /** CommonMark blocks and spans protect directives, tags too. Otherwise only top-level fences do, and not tags. */
  commonMark: boolean;
  /** Fence lines may end in CRLF, and a closing fence has nothing after it. */
  strictFences: boolean;
  /** Finding media squeezes all whitespace, in code too. */
  collapsesWhitespace: boolean;
  /** Quoted references stay as written, and rooted paths may hold spaces. */
  wholePaths: boolean;
  /** `file:` URLs are kept or decoded. Otherwise a lower-case `file://` is cut off. */
  fileUrls: boolean;
  cleansReplyIds: boolean;
  sweepsTags: boolean;
  /** NO_REPLY may be repeated or wrapped in punctuation. */
  looseSilence: boolean;
  /** All references in a payload's text join its fields, and sent paths compare normalised. */
  mergesMedia: boolean;
  readsToolMedia: boolean;
  /** The gateway moves tags into `openclawDelivery`. Otherwise the browser reads them from the text. */
  storesTags: boolean;
  showsRelativePaths: boolean;
  /** A self-closing embed can open a block that runs to a later `[/embed]`. */
  slashOpensBlock: boolean;
  /** `output_text` and base64 `audio` blocks. */
  responseBlocks: boolean;
  /** Video blocks, a preview's own sandbox, MCP apps, and one frame for an embed that repeats a block. */
  richBlocks: boolean;
  /** `ref` embeds get their HTML over the socket and run on the sandbox port. */
  widgetProxy: boolean;
}

const may: Rules = {
  release: '2026.5.7',
  from: '0',
  commonMark: false,
  strictFences: false,
  collapsesWhitespace: true,
  wholePaths: false,
  fileUrls: false,
  cleansReplyIds: false,
  sweepsTags: false,
  looseSilence: false,
  mergesMedia: false,
  readsToolMedia: true,
  storesTags: false,
  showsRelativePaths: false,
  slashOpensBlock: true,
  responseBlocks: false,
  richBlocks: false,
  widgetProxy: false,
};

const july: Rules = {
  ...may,
  release: '2026.7.1',
  from: '2026.7.0',
  strictFences: true,
  cleansReplyIds: true,
  looseSilence: true,
  readsToolMedia: false,
  slashOpensBlock: false,
  responseBlocks: true,
};

const september: Rules = {
  ...july,
  release: '2026.9.6',
  from: '2026.8.0',
  commonMark: true,
  collapsesWhitespace: false,
  wholePaths: true,
  fileUrls: true,
  sweepsTags: true,
  mergesMedia: true,
  storesTags: true,
  showsRelativePaths: true,
  richBlocks: true,
  widgetProxy: true,
};

const table = [may, july, september];

export const RELEASES = table.map((rules) => rules.release);
export const NEWEST_RELEASE = september.release;

export const isVersion = (text: string): boolean => /^v?\d{4}\.\d+/.test(text);
const compare = (a: string, b: string) => a.replace(/^v/, '').localeCompare(b, 'en', { numeric: true });

export function rulesFor(version = NEWEST_RELEASE): Rules {
  const exact = table.find((rules) => rules.release === version);
  if (exact || !isVersion(version)) return exact ?? september;
  return table.findLast((rules) => compare(version, rules.from) >= 0) ?? may;
}

/** A sentence for the user when the rules applied are not the gateway's own. */
export function rulesNotice(version: string): string | undefined {
  const { release } = rulesFor(version);
  if (release === version) return undefined;
  return isVersion(version) && compare(version, NEWEST_RELEASE) > 0
    ? `OpenClaw ${version} is newer than any release known here; using the rules of ${release}.`
    : `Using the rules of ${release}, the closest to OpenClaw ${version}.`;
}
