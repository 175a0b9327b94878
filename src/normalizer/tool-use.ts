import { type Fields, fieldsOf, isFields, listOf, parseJson, stringOf } from '../general/fields.ts';
import { type ToolResult, type ToolUse, toolResultOf } from '../openclaw/messages.ts';
import type { Rules } from '../openclaw/releases.ts';
import { AUDIO_BLOCK, asHandedOn, IMAGE_BLOCK, mcpFileBlocks, namedPaths } from '../openclaw/returned-files.ts';
import {
  type FieldReference,
  isMcpResult,
  isOfBundledPlugin,
  isOwnTool,
  mayMakeOutput,
  messageToolMedia,
  onlyReads,
  onlyWrites,
  resultMedia,
  toolErrorOf,
  unwrapped,
} from '../openclaw/tools.ts';
import { quote } from '../problems/problem.ts';
import { a2uiFaults } from './a2ui.ts';
import { addStructured } from './channel.ts';
import { channelRulesOf } from './channels/channel-rules.ts';
import { toolResultPreview } from './embeds/canvas-blocks.ts';
import { addressFaults } from './embeds/shortcode-faults.ts';
import { isWebUrl, localPath } from './media/file-name.ts';
import type { Outcome } from './outcome.ts';
import { presentationFaults } from './presentation.ts';
import type { Fault, Report } from './report.ts';
import type { MediaDirective, Options, Preview } from './types.ts';

/** A tool's call, its result or both. The name is empty if it is not known. */
export type Use = Omit<ToolUse, 'id'>;
type Carried = Pick<Outcome, 'attached' | 'previews'>;

const LONGEST_ERROR = 500;
const NOTHING_ATTACHED = 'Nothing is attached.';
const DRY_RUN: Fault = {
  code: 'tool/dry-run',
  what: 'The message tool is called with dryRun: true.',
  effect: 'Nothing is sent.',
};

function refuse(source: string, fault: Fault, report: Report): void {
  report.add<MediaDirective>(undefined, { kind: 'media', form: 'field', source, accepted: false }, [fault]);
}

function refuseUnread({ field, source }: FieldReference, hint: string, report: Report): void {
  refuse(
    source,
    { code: 'tool/unread-field', what: `${quote(source)} is in ${field}.`, effect: `${NOTHING_ATTACHED} ${hint}`.trim() },
    report,
  );
}

export const SPEECH_BESIDE_FILE = {
  code: 'speech/beside-file',
  what: 'The call has voiceText and a file.',
  effect: 'Nothing is spoken.',
} as const;

function readMessageCall(args: Fields, rules: Rules, report: Report): MediaDirective[] {
  const { read, unread } = messageToolMedia(args);
  for (const reference of unread) refuseUnread(reference, 'The message tool takes media, or attachments: [{ media }].', report);
  const sources = [...new Set(read.map(({ source }) => source))];
  if (args.voiceText && sources.length) report.remark(SPEECH_BESIDE_FILE);
  if (args.dryRun !== true) return sources.map((source) => addStructured(source, 'field', rules, report));
  if (!sources.length) report.remark(DRY_RUN);
  for (const source of sources) refuse(source, DRY_RUN, report);
  return [];
}

function readLocalPath(source: string, { name }: Use, result: ToolResult, rules: Rules, report: Report): MediaDirective[] {
  const isMcp = isMcpResult(result);
  if (isOwnTool(name) && !isMcp && (rules.trustsBundledPlugins || !isOfBundledPlugin(name)))
    return [addStructured(source, 'field', rules, report)];
  const what = `${name ? `The ${name} tool` : 'The result'} gives the local path ${quote(source)}.`;
  if (name || isMcp) {
    refuse(source, { code: 'tool/untrusted-path', what, effect: NOTHING_ATTACHED }, report);
    return [];
  }
  const directive = addStructured(source, 'field', rules, report);
  report.blame(directive, {
    code: 'tool/untrusted-path',
    what,
    effect: 'From any other tool, nothing is attached.',
    severity: 'warning',
  });
  return [directive];
}

function readImageBlock({ surface }: Options, report: Report): void {
  const picture = { code: 'tool/image-block', what: 'The result has an image block.' } as const;
  if (surface === 'channel') refuse(IMAGE_BLOCK, { ...picture, effect: NOTHING_ATTACHED }, report);
  else report.remark({ ...picture, effect: 'It is shown in the web chat, and a channel would not get it.', severity: 'info' });
}

/** The gateway's own tools use other fields, pictures and outbound: false on purpose. */
const mayReturnFiles = (use: Use) => !isOwnTool(use.name) && !onlyReads(use);

/** The files of MCP's blocks, and the paths that a result only names, apart from those in a field for files. */
function returnedBy(use: Use, result: ToolResult) {
  const { read, unread } = resultMedia(result);
  const seen = new Set([...read, ...unread].map(({ source }) => localPath(source)));
  const isNew = ({ source }: FieldReference) => !seen.has(localPath(source)) && seen.add(localPath(source));
  if (!mayReturnFiles(use) || onlyWrites(use.name) || result.failed) return { blocks: [], paths: [] };
  return { blocks: mcpFileBlocks(result).filter(isNew), paths: namedPaths(use, result).filter(isNew) };
}

