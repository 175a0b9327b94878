import type { ConfigTraits, PageTraits, ParserTraits, WireTraits } from './traits.ts';

/** The parser's traits in one release, as the normalizer takes them. */
export type Rules = ParserTraits & { release: string };

export interface Release {
  /** The version that stands for its row. */
  version: string;
  /** The first and the last stable release that the row was compared with. */
  from: string;
  to: string;
  /** Its traits were read from OpenClaw's source, and no such release was run. */
  isFromSource?: boolean;
  rules: Rules;
  wire: WireTraits;
  page: PageTraits;
  config: ConfigTraits;
}

interface Change extends Pick<Release, 'from'>, Partial<Pick<Release, 'version' | 'to' | 'isFromSource'>> {
  parser?: Partial<ParserTraits>;
  wire?: Partial<WireTraits>;
  page?: Partial<PageTraits>;
  config?: Partial<ConfigTraits>;
}

const OLDEST: Release = {
  version: '2026.5.7',
  from: '2026.5.2',
  to: '2026.5.7',
  rules: {
    release: '2026.5.7',
    commonMark: false,
    codeProtectsTags: false,
    parsesImages: false,
    strictFences: false,
    collapsesWhitespace: true,
    trimsAroundEmbeds: true,
    sparesIndentedLines: true,
    codeProtectsSpeech: false,
    dropsTimestamps: false,
    spacedPaths: false,
    literalQuotes: false,
    fileUrls: false,
    cleansReplyIds: false,
    sweepsTags: false,
    reactions: false,
    silence: [],
    dropsCitations: false,
    dropsStatusLines: false,
    mergesMedia: false,
    readsToolMedia: true,
    trustsBundledPlugins: false,
    runsWrittenCalls: false,
    storesTags: false,
    showsRelativePaths: false,
    slashOpensBlock: true,
    responseBlocks: false,
    audioBlocks: false,
    richBlocks: false,
    keepsEmptyCanvas: true,
    mergesCanvases: false,
    servesOnlyDocuments: false,
    quotedLists: false,
    inboundMedia: false,
    removesRefused: false,
    looseLineBreaks: false,
    youTubeCards: false,
  },
  wire: { storesOutcomes: false, removesTags: false, namesRuns: false, logsRefusals: false, sessionsMustExist: false },
  page: { loadsById: false, checksFolders: true, prefetchesHistory: false },
  config: { canvasPlugin: false, pricing: true, backgroundServices: false },
};

/** Each row names only what changed since the row before. `npm run release -- VERSION` prints what a new one needs. */
const CHANGES: Change[] = [
  { from: '2026.5.12', parser: { dropsTimestamps: true }, config: { canvasPlugin: true } },
  { from: '2026.5.18', to: '2026.5.20', parser: { audioBlocks: true } },
  { from: '2026.5.22', parser: { dropsCitations: true } },
  { from: '2026.5.26', parser: { silence: ['repeated'] } },
  { from: '2026.5.27', to: '2026.5.28', parser: { silence: ['repeated', 'after reasoning'] } },
  { from: '2026.6.1', to: '2026.6.10', parser: { readsToolMedia: false } },
  {
    from: '2026.6.11',
    to: '2026.6.35',
    parser: { silence: ['repeated', 'after reasoning', 'JSON string'], reactions: true, responseBlocks: true },
  },
  {
    from: '2026.7.1',
    to: '2026.7.35',
    parser: {
      strictFences: true,
      cleansReplyIds: true,
      runsWrittenCalls: true,
      silence: ['repeated', 'after reasoning', 'JSON string', 'punctuated'],
      slashOpensBlock: false,
    },
    page: { prefetchesHistory: true },
  },
  {
    from: '2026.8.1',
    to: '2026.8.2',
    parser: {
      codeProtectsTags: true,
      collapsesWhitespace: false,
      spacedPaths: true,
      fileUrls: true,
      sweepsTags: true,
      reactions: false,
      dropsStatusLines: true,
      mergesMedia: true,
      storesTags: true,
      richBlocks: true,
    },
    wire: { storesOutcomes: true, removesTags: true, sessionsMustExist: true },
    config: { pricing: false, backgroundServices: true },
  },
  { from: '2026.9.1', parser: { parsesImages: true } },
  {
    from: '2026.9.2',
    parser: { codeProtectsSpeech: true, keepsEmptyCanvas: false, mergesCanvases: true },
    page: { loadsById: true },
  },
  { from: '2026.9.3', parser: { trimsAroundEmbeds: false }, page: { checksFolders: false } },
  { from: '2026.9.4', parser: { sparesIndentedLines: false } },
  { from: '2026.9.5', parser: { literalQuotes: true, showsRelativePaths: true } },
  {
    from: '2026.9.6',
    parser: { commonMark: true, servesOnlyDocuments: true, trustsBundledPlugins: true },
    wire: { namesRuns: true, logsRefusals: true },
  },
  {
    from: '2026.11.1',
    to: '2026.11.12',
    isFromSource: true,
    parser: { quotedLists: true, inboundMedia: true, removesRefused: true, looseLineBreaks: true, youTubeCards: true },
  },
];

