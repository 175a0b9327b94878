import type { Options, Send } from '../types.ts';
import { telegram } from './telegram.ts';

/** What the gateway hands a channel. */
export interface Outgoing {
  /** Markdown. */
  text: string;
  sources: string[];
  audioAsVoice?: boolean;
  asDocument?: boolean;
  replyTo?: string;
}

/** What is particular to one channel. */
export interface ChannelRules {
  title: string;
  options: Pick<Options, 'markdownImages'>;
  /** The settings under which `sendsOf` holds, as the end of a sentence. */
  assumes: string;
  /** The extensions that it sends as a voice note. */
  voiceTypes: string[];
  /** In bytes. */
  longestButtonValue: number;
  /** The message that a reply tag's id names, if it can name one. */
  messageIdOf(written: string): string | undefined;
  sendsOf(outgoing: Outgoing): Send[];
  /** The remedy for one of its refusals, if the words tell. */
  adviceFor(words: string): string | undefined;
}

const RULES = new Map<string | undefined, ChannelRules>([['telegram', telegram]]);

/** Nothing, for a channel of which only the general rules are known. */
export const channelRulesOf = (name: string | undefined): ChannelRules | undefined => RULES.get(name?.toLowerCase());

/** The name of the channel of a reply that is only known to have gone to one. */
export const UNNAMED_CHANNEL = 'unknown';

export const channelTitle = (name: string): string =>
  channelRulesOf(name)?.title ?? (name === UNNAMED_CHANNEL ? 'a channel' : name);

/** The options, with those that their channel implies. */
export function withChannelOptions(options: Options): Options {
  if (options.channel === undefined) return options;
  const markdownImages = options.markdownImages || channelRulesOf(options.channel)?.options.markdownImages;
  return { ...options, surface: 'channel', markdownImages };
}