/** A note for each path that a result names and does not send. One that is drawn has shown what it made. */
export function unsentPathsOf(use: Use, rules: Rules): (Fault & { source: string })[] {
  if (!use.result || use.result.hasImage || previewOfResult(use.result, rules)) return [];
  return returnedBy(use, use.result).paths.map(({ field, source }) => ({
    code: 'tool/path-not-sent',
    what: `${quote(source)} is only named in ${field}.`,
    effect: 'It was not sent to the reader.',
    source,
  }));
}

function readResultMedia(use: Use, result: ToolResult, rules: Rules, options: Options, report: Report): MediaDirective[] {
  const { read, unread, withheld } = resultMedia(result);
  const sources = [...new Set(read.map(({ source }) => source))];
  const isAttempt = mayReturnFiles(use);
  for (const reference of isAttempt ? unread : []) {
    const wouldArrive = isWebUrl(reference.source) && !isMcpResult(result);
    refuseUnread(reference, wouldArrive ? 'A public https URL is delivered if it is in details.media.mediaUrl.' : '', report);
  }
  if (isAttempt && result.hasImage && !sources.length && !unread.length) readImageBlock(options, report);
  for (const { field, source } of previewOfResult(result, rules) ? [] : returnedBy(use, result).blocks) {
    const what = source === AUDIO_BLOCK ? 'The result has an audio block.' : `${quote(source)} is in a ${field} block.`;
    refuse(source, { code: 'tool/mcp-block', what, effect: NOTHING_ATTACHED }, report);
  }
  for (const fault of unsentPathsOf(use, rules)) report.remark(fault);
  if (!withheld)
    return sources.flatMap((source) =>
      isWebUrl(source) ? addStructured(source, 'field', rules, report) : readLocalPath(source, use, result, rules, report),
    );
  for (const source of isAttempt ? sources : [])
    refuse(
      source,
      { code: 'tool/not-outbound', what: `${quote(source)} has outbound: false beside it.`, effect: NOTHING_ATTACHED },
      report,
    );
  return [];
}

export function previewOfResult({ text, fields }: ToolResult, rules: Rules): Preview | undefined {
  const { mcpAppPreview } = fieldsOf(fields.details);
  return toolResultPreview(isFields(mcpAppPreview) ? JSON.stringify(mcpAppPreview) : text, rules);
}

function readResultCanvas(result: ToolResult, rules: Rules, options: Options, report: Report): Carried['previews'] {
  const preview = previewOfResult(result, rules);
  if (!preview) return [];
  report.add(
    undefined,
    { kind: 'embed', accepted: true, preview },
    addressFaults(preview, rules, options.allowExternalEmbedUrls),
  );
  return [preview];
}

/** The files and widgets in a tool's arguments and in the fields of its result. Its text is read as a message's. */
export function readToolUse(written: Use, rules: Rules, options: Options, report: Report): Carried {
  const use = unwrapped({ id: '', ...written });
  const { name, args, result } = use;
  const failure = result && (name === 'message' || mayMakeOutput(use)) ? toolErrorOf(result) : undefined;
  if (failure !== undefined)
    report.remark({
      code: 'delivery/tool-error',
      what: `The ${name ? `${name} ` : ''}tool failed: “${failure.slice(0, LONGEST_ERROR).replace(/\s+/g, ' ').trim()}”`,
      effect: '',
      severity: isOwnTool(name) ? undefined : 'warning',
    });
  if (name === 'show_widget') for (const fault of a2uiFaults(fieldsOf(args))) report.remark(fault);
  if (name === 'message') {
    for (const fault of presentationFaults(fieldsOf(args), channelRulesOf(options.channel))) report.remark(fault);
    return { attached: readMessageCall(fieldsOf(args), rules, report), previews: [] };
  }
  if (!result || result.failed) return { attached: [], previews: [] };
  return {
    attached: readResultMedia(use, result, rules, options, report),
    previews: readResultCanvas(result, rules, options, report),
  };
}

const MESSAGE_TOOL_FIELDS = ['action', 'media', 'path', 'filePath', 'attachments', 'buffer', 'voiceText', 'presentation'];

/** The use that some JSON is, if it is a tool's call, the message tool's arguments, a tool's result or a canvas result. */
export function toolUseIn(json: Fields): Use | undefined {
  const args = json.arguments ?? json.args ?? json.input;
  const name = stringOf(json.toolName ?? json.name) ?? '';
  if (json.kind === 'canvas' && !json.render)
    return { name: 'canvas', result: toolResultOf({ content: JSON.stringify(json) }, false) };
  if (isFields(json.result))
    return { name, args, result: toolResultOf(asHandedOn(json.result), json.isError === true || json.result.isError === true) };
  if (name && args !== undefined) return { name, args: typeof args === 'string' ? parseJson(args) : args };
  if (isFields(json.details) || listOf(json.content).length || json.isError === true)
    return { name, result: toolResultOf(asHandedOn(json), json.isError === true) };
  return MESSAGE_TOOL_FIELDS.some((field) => field in json) ? { name: 'message', args: json } : undefined;
}
