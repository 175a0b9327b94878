/** How a release's parsers read a reply. */
export interface ParserTraits {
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
}

/** What a release's gateway sends and stores. */
export interface WireTraits {
  /** A stored message is rewritten with a block, or an error block, in place of each MEDIA: line. */
  storesOutcomes: boolean;
  /** Every stored copy has lost its tags, the one on disk too. Otherwise the disk has the model's exact text. */
  removesTags: boolean;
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
