import type { Fields } from '../general/fields.ts';
import { isFields } from '../general/fields.ts';
import { blocksOf, isToolBlock } from '../openclaw/blocks.ts';
import type { Rules } from '../openclaw/releases.ts';
import { isSendingCall, onlyReads, unwrapped } from '../openclaw/tools.ts';
import { readPayload } from './channel.ts';
import { readMessage } from './control-ui.ts';
import { Draft } from './draft.ts';
import { isMessage, textOf } from './input-text.ts';
import { reportPayloads } from './media/other-syntax.ts';
import type { Outcome } from './outcome.ts';
import type { Report } from './report.ts';
import { readToolUse, toolUseIn, type Use } from './tool-use.ts';
import type { Options } from './types.ts';

const PAYLOAD_FIELDS = ['text', 'message', 'mediaUrl', 'mediaUrls', 'replyToId', 'replyToCurrent', 'audioAsVoice', 'isReasoning'];

export type Shape = 'message' | 'payload' | 'tool call' | 'tool result' | 'unknown';

export function shapeOfInput(fields: Fields): Shape {
  if (isMessage(fields)) return 'message';
  const use = toolUseIn(fields);
  if (use) return use.result ? 'tool result' : 'tool call';
  const isPayload = PAYLOAD_FIELDS.some((field) => field in fields && !isFields(fields[field]));
  return isPayload || !Object.keys(fields).length ? 'payload' : 'unknown';
}

function withUses(outcome: Outcome, uses: Use[], rules: Rules, options: Options, report: Report): Outcome {
  const carried = uses.map((use) => readToolUse(use, rules, options, report));
  return {
    ...outcome,
    attached: [...outcome.attached, ...carried.flatMap(({ attached }) => attached)],
    previews: [...outcome.previews, ...carried.flatMap(({ previews }) => previews)],
  };
}

/** The message tool's text is parsed as a reply is, but for [[reply_to_current]], which it drops. */
function readMessageText(args: Fields, rules: Rules, options: Options, report: Report): Outcome {
  const isSent = isSendingCall(args) && args.dryRun !== true;
  const { audioAsVoice, asVoice = audioAsVoice, voiceText, replyTo } = args;
  // The tool takes a written \n for a line break. A space pads it, so that positions in the text hold.
  const text = textOf(args).replaceAll('\\n', ' \n');
  const payload = isSent ? { text, audioAsVoice: asVoice && !voiceText, replyToId: replyTo } : {};
  const outcome = readPayload(payload, rules, options, report);
  return { ...outcome, replyToCurrent: false, byTool: isSent ? args : {} };
}

/** What the page or the gateway makes of the text that a tool takes or gives. */
function readToolText(fields: Fields, use: Use, rules: Rules, options: Options, report: Report): Outcome {
  if (use.args === fields) return readMessageText(fields, rules, options, report);
  if (!use.result) return { ...readPayload({}, rules, options, report), isSent: false };
  const isQuoted = onlyReads(unwrapped({ id: '', ...use })) || use.result.failed || use.name === 'message';
  const text = isQuoted ? '' : use.result.text;
  reportPayloads(new Draft(text, rules), report);
  return { ...readMessage({ role: 'toolResult', content: text }, rules, options, report), text: use.result.text };
}

export function readUse(fields: Fields, use: Use, rules: Rules, options: Options, report: Report): Outcome {
  return withUses(readToolText(fields, use, rules, options, report), [use], rules, options, report);
}

/** Reads any JSON object as what it is. */
export function readStructured(fields: Fields, rules: Rules, options: Options, report: Report): Outcome {
  if (isMessage(fields)) {
    const holders = fields.role === 'toolResult' ? [fields] : blocksOf(fields).filter(isToolBlock);
    return withUses(
      readMessage(fields, rules, options, report),
      holders.flatMap((holder) => toolUseIn(holder) ?? []),
      rules,
      options,
      report,
    );
  }
  const use = toolUseIn(fields);
  return use ? readUse(fields, use, rules, options, report) : readPayload(fields, rules, options, report);
}