function changed(
  before: Release,
  { from, to = from, version = from, isFromSource, parser, wire, page, config }: Change,
): Release {
  return {
    version,
    from,
    to,
    isFromSource,
    rules: { ...before.rules, ...parser, release: version },
    wire: { ...before.wire, ...wire },
    page: { ...before.page, ...page },
    config: { ...before.config, ...config },
  };
}

const table = [OLDEST];
for (const change of CHANGES) table.push(changed(table.at(-1) ?? OLDEST, change));
const newestRun = table.findLast(({ isFromSource }) => !isFromSource) ?? OLDEST;

export const ROWS: readonly Release[] = table;
export const RELEASES = table.map(({ version }) => version);
/** The newest release that was run. */
export const DEFAULT_RELEASE = newestRun.version;

export const isVersion = (text: string): boolean => /^v?\d{4}\.\d+/.test(text);
const { compare: collate } = new Intl.Collator('en', { numeric: true });
/** A suffix marks a beta or a republished build, and either is read as its release. */
const compare = (a: string, b: string) => collate(a.replace(/^v|-.*/g, ''), b);

export const isNewerThanTested = (version = ''): boolean => isVersion(version) && compare(version, newestRun.to) > 0;

/** Other projects report that later releases refuse to start with `agents.defaults.heartbeat`. */
export const hasHeartbeatSetting = (version: string): boolean => compare(version, '2026.11.5') < 0;

/** For a release between the newest that was run and the first that was read: the later rules, which it may have already. */
export function possibleRulesFor(version = ''): Rules | undefined {
  return isNewerThanTested(version) ? table.find(({ from }) => compare(version, from) < 0)?.rules : undefined;
}

export function releaseFor(version = DEFAULT_RELEASE): Release {
  const exact = table.find((release) => release.version === version);
  if (exact || !isVersion(version)) return exact ?? newestRun;
  return table.findLast(({ from }) => compare(version, from) >= 0) ?? OLDEST;
}

export const rulesFor = (version?: string): Rules => releaseFor(version).rules;

/** A sentence for the user when the rules applied are not the gateway's own. */
export function rulesNotice(version: string): string | undefined {
  const { version: release, from, to, isFromSource } = releaseFor(version);
  const basis = isFromSource ? ', which were read from its source' : '';
  if (isNewerThanTested(version))
    return `OpenClaw ${version} is newer than any release that was tested, so the rules of ${release} are used${basis}. Run \`rich-output doctor\` to check them on your release.`;
  const wasCompared = /^v?[\d.]+(?:-\d+)?$/.test(version) && compare(version, from) >= 0 && compare(version, to) <= 0;
  return wasCompared ? undefined : `Using the rules of ${release}, the closest to OpenClaw ${version}.`;
}
