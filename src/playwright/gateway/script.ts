import { type Fields, stringOf } from '../../general/fields.ts';
import { textsOf } from '../../openclaw/blocks.ts';

/** What the model answers to one call. */
export interface ScriptedCall {
  text?: string;
  thinking?: string;
  tools?: { name: string; args: unknown }[];
  /** The model stops after its first line of text until this resolves. */
  held?: Promise<unknown>;
  /** The provider refuses the call with this message. */
  error?: string;
}

export type Reply = string | ScriptedCall;

const HINT = 'I am a scripted model. Start a message with “say ” and I answer with the rest of it.';
const AFTER_TOOLS = 'Done.';

/** The gateway puts a time and blocks of metadata before the user's words, and a line about itself after them. */
const BEFORE_PROMPT = /^(?:\[[^\]\n]*\d{4}-\d\d-\d\d[^\]\n]*\] |[^\n]*\n```json\n[\s\S]*?\n```\n\n)+/;
const AFTER_PROMPT = /\n\nRuntime: agent=[^\n]*$/;

const promptOf = (message: Fields) => textsOf(message).join('\n').replace(BEFORE_PROMPT, '').replace(AFTER_PROMPT, '');

/** The replies that each prompt gets, one for each call of the model. */
export class Script {
  readonly #replies = new Map<string, Reply[]>();

  set(prompt: string, replies: Reply[]): void {
    this.#replies.delete(prompt.trim());
    this.#replies.set(prompt.trim(), replies);
  }

  delete(prompt: string): void {
    this.#replies.delete(prompt.trim());
  }

  clear(): void {
    this.#replies.clear();
  }

  /** The conversation itself says which call this is, so a repeated or an extra call upsets nothing. */
  next(messages: Fields[]): ScriptedCall {
    let calls = 0;
    for (const message of messages.toReversed()) {
      if (message.role === 'assistant') calls++;
      const replies = message.role === 'user' ? this.#repliesTo(promptOf(message)) : undefined;
      const reply = replies && (replies[calls] ?? (messages.at(-1)?.role === 'tool' ? AFTER_TOOLS : HINT));
      if (reply !== undefined) return stringOf(reply) === undefined ? (reply as ScriptedCall) : { text: String(reply) };
    }
    return { text: HINT };
  }

  #repliesTo(prompt: string): Reply[] | undefined {
    const exact = this.#replies.get(prompt.trim());
    if (exact) return exact;
    // After a stop or a failure, the gateway puts a note or the last prompt before the new one.
    const said = /(?:^|\n\n)(?:\[[^\]\n]*\] )?say ([\s\S]*)/.exec(prompt)?.[1];
    return said === undefined ? [...this.#replies].findLast(([known]) => prompt.trimEnd().endsWith(known))?.[1] : [said];
  }
}
