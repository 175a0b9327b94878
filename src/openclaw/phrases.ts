/** Words of OpenClaw's own that are read for their meaning. An export without prose keeps them. */
export const PHRASES = {
  silence: /\b(?:NO_REPLY|ANNOUNCE_SKIP|REPLY_SKIP|HEARTBEAT_OK)\b/i,
  truncated: /\.\.\.\(truncated\)\.\.\./,
  placeholder: /\[chat\.history omitted: message too large\]/,
  /** Older gateways add it once, for any number of failed files. */
  mediaFailed: /⚠️? ?Media failed/,
  /** A second final, after the message tool has sent a file. That file arrives, and those on MEDIA: lines do not. */
  mediaLost: /Media reply could not be displayed\./,
  /** It opens each line that the gateway adds about a file. */
  warningSign: /⚠️?/,
  refusedFormat: /Rejected by the local attachment allowlist/,
  fileNotFound: /File not found/,
  /** Older pages draw this passing state as they draw an error card. */
  checkingFile: /\bChecking\.\.\.$/,
  unknownTool: /\bTool [\w.:-]+ not found\b/,
  expired: /\bexpired\b/,
  /** In an embed's alert. Its other alerts are about the socket or the document. */
  sandbox: /\bsandbox/i,
  scriptError: /\(([\w.-]+)\) threw a script error after rendering: /,
  scriptErrorEnd: /(?:, line (\d+)(?:, column \d+)?)?\. Fix the script/,
  outsideFolders: /Outside allowed folders/,
  /** The reply to /pair. The code lets a device sign in. */
  setupCode: /^Setup code:\s*([\w+/=-]{16,})/m,
};
