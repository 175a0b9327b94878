/** Words of OpenClaw's own that are read for their meaning. An export without prose keeps them. */
export const PHRASES = {
  silence: /\b(?:NO_REPLY|ANNOUNCE_SKIP|REPLY_SKIP|HEARTBEAT_OK)\b/i,
  /** What the gateway takes out of the model's text before anything reads it. */
  hiddenMarkup: /<\/?(?:think(?:ing)?|thought|tool_call)>/,
  truncated: /\.\.\.\(truncated\)\.\.\./,
  placeholder: /\[chat\.history omitted: message too large\]/,
  /** Older gateways add it once, for any number of failed files. */
  mediaFailed: /⚠️? ?Media failed/,
  /** A second final, after the message tool has sent a file. That file arrives, and those on MEDIA: lines do not. */
  mediaLost: /Media reply could not be displayed\./,
  /** It opens each line that the gateway adds about a file. */
  warningSign: /⚠️?/,
  refusedFormat: /Rejected by the local attachment allowlist|Host-local media sends only allow|permits only validated plain-text/,
  overSetting: /Media exceeds [\d.]+ ?MB limit/,
  overFixedLimit: /exceeds? the [\d.,]+ ?(?:MiB byte|px width|px height|pixel|pixel input) limit/,
  damagedPicture: /Unable to determine image dimensions/,
  notAllowedFolder: /not under an allowed directory/,
  syntaxError: /widget_code has a JavaScript syntax error in inline script \d+ at line (\d+)/,
  emptyReport: /Reports require pin=true/,
  /** What the message tool says of a file that fails for a reason that it does not give. */
  fileFailed: /Delivery failed\.|could not be prepared/,
  fileNotFound: /[Ff]ile not found/,
  /** What Telegram's client says of a refusal. */
  refusedCall: /'send\w+' failed!/,
  /** Older pages draw this passing state as they draw an error card. */
  checkingFile: /\bChecking\.\.\.$/,
  /** What an error card says after its file's name. */
  cardFailure: /\b(?:Not sent|Unavailable)\b/,
  outsideSandbox: /Path escapes sandbox root/,
  noSuchAnchor: /board widget anchor not found/,
  emptyText: /\bempty text\b/,
  metricValue: /\bitems\W+\d+\W+value\b/,
  taskStarted: /Background task started[\w ]*(?:\([\w-]+\))?/,
  refusedRead: /board widget (?:tool is not granted|data binding is not allowed): ([\w.:-]+)/,
  unknownTool: /\bTool ([\w.:-]+) not found\b/,
  /** Why an MCP App could not be made, or a call of an MCP tool failed. */
  wrongAppType: /resource must use text\/html;profile=mcp-app/,
  noSuchResource: /\b(?:not found|received 0|Unknown resource)\b/,
  serverGone: /\bConnection closed\b|\bNot connected\b|\bis disconnected\b/,
  /** What the gateway makes of an MCP audio block. */
  audioBlock: /\[audio [\w.+-]+\/[\w.+;= -]+\]/,
  appsOff: /\bMCP App runtime is unavailable\b/,
  /** A view that the gateway has built again from the transcript may call nothing. */
  readOnlyView: /\bview is read-only\b/,
  appTooLarge: /\bMCP App (?:resource|view data) exceeds \d+ bytes/,
  appRateLimit: /\bMCP App request (?:rate|concurrency) limit reached/,
  modelContext: /\bMCP App (?:structured )?model context\b/,
  noSuchMethod: /\bMethod not found\b/,
  notAppCallable: /\bis not app-callable\b/,
  /** The browser's words for what a policy stops: what was blocked, and the errors that follow. */
  policyDirective: /\b(?:connect|script|style|img|font|media|frame)-src\b|\bbase-uri\b|^(?:alert|confirm|prompt)$/,
  evalBlocked: /^(?:wasm-)?eval$/,
  evalError: /\bEvalError\b|\bunsafe-eval\b|\bblocked by CSP\b/,
  storageError: /'(?:localStorage|sessionStorage|cookie)' property (?:from|on) '\w+': The document is sandboxed/,
  fetchError: /\bTypeError: (?:Failed to fetch|NetworkError when attempting)/,
  /** What a script engine says of the usual mistakes, less the names in it. */
  scriptFault:
    /\bUncaught\b|\b(?:Type|Reference|Syntax|Range)?Error\b|Cannot (?:read|set) properties of (?:null|undefined)|is not (?:defined|a function|iterable)|Unexpected (?:token|identifier|end of input)|has already been declared/,
  expired: /\bexpired\b/,
  /** In an embed's alert. Its other alerts are about the socket or the document. */
  sandbox: /\bsandbox/i,
  scriptError: /\(([\w.-]+)\) threw a script error after rendering: /,
  scriptErrorEnd: /(?:, line (\d+)(?:, column \d+)?)?\. Fix the script/,
  outsideFolders: /Outside allowed folders/,
  /** The reply to /pair. The code lets a device sign in. */
  setupCode: /^Setup code:\s*([\w+/=-]{16,})/m,
};
