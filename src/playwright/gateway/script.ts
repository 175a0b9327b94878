import { type Fields, fieldsOf, listOf, stringOf } from '../../general/fields.ts';
import { textsOf } from '../../openclaw/blocks.ts';
import { PHRASES } from '../../openclaw/phrases.ts';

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

/** What a tool gave the model. In a string, it stands for its text. */
export interface ToolOutput {
  name: string;
  text: string;
}

type PlainReply = string | ScriptedCall;

/** A function is given the results of the tools that the call before it ran. */
export type Reply = PlainReply | ((call: { results: ToolOutput[] }) => PlainReply | Promise<PlainReply>);

const HINT = 'I am a scripted model. Start a message with “say ” and I answer with the rest of it.';
const AFTER_TOOLS = 'Done.';
const AFTER_WIDGET_ERROR = 'The page woke me, because a widget’s script threw. A real model would fix it now.';

/** The gateway puts a time and blocks of metadata before the user's words, and a line about itself after them. */
const BEFORE_PROMPT = /^(?:\[[^\]\n]*\d{4}-\d\d-\d\d[^\]\n]*\] |[^\n]*\n```json\n[\s\S]*?\n```\n\n)+/;
const AFTER_PROMPT = /\n\nRuntime: agent=[^\n]*$/;

const promptOf = (message: Fields) => textsOf(message).join('\n').replace(BEFORE_PROMPT, '').replace(AFTER_PROMPT, '');

function resultsIn(messages: Fields[]): ToolOutput[] {
  const last = messages.findLastIndex(({ role }) => role === 'assistant');
  const calls = listOf(messages[last]?.tool_calls).map(fieldsOf);
  return messages.slice(last + 1).flatMap((message) => {
    const name = stringOf(fieldsOf(calls.find(({ id }) => id === message.tool_call_id)?.function).name) ?? '';
    const text = textsOf(message).join('\n');
    return message.role === 'tool' ? Object.defineProperty({ name, text }, 'toString', { value: () => text }) : [];
  });
}

/** The replies that each prompt gets, one for each call of the model. */
export class Script {
  readonly #replies = new Map<string, Reply[]>();
  #forNextPrompt?: Reply[];
  #thrown?: { error: unknown };

  /** For a prompt whose words are not known beforehand. */
  setNext(replies: Reply[] | undefined): void {
    this.#forNextPrompt = replies;
  }

  /** A reply that is a function runs in the model's server, where a test would never hear of what it throws. */
  rethrow(): void {
    const thrown = this.#thrown;
    this.#thrown = undefined;
    if (thrown) throw thrown.error;
  }

  /** With no replies, the prompt's are forgotten. */
  set(prompt: string, replies: Reply[] | undefined): void {
    this.#replies.delete(prompt.trim());
    if (replies) this.#replies.set(prompt.trim(), replies);
  }

  clear(): void {
    this.#replies.clear();
    this.#forNextPrompt = this.#thrown = undefined;
  }

  async next(messages: Fields[]): Promise<ScriptedCall> {
    const reply = this.#replyTo(messages);
    try {
      const plain = typeof reply === 'function' ? await reply({ results: resultsIn(messages) }) : reply;
      return typeof plain === 'string' ? { text: plain } : plain;
    } catch (error) {
      this.#thrown = { error };
      return { error: `A scripted reply threw: ${error}` };
    }
  }

  /** The conversation itself says which call this is, so a repeated or an extra call upsets nothing. */
  #replyTo(messages: Fields[]): Reply {
    const opening = messages[messages.findLastIndex(({ role }) => role !== 'user') + 1];
    if (opening && this.#forNextPrompt && !PHRASES.scriptError.test(promptOf(opening))) {
      this.set(promptOf(opening), this.#forNextPrompt);
      this.#forNextPrompt = undefined;
    }
    let calls = 0;
    for (const message of messages.toReversed()) {
      if (message.role === 'assistant') calls++;
      const replies = message.role === 'user' ? this.#repliesTo(promptOf(message)) : undefined;
      if (replies) return replies[calls] ?? (messages.at(-1)?.role === 'tool' ? AFTER_TOOLS : HINT);
    }
    return HINT;
  }

  #repliesTo(prompt: string): Reply[] | undefined {
    const exact = this.#replies.get(prompt.trim());
    if (exact) return exact;
    // After a stop or a failure, the gateway puts a note or the last prompt before the new one.
    const known = [...this.#replies].findLast(([words]) => prompt.trimEnd().endsWith(words))?.[1];
    // The words of that error are the widget's, and must not be taken for a request to say something.
    if (PHRASES.scriptError.test(prompt)) return known ?? [AFTER_WIDGET_ERROR];
    const said = /(?:^|\n\n)(?:\[[^\]\n]*\] )?say ([\s\S]*)/.exec(prompt)?.[1];
    return said === undefined ? known : [said];
  }
}
