export const SEND_KINDS = ['text', 'photo', 'album', 'voice', 'audio', 'video', 'animation', 'document'] as const;
export type SendKind = (typeof SEND_KINDS)[number];

/** The methods of the Bot API that put a message in a chat. */
export const KIND_OF_METHOD: ReadonlyMap<string, SendKind> = new Map([
  ['sendMessage', 'text'],
  ['sendRichMessage', 'text'],
  ['sendPhoto', 'photo'],
  ['sendMediaGroup', 'album'],
  ['sendVoice', 'voice'],
  ['sendAudio', 'audio'],
  ['sendVideo', 'video'],
  ['sendAnimation', 'animation'],
  ['sendDocument', 'document'],
]);

/** The kind of message that an error of the gateway's Telegram client is about. */
export const refusedKindIn = (words: string): SendKind | undefined =>
  KIND_OF_METHOD.get(/'(send\w+)' failed!/.exec(words)?.[1] ?? '');

/** Telegram's own status and description, where an error quotes them. */
export const telegramWordsIn = (words: string): string => /' failed! \((\d{3}: .*)\)/.exec(words)?.[1] ?? words;

/** After this error the gateway sends the photo as a document. */
export const RESENT_AS_DOCUMENT = /'sendPhoto' failed!.*(?:PHOTO_INVALID_DIMENSIONS|PHOTO_TOO_BIG)/;
