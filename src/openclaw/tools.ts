import type { Fields } from '../general/fields.ts';
import { compact, fieldsOf, isFields, listOf, parseJson, stringOf, stringsOf } from '../general/fields.ts';
import type { ToolResult, ToolUse } from './messages.ts';

/** `tool_call` wraps a tool that is not offered directly. */
export function unwrapped<Use extends ToolUse>(use: Use): Use {
  const { id, args } = fieldsOf(use.args);
  return use.name === 'tool_call' && typeof id === 'string' ? { ...use, name: id.split(':').at(-1) ?? id, args } : use;
}

/** The live stream lists a wrapped call twice. This gives the id of the `tool_call` that an inner call belongs to. */
export const wrapperOf = (callId: string): string | undefined => /^tool_search_code:(.+):[^:]+:\d+$/.exec(callId)?.[1];

/** The model knows an MCP tool as `server__tool`. */
export const serverOf = (toolName: string): string | undefined => /^(.+?)__./.exec(toolName)?.[1];

/** The tool's name, the one that it wraps, and their MCP server's. */
export function namesOfTool({ name, args }: ToolUse): string[] {
  const { id } = fieldsOf(args);
  const names = name === 'tool_call' && typeof id === 'string' ? [name, id] : [name];
  return names.flatMap((each) => [each, serverOf(each) ?? []].flat());
}

const MAKES_OUTPUT = /^(?:show_widget|canvas|tts|(?:image|video|music)_generate)$/;

const CORE_TOOL =
  /^(?:agents_list|apply_patch|automations|browser|cron|edit|exec|gateway|image|message|nodes|pdf|process|read|session_status|subagents|tool_(?:call|describe|search)|view_image|write|x_search|(?:memory|sessions|web)_\w+)$/;

export const isOfBundledPlugin = (name: string): boolean =>
  /^(?:code_execution|crabbox|intent|llm-task|node_inference|onepassword|talk_voice|(?:dir|file)_(?:fetch|list|write)|(?:wiki|workboard)_\w+)$/.test(
    name,
  );

/** The tools whose only effect is what the reader is shown. */
export const DISPLAY_TOOLS = ['show_widget', 'message', 'dashboard', 'progress_card'];

/** Lets the scripted model call only these tools. The file policy does not look at this list, so files are delivered as usual. */
export const toolPolicy = (tools: string[]) => ({ tools: { byProvider: { scripted: { allow: tools } } } });

export const makesOutput = (name: string): boolean => MAKES_OUTPUT.test(name);
/** Whether the purpose of a tool is to show or ask the reader something. */
export const isForReader = (name: string): boolean => makesOutput(name) || DISPLAY_TOOLS.includes(name) || name === 'ask_user';
/** The gateway's own tools and those of its bundled plugins. */
export const isOwnTool = (name: string): boolean => CORE_TOOL.test(name) || isOfBundledPlugin(name) || makesOutput(name);

