import type { ConfigTraits, PageTraits, ParserTraits, WireTraits } from './traits.ts';

/** The parser's traits in one release, as the normalizer takes them. */
export type Rules = ParserTraits & { release: string };

export interface Release {
  /** The version that stands for its row. */
  version: string;
  /** The first version that the row covers. */
  from: string;
  rules: Rules;
  wire: WireTraits;
  page: PageTraits;
  config: ConfigTraits;
}

interface Change extends Pick<Release, 'version' | 'from'> {
  parser?: Partial<ParserTraits>;
  wire?: Partial<WireTraits>;
  page?: Partial<PageTraits>;
  config?: Partial<ConfigTraits>;
}

const OLDEST: Release = {
  version: '2026.5.7',
  from: '0',
  rules: {
    release: '2026.5.7',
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
  },
  wire: { storesOutcomes: false, removesTags: false, sessionsMustExist: false },
  page: { loadsById: false, checksFolders: true, prefetchesHistory: false },
  config: { canvasPlugin: false, pricing: true, backgroundServices: false },
};

/** Each row names only what changed since the row before. */
const CHANGES: Change[] = [
  {
    version: '2026.7.1',
    from: '2026.7.0',
    parser: {
      strictFences: true,
      cleansReplyIds: true,
      looseSilence: true,
      readsToolMedia: false,
      slashOpensBlock: false,
      responseBlocks: true,
    },
    page: { prefetchesHistory: true },
    config: { canvasPlugin: true },
  },
  {
    version: '2026.9.6',
    from: '2026.8.0',
    parser: {
      commonMark: true,
      collapsesWhitespace: false,
      wholePaths: true,
      fileUrls: true,
      sweepsTags: true,
      mergesMedia: true,
      storesTags: true,
      showsRelativePaths: true,
      richBlocks: true,
    },
    wire: { storesOutcomes: true, removesTags: true, sessionsMustExist: true },
    page: { loadsById: true, checksFolders: false },
    config: { pricing: false, backgroundServices: true },
  },
];

function changed(before: Release, { version, from, parser, wire, page, config }: Change): Release {
  return {
    version,
    from,
    rules: { ...before.rules, ...parser, release: version },
    wire: { ...before.wire, ...wire },
    page: { ...before.page, ...page },
    config: { ...before.config, ...config },
  };
}

const table = [OLDEST];
for (const change of CHANGES) table.push(changed(table.at(-1) ?? OLDEST, change));
const newest = table.at(-1) ?? OLDEST;

export const RELEASES = table.map(({ version }) => version);
export const NEWEST_RELEASE = newest.version;

export const isVersion = (text: string): boolean => /^v?\d{4}\.\d+/.test(text);
const { compare: collate } = new Intl.Collator('en', { numeric: true });
const compare = (a: string, b: string) => collate(a.replace(/^v/, ''), b);

export function releaseFor(version = NEWEST_RELEASE): Release {
  const exact = table.find((release) => release.version === version);
  if (exact || !isVersion(version)) return exact ?? newest;
  return table.findLast(({ from }) => compare(version, from) >= 0) ?? OLDEST;
}

export const rulesFor = (version?: string): Rules => releaseFor(version).rules;

/** A sentence for the user when the rules applied are not the gateway's own. */
export function rulesNotice(version: string): string | undefined {
  const { release } = rulesFor(version);
  if (release === version) return undefined;
  return isVersion(version) && compare(version, NEWEST_RELEASE) > 0
    ? `OpenClaw ${version} is newer than any release known here; using the rules of ${release}.`
    : `Using the rules of ${release}, the closest to OpenClaw ${version}.`;
}
