import { quote } from '../../problems/problem.ts';
import type { ChannelRules } from '../channels/channel-rules.ts';
import type { Fault } from '../report.ts';
import type { TagDirective } from '../types.ts';

/** What a model writes for an id when it means [[reply_to_current]]. */
const MEANS_CURRENT = /^(?:current|this|last)(?:[-_]?(?:message|msg))?(?:[-_]?id)?$/i;

/** The parser takes any word for an id. `channel` is given where the form of its ids is known. */
export function targetFaults({ id, span }: Pick<TagDirective, 'id' | 'span'>, channel: ChannelRules | undefined): Fault[] {
  if (!id) return [];
  const code = 'tag/not-an-id';
  const effect = 'The reply is linked to no message.';
  if (MEANS_CURRENT.test(id))
    return [
      { code, what: `${quote(id)} is taken for a message’s id.`, effect, fix: span && { ...span, text: '[[reply_to_current]]' } },
    ];
  if (!channel || channel.messageIdOf(id) !== undefined) return [];
  return [{ code, what: `${quote(id)} cannot be the id of a message on ${channel.title}.`, effect }];
}
