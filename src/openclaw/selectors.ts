const CARD = '.chat-assistant-attachment-card';

/** Apart from the rest, since the scripts that every page loads need no other. */
export const APP_ELEMENT = 'openclaw-app';

/** All that is known of the Control UI's markup, in every release. */
export const SELECTORS = {
  app: APP_ELEMENT,
  /** Any text box: it shows that the chat is on screen, whatever its markup. */
  textBox: 'openclaw-app textarea:not(#openclaw-boot-composer)',
  password: '.login-gate input[type="password"]',
  signIn: '.login-gate__connect',
  /** Each has a `sessionKey` property. In the oldest releases the app is the only pane. */
  pane: 'openclaw-chat-pane',
  hiddenPane: '[aria-hidden="true"]',
  activePane: 'openclaw-chat-pane.chat-pane-cache__pane--active',
  composer: '.agent-chat__composer-combobox textarea, .agent-chat__input textarea',
  /** The greeting of an empty chat, a message, or the line that marks a reset. Until one shows, the page is loading and may ignore Send. */
  loaded: '.agent-chat__welcome, .chat-group:not([role="status"]), .chat-divider',
  send: ':is(.chat-send-btn--send, [class="chat-send-btn"]:not([type="submit"])):enabled',
  stop: '.chat-send-btn--stop',
  /** A message that the page has taken from the composer and not yet sent. A double click edits it. */
  queued: '.chat-queue__item',
  cancelEdit: '.chat-queue__edit-cancel',
  thread: '.chat-thread',
  group: '.chat-group:not([role="status"])',
  /** Newer pages keep rows ready off screen, with their text and without their pictures. */
  preparedRow: '[data-prepared-row="true"]',
  /** Input from cron or another session is drawn as the assistant's. */
  promptGroup: '.user, .chat-group--forwarded',
  row: '[data-virtual-row-key]',
  anyBubble: '.chat-bubble',
  bubble: '.chat-bubble:not(.chat-bubble--tool-shell, .chat-reading-indicator)',
  /** In a session that the page has made, it folds what a finished run said before its last answer, even across a steering prompt. */
  fold: '.chat-work-group',
  streaming: '.streaming',
  text: '.chat-text',
  image: 'img.chat-message-image',
  card: `${CARD}:not(${CARD}--checking)`,
  cardName: `${CARD}__title, ${CARD}__link`,
  blockedCard: `${CARD}--blocked`,
  /** Newer releases also mark an error card by whether a retry can help. */
  failedCard: `${CARD}--definitive, ${CARD}--recoverable`,
  embed: '.chat-tool-card__preview[data-kind="canvas"]',
  /** Each has its embed's id as a property, `docId` or `viewId`. An app's iframe is in its shadow root. */
  embedHost: 'openclaw-canvas-widget-view, mcp-app-view',
  mcpApp: 'mcp-app-view',
  widgetHost: 'openclaw-canvas-widget-view',
  youTubeCard: 'openclaw-youtube-video',
  /** Until the renderer has loaded, a diagram is a marked code block. */
  diagram: 'openclaw-mermaid, .markdown-mermaid:not(:has(openclaw-mermaid))',
  /** In a diagram's shadow root. */
  diagramPicture: '.preview > img',
  progressCard: '.session-progress-card--composer',
  question: '.chat-question-panel',
  pinned: '[data-test-id="board-widget"]',
  pinnedLoading:
    '[aria-busy="true"], [data-test-id="board-mcp-app-loading"], .board-widget__plugin-loading:not(openclaw-session-progress-widget *)',
  pinnedBody: '.board-widget__body',
  pinnedAlert:
    '[role="alert"]:not([data-test-id="board-widget-action-error"]), [data-test-id="board-rejected"], [data-test-id="board-mcp-app-stale"]',
  pinnedUnknownKind: '[data-test-id="board-disabled-plugin"]',
  pinnedAwaitsGrant: '[data-test-id="board-pending"]',
  embedAlert: '[role="alert"], .mount + .error',
} as const;

/** The run that a row of the virtual list belongs to: the one that answers, or the one that sent the prompt. */
export const runOfRow = (key = ''): string | undefined => /^(?:agent-run:\["|group:user:msg:send:)([^":]+)/.exec(key)?.[1];

/** A bubble's message id and Markdown. Older releases have neither. */
export const ENTRY_ID = 'data-entry-id';
export const MESSAGE_TEXT = 'data-message-text';

/** The method by which a pane goes to a quoted message, loading older history on the way. */
export const GO_TO_MESSAGE = 'navigateToReplyMessage';

/** The method by which a pane opens its dashboard beside the chat. */
export const SHOW_DASHBOARD = 'showDashboard';
