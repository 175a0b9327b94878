const CARD = '.chat-assistant-attachment-card';

/** All that is known of the Control UI's markup, in every release. */
export const SELECTORS = {
  app: 'openclaw-app',
  /** Any text box: it shows that the chat is on screen, whatever its markup. */
  textBox: 'openclaw-app textarea',
  password: '.login-gate input[type="password"]',
  signIn: '.login-gate__connect',
  activePane: 'openclaw-chat-pane.chat-pane-cache__pane--active',
  composer: '.agent-chat__composer-combobox textarea, .agent-chat__input textarea',
  /** The greeting of an empty chat, or a message. Until one shows, the page is loading and may ignore Send. */
  loaded: '.agent-chat__welcome, .chat-group',
  send: ':is(.chat-send-btn--send, [class="chat-send-btn"]:not([type="submit"])):enabled',
  stop: '.chat-send-btn--stop',
  group: '.chat-group',
  promptGroup: '.user',
  bubble: '.chat-bubble:not(.chat-bubble--tool-shell, .chat-reading-indicator)',
  streaming: '.streaming',
  text: '.chat-text',
  image: 'img.chat-message-image',
  card: CARD,
  blockedCard: `${CARD}--blocked`,
  embed: '.chat-tool-card__preview[data-kind="canvas"]',
  embedAlert: '[role="alert"]',
} as const;

/** A bubble's message id and Markdown. Older releases have neither. */
export const ENTRY_ID = 'data-entry-id';
export const MESSAGE_TEXT = 'data-message-text';
