import { PHRASES } from '../../openclaw/phrases.ts';
import type { Send } from '../types.ts';
import type { ChannelRules } from './channel-rules.ts';

/** Errors that mean the same on every channel. */
const REMEDIES: [RegExp, string][] = [
  [
    PHRASES.notAllowedFolder,
    'Save the file in the agent’s workspace. If it is there already, the channel’s plugin refuses the gateway’s own copy of it: update OpenClaw and that plugin.',
  ],
  [/^413|too (?:large|big)/i, 'Send a smaller file, or a link.'],
  [/^429|rate.?limit/i, 'Wait for the time that the error gives, then send the reply again. The gateway has already retried it.'],
  [
    /^5\d\d|Bad Gateway|Service Unavailable|Internal Server Error|Gateway Time-?out/i,
    'Send the reply again later, unchanged. The fault is in the channel’s servers or a proxy before them.',
  ],
];

const NOT_A_PICTURE = 'Save the picture again as a plain PNG or JPEG, at most 20 times as long as it is wide.';

/** The remedy for a channel's error about a message of some kind, if its words tell one. */
export function adviceForSendError(words: string, rules: ChannelRules | undefined, kind?: Send['kind']): string | undefined {
  if (kind === 'document' && /IMAGE_PROCESS_FAILED|PHOTO_\w+/.test(words)) return NOT_A_PICTURE;
  return rules?.adviceFor(words) ?? REMEDIES.find(([cause]) => cause.test(words))?.[1];
}
