/** How a release's parsers read a reply. */
export interface ParserTraits {
  /** CommonMark code protects MEDIA: lines and embeds. Otherwise only fences at the margin do. */
  commonMark: boolean;
  /** CommonMark code protects tags. Otherwise nothing does. */
  codeProtectsTags: boolean;
  /** Markdown images are read as CommonMark has them. Otherwise by their brackets alone. */
  parsesImages: boolean;
  /** Fence lines may end in CRLF, and a closing fence has nothing after it. */
  strictFences: boolean;
  /** Finding media squeezes all whitespace, in code too. */
  collapsesWhitespace: boolean;
  /** Finding an embed trims the text and its blank lines. */
  trimsAroundEmbeds: boolean;
  /** Tidying spares every line that is indented by four, code or not. */
  sparesIndentedLines: boolean;
  /** CommonMark code protects speech tags. Otherwise closed fences, backticks and indented lines do. */
  codeProtectsSpeech: boolean;
  /** The page takes a leading timestamp off a reply, as it does off a prompt. */
  dropsTimestamps: boolean;
  /** Rooted paths may hold spaces. */
  spacedPaths: boolean;
  /** Quoted references stay as written. */
  literalQuotes: boolean;
  /** `file:` URLs are kept or decoded. Otherwise a lower-case `file://` is cut off. */
  fileUrls: boolean;
  cleansReplyIds: boolean;
  sweepsTags: boolean;
  /** `[[react:X]]` acts on channels. */
  reactions: boolean;
  /** The forms in which NO_REPLY silences a reply, besides the bare token and a JSON action. */
  silence: readonly ('repeated' | 'after reasoning' | 'JSON string' | 'punctuated')[];
  /** A payload's text loses the citation markers of model providers. */
  dropsCitations: boolean;
  /** A stock status line is dropped even from a payload that has media. */
  dropsStatusLines: boolean;
  /** All references in a payload's text join its fields, and sent paths compare normalised. */
  mergesMedia: boolean;
  readsToolMedia: boolean;
  /** Local paths are taken from the tools of bundled plugins too. Otherwise only from the gateway's own. */
  trustsBundledPlugins: boolean;
  /** A reply that is only a tool call written as text is run as a real call. */
  runsWrittenCalls: boolean;
  /** The gateway moves tags, speech tags too, into `openclawDelivery`. Otherwise the browser reads them from the text. */
  storesTags: boolean;
  showsRelativePaths: boolean;
  /** A self-closing embed can open a block that runs to a later `[/embed]`. */
  slashOpensBlock: boolean;
  /** `input_text` and `output_text` blocks. */
  responseBlocks: boolean;
  /** `audio` blocks that have a `source`. */
  audioBlocks: boolean;
  /** Video blocks, a preview's own sandbox, and MCP Apps. */
  richBlocks: boolean;
  /** A `canvas` block with no preview still counts as a canvas. */
  keepsEmptyCanvas: boolean;
  /** Of `/__openclaw__/canvas`, the gateway serves only `documents/<id>/<file>`. */
  servesOnlyDocuments: boolean;
  /** A MEDIA: line of two or more quoted names attaches each. */
  quotedLists: boolean;
  /** `media://inbound/ID` is a reference. */
  inboundMedia: boolean;
  /** A refused URL or path leaves the text, and the gateway stores an `invalid-reference` block for it. */
  removesRefused: boolean;
  /** A lone carriage return ends a line, and a Markdown image can span lines. */
  looseLineBreaks: boolean;
  /** An embed of a YouTube address gets a card of its own, with no setting. */
  youTubeCards: boolean;
  /** An embed that repeats a `canvas` block gets no frame of its own. */
  mergesCanvases: boolean;
}

/** What a release's gateway sends and stores. */
export interface WireTraits {
  /** A stored message is rewritten with a block, or an error block, in place of each MEDIA: line. */
  storesOutcomes: boolean;
  /** Every stored copy has lost its tags, the one on disk too. Otherwise the disk has the model's exact text. */
  removesTags: boolean;
  /** Every stored answer names its run. Where that is not known, one is matched to a run by its order and its words. */
  namesRuns: boolean;
  /** Its log is known to tell of each message that Telegram refuses, in the lines of `log-lines.ts`. */
  logsRefusals: boolean;
  /** A link to a session works only once the session has been created. */
  sessionsMustExist: boolean;
}

/** What a release's Control UI does with what it receives. */
export interface PageTraits {
  /** `ref` embeds get their HTML over the socket and run on the sandbox port. */
  loadsById: boolean;
  /** It compares a path with a list of folders itself, and asks the gateway nothing about one outside them. */
  checksFolders: boolean;
  /** It also asks for the history of sessions that are not on screen. */
  prefetchesHistory: boolean;
}

/** Which settings a release's configuration file takes. It refuses any that it does not know. */
export interface ConfigTraits {
  /** The canvas host is a plugin, which has to be allowed. */
  canvasPlugin: boolean;
  /** Model prices are fetched unless `models.pricing` is off. */
  pricing: boolean;
  /** Telemetry, catalogue refreshes, favicons, a utility model and tool search exist, and are on unless turned off. */
  backgroundServices: boolean;
}
