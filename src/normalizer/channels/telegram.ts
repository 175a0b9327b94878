import { compact } from '../../general/fields.ts';
import { fileName, isAudio } from '../media/file-name.ts';
import type { Send } from '../types.ts';
import type { ChannelRules, Outgoing } from './channel-rules.ts';
import { chunksOf, visibleTextOf } from './visible-text.ts';

const LONGEST_CAPTION = 1024;
const LONGEST_MESSAGE = 4000;
const LARGEST_ALBUM = 10;
const VOICE_TYPES = ['ogg', 'oga', 'opus', 'mp3', 'm4a'];

function kindOf(name: string, { audioAsVoice, asDocument }: Outgoing): Send['kind'] {
  const extension = /\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? '';
  if (isAudio(name)) return audioAsVoice && VOICE_TYPES.includes(extension) ? 'voice' : 'audio';
  if (asDocument) return 'document';
  if (extension === 'gif') return 'animation';
  if (/^(?:png|jpe?g|webp|hei[cf]|bmp|avif)$/.test(extension)) return 'photo';
  return /^(?:mp4|mov|webm|m4v|mkv|avi)$/.test(extension) ? 'video' : 'document';
}

/** Photos in a row go together. */
function fileSends(outgoing: Outgoing): Send[] {
  const sends: Send[] = [];
  for (const name of outgoing.sources.map(fileName)) {
    const [kind, last] = [kindOf(name, outgoing), sends.at(-1)];
    const joinsLast = kind === 'photo' && (last?.kind === 'photo' || last?.kind === 'album') && last.files.length < LARGEST_ALBUM;
    if (joinsLast) Object.assign(last, { kind: 'album', files: [...last.files, name] });
    else sends.push({ kind, files: [name] });
  }
  return sends;
}

function sendsOf(outgoing: Outgoing): Send[] {
  const visible = visibleTextOf(outgoing.text);
  const [first, ...others] = fileSends(outgoing);
  const isCaption = first !== undefined && visible.text.length <= LONGEST_CAPTION;
  const texts = isCaption ? [] : chunksOf(visible, LONGEST_MESSAGE).map((text): Send => ({ kind: 'text', text, files: [] }));
  const opening = first ? [{ kind: first.kind, text: (isCaption && visible.text) || undefined, files: first.files }] : [];
  return [...opening, ...texts, ...others].map((send) => compact({ ...send, replyTo: outgoing.replyTo }));
}

const REMEDIES: [RegExp, string][] = [
  [
    /blocked by the user/,
    'Have the reader unblock the bot and write to it again, since nothing that the model writes can reach them.',
  ],
  [/was kicked|not a member|chat not found/, 'Add the bot to that chat again, or have the reader start it.'],
  [
    /not enough rights|CHAT_SEND_\w+_FORBIDDEN|CHAT_WRITE_FORBIDDEN/,
    'Have an admin of the chat let the bot send that kind of message.',
  ],
  [
    /VOICE_MESSAGES_FORBIDDEN|voice messages blocked/,
    'Leave out [[audio_as_voice]], so that it goes as plain audio, or have the reader allow voice messages in their privacy settings.',
  ],
  [
    /IMAGE_PROCESS_FAILED|PHOTO_\w+/,
    'Save the picture again as a plain PNG or JPEG, or send it as a file with the message tool and forceDocument: true.',
  ],

  [/^401/, 'Set channels.telegram.botToken to the bot’s present token.'],
];

export const telegram: ChannelRules = {
  title: 'Telegram',
  options: { markdownImages: true },
  assumes:
    'speech, block streaming and replyToMode are off, text is cut at 4,000 characters, and each file is what its name says and at most 5 MiB',
  voiceTypes: VOICE_TYPES,
  longestButtonValue: 64,
  messageIdOf: (written) => (/^-?\d+$/.test(written) ? String(Number(written)) : undefined),
  sendsOf,
  adviceFor: (words) => REMEDIES.find(([cause]) => cause.test(words))?.[1],
};