/** What such a tool returns is someone else's text or picture, which may well quote directives. */
export function onlyReads({ name, args }: Pick<ToolUse, 'name' | 'args'>): boolean {
  if (name === 'exec')
    return /(?:^|[|;&(])\s*(?:cat|head|tail|sed|awk|grep|rg|less|git|curl|jq)\s/.test(stringOf(fieldsOf(args).command) ?? '');
  return /^(?:image|pdf|browser|wiki_get|memory_get|tool_describe)$|(?:^|_)(?:read|view|search|fetch|grep|list|history)(?:_|$)/.test(
    name,
  );
}

export const onlyWrites = (name: string): boolean =>
  /(?:^|_)(?:write|edit|append|move|rename|copy|delete|remove)(?:_|$)/.test(name);

/** The gateway's own tools fail as a part of ordinary work, and so do those that read. */
export const mayMakeOutput = (use: Pick<ToolUse, 'name' | 'args'>): boolean =>
  makesOutput(use.name) || (!isOwnTool(use.name) && !onlyReads(use));

/** A reference, and the field that holds it. */
export interface FieldReference {
  field: string;
  source: string;
}

export interface ToolMedia {
  read: FieldReference[];
  /** In fields that the gateway does not look at. */
  unread: FieldReference[];
}

const MEDIA_FIELDS = ['media', 'mediaUrl', 'path', 'filePath', 'fileUrl'];
const looksLikeFile = (source: string) => /^\S*[/\\].*\.\w{2,5}(?:\?\S*)?$|^https?:\/\/\S+$/.test(source.slice(0, 2000));

function referencesIn(holder: Fields, fields: string[], place: string): FieldReference[] {
  return fields.flatMap((field) =>
    stringsOf([holder[field]].flat()).flatMap((source) => (source.trim() ? { field: place + field, source: source.trim() } : [])),
  );
}

/** The references of one holder and of its `attachments`. An attachment with no field that is read is dropped in silence. */
function mediaOf(holder: Fields, fields: string[], place: string): ToolMedia {
  const media: ToolMedia = { read: referencesIn(holder, [...fields, 'mediaUrls'], place), unread: [] };
  for (const [index, entry] of listOf(holder.attachments).entries()) {
    const [attachment, at] = [fieldsOf(entry), `${place}attachments[${index}]`];
    const read = referencesIn(attachment, [...MEDIA_FIELDS, 'url'], `${at}.`);
    const others =
      typeof entry === 'string' ? [{ field: at, source: entry }] : referencesIn(attachment, Object.keys(attachment), `${at}.`);
    media.read.push(...read);
    if (!read.length && !attachment.buffer)
      media.unread.push(...others.filter(({ field, source }) => looksLikeFile(source) || field.endsWith('.file')).slice(0, 1));
  }
  return media;
}

/** The message tool also reacts, edits, reads and more. */
export const isSendingCall = ({ action }: Fields): boolean =>
  /^(?:send|reply|thread-reply|sendAttachment|upload-file|broadcast)$/.test(stringOf(action) ?? 'send');

/** The arguments of a send that are read, or that say only where and how it goes. Any other may carry content. */
export const SEND_ARGUMENTS = [
  ...MEDIA_FIELDS,
  ...'action message text caption content mediaUrls image attachments attachment file files buffer filename contentType mimeType'.split(
    ' ',
  ),
  ...'channel target targets to accountId threadId replyTo quoteText silent final bestEffort dryRun timeoutMs'.split(' '),
  ...'asVoice audioAsVoice asDocument forceDocument gifPlayback'.split(' '),
];

export function messageToolMedia(args: Fields): ToolMedia {
  if (!isSendingCall(args)) return { read: [], unread: [] };
  const { read, unread } = mediaOf(args, [...MEDIA_FIELDS, 'image'], '');
  // The gateway saves bytes under the name that comes with them.
  const given = [...(read.length ? [] : [args]), ...listOf(args.attachments).map(fieldsOf)].filter(({ buffer }) => buffer);
  read.push(...given.map(({ filename, name }) => ({ field: 'buffer', source: stringOf(filename ?? name) ?? 'attachment' })));
  return { read, unread: [...unread, ...referencesIn(args, ['file', 'files', 'attachment'], '')] };
}

/** `withheld`: the result asks that its media be kept from the user. */
export function resultMedia({ fields, hasImage }: ToolResult): ToolMedia & { withheld: boolean } {
  const details = fieldsOf(fields.details);
  const media = fieldsOf(details.media);
  const { read, unread } = mediaOf(media, [...MEDIA_FIELDS, 'url'], 'details.media.');
  if (!read.length && hasImage) read.push(...referencesIn(details, ['path'], 'details.'));
  const hoped = ['media', 'mediaUrl', 'mediaUrls'];
  const elsewhere = [
    ...referencesIn(fields, hoped, ''),
    ...referencesIn(details, hoped, 'details.'),
    ...referencesIn(fieldsOf(fields.media), [...MEDIA_FIELDS, 'url', 'mediaUrls'], 'media.'),
    ...referencesIn(fieldsOf(details.structuredContent), hoped, 'structuredContent.'),
    ...mediaOf({ attachments: details.attachments }, [], 'details.').read,
    ...(read.length ? [] : referencesIn(media, Object.keys(media), 'details.media.')),
  ].filter(({ source }) => looksLikeFile(source) && !read.some((other) => other.source === source));
  return { read, unread: [...unread, ...elsewhere], withheld: media.outbound === false };
}

/** Why the message tool decided to send nothing, if it did. That is no error to the gateway. */
export function suppressionOf({ fields, text }: ToolResult): string | undefined {
  const said = isFields(fields.details) ? fields.details : fieldsOf(parseJson(text));
  const isSuppressed = said.status === 'suppressed' || said.deliveryStatus === 'suppressed';
  return isSuppressed ? (stringOf(said.message) ?? stringOf(said.reason) ?? 'suppressed') : undefined;
}

export const isMcpResult = ({ fields }: ToolResult): boolean => fieldsOf(fields.details).mcpServer !== undefined;

/** The tool's own words, if it failed. */
export function toolErrorOf({ failed, text }: ToolResult): string | undefined {
  const { status, error } = fieldsOf(text.trimStart().startsWith('{') ? parseJson(text) : undefined);
  return failed || (status === 'error' && typeof error === 'string') ? withoutNotice(stringOf(error) ?? text) : undefined;
}

/** The gateway puts an outside server's error between markers, after a long warning to the model. */
function withoutNotice(error: string): string {
  const [opening, end] = [error.indexOf('<<<EXTERNAL_UNTRUSTED_CONTENT'), error.lastIndexOf('<<<END_EXTERNAL_UNTRUSTED_CONTENT')];
  const start = opening < 0 ? -1 : error.indexOf('\n---\n', opening);
  return start < 0 || end < start ? error : error.slice(start + '\n---\n'.length, end).trim();
}

/** A result as people are shown it: its text, and the fields that came beside that, such as `details`. */
export type ReportedResult = { text: string; imageBlock?: true } & Fields;

export const reportedResult = ({ text, hasImage, fields }: ToolResult): ReportedResult =>
  compact({ text, imageBlock: hasImage || undefined, ...fields });
