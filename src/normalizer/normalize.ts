import { compact, type Fields, fieldsOf, isFields } from '../general/fields.ts';
import { possibleRulesFor, type Rules, rulesFor } from '../openclaw/releases.ts';
import { type Problem, problem, quote } from '../problems/problem.ts';
import { readReply } from './channel.ts';
import { channelRulesOf, withChannelOptions } from './channels/channel-rules.ts';
import { reportPlainAudio, sendsOf } from './channels/sends.ts';
import { readModelText } from './control-ui.ts';
import { applyFixes, textOf } from './input-text.ts';
import { reportRefusedTypes } from './media/refused-types.ts';
import type { Outcome } from './outcome.ts';
import { eitherReading } from './possible-rules.ts';
import { Report } from './report.ts';
import { readStructured, readUse, shapeOfInput } from './structured.ts';
import { reportIdleTags } from './tags/flags.ts';
import { withoutSpeech } from './tags/speech.ts';
import type { Use } from './tool-use.ts';
import type { Input, Normalized, Options } from './types.ts';

export const LONGEST_TEXT = 2 * 1024 * 1024;

/** Trying a fix costs a pass over the text, so the characters and passes spent on it are both bounded. */
const TRIAL_CHARACTERS = 64 * 1024;
const MOST_TRIALS = 32;

function readSurface(input: Input, rules: Rules, options: Options, report: Report): Outcome {
  if (typeof input === 'string')
    return (options.surface === 'channel' ? readReply : readModelText)(input, rules, options, report);
  return readStructured(fieldsOf(input), rules, options, report);
}

const read = (input: Input, rules: Rules, options: Options) =>
  resultOf(rules, options, (report) => readSurface(input, rules, options, report));

/** What one use of a tool attaches and shows, as `normalize` would say of it as JSON. */
export function normalizeUse(use: Use, given: Options): Normalized {
  const [rules, options] = [rulesFor(given.release), withChannelOptions(given)];
  return resultOf(rules, options, (report) => readUse({}, use, rules, options, report));
}

/** What a call of the message tool sends, its text included. */
export function normalizeMessageCall(args: Fields, given: Options): Normalized {
  const [rules, options] = [rulesFor(given.release), withChannelOptions(given)];
  return resultOf(rules, options, (report) => readUse(args, { name: 'message', args }, rules, options, report));
}

function resultOf(rules: Rules, options: Options, readInto: (report: Report) => Outcome): Normalized {
  const report = new Report();
  const whole = readInto(report);
  const { attached, previews, isSent, byTool: _, ...outcome } = whole;
  const channel = isSent ? channelRulesOf(options.channel) : undefined;
  reportIdleTags(report, channel);
  reportRefusedTypes(attached, report);
  if (channel) reportPlainAudio(whole, channel, report);
  return {
    ...outcome,
    attachments: attached.map(({ source }) => ({ source })),
    canvases: previews.map((preview) => compact({ type: 'canvas' as const, preview })),
    ...report.finish(),
    ...(channel && { sends: sendsOf(whole, withoutSpeech(outcome.text, rules), channel) }),
    rules: rules.release,
  };
}

/** Withdraws a fix that does not work where it stands, as when its edit opens a code span. */
function withdrawFailingFixes(
  input: Input,
  length: number,
  { problems, canvases }: Normalized,
  reread: (input: Input) => Normalized,
): void {
  const trials = Math.min(MOST_TRIALS, Math.floor(TRIAL_CHARACTERS / length));
  for (const found of problems.filter(({ fix }) => fix).slice(0, trials)) {
    const count = (list: Problem[]) => list.filter(({ code }) => code === found.code).length;
    const fixed = found.fix && reread(applyFixes(input, [found.fix]));
    // An embed inside a fix's span goes with it, which only the fix that makes a file of one intends.
    const losesEmbed = fixed && fixed.canvases.length < canvases.length && found.code !== 'embed/path-blocked';
    if (fixed && (losesEmbed || count(fixed.problems) >= count(problems))) delete found.fix;
  }
}

/** What OpenClaw makes of a reply, with a reason for everything that it refuses. It never throws on a string. */
export function normalize(input: Input, given: Options = {}): Normalized {
  const options = withChannelOptions(given);
  const rules = rulesFor(options.release);
  const refuse = (found: Problem) => ({ ...read('', rules, {}), problems: [found] });
  if (typeof input !== 'string' && !isFields(input))
    return refuse(problem('input/invalid', 'The input is neither a string nor an object.', 'Nothing was checked.'));
  if (typeof input !== 'string' && shapeOfInput(input) === 'unknown') {
    const fields = Object.keys(input).slice(0, 5).map(quote).join(', ');
    return refuse(problem('input/unknown-shape', `This JSON has the fields ${fields}.`, 'Nothing was checked.'));
  }
  const { length } = textOf(input);
  if (length > LONGEST_TEXT) {
    return refuse(
      problem('input/too-large', `The text is ${length.toLocaleString('en')} characters long.`, 'Nothing was checked.'),
    );
  }
  const readBy = (given: Rules) => {
    const result = read(input, given, options);
    withdrawFailingFixes(input, length, result, (fixed) => read(fixed, given, options));
    return result;
  };
  const possible = possibleRulesFor(options.release);
  return possible ? eitherReading(readBy(rules), readBy(possible), options.release ?? '') : readBy(rules);
}
