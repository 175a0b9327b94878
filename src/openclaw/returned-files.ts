import { type Fields, fieldsOf, isFields, listOf, stringOf } from '../general/fields.ts';
import type { ToolResult, ToolUse } from './messages.ts';
import { PHRASES } from './phrases.ts';
import { type FieldReference, isMcpResult } from './tools.ts';

// Ways in which a tool's author hands back a file, of which the gateway attaches none.

/** A result that names more is a listing. */
const MOST_PATHS = 3;
const DEEPEST_FIELD = 3;
const LONGEST_TEXT = 4000;
const FOR_PEOPLE = /\.(?:png|jpe?g|gif|webp|svg|mp3|wav|ogg|opus|m4a|flac|mp4|mov|webm|pdf|csv|xlsx|docx|pptx|zip)(?:\?\S*)?$/i;
const LOCAL_PATH = /^(?:file:\/\/|~?\/|[a-z]:[\\/])[^\n]{1,1000}$/i;

/** What stands for an MCP audio block, which has no name. */
export const AUDIO_BLOCK = 'audio block';
export const IMAGE_BLOCK = 'image block';

/** The gateway turns each of MCP's blocks into a line: `[audio TYPE]`, `[NAME] URI` for a link, and the URI alone for a resource. */
function blockIn(line: string): FieldReference | undefined {
  if (PHRASES.audioBlock.exec(line)?.[0] === line) return { field: 'audio', source: AUDIO_BLOCK };
  const [, name, source = '', scheme = ''] = /^(\[[^\]]*\] )?(([a-z][\w+.-]*):\/\/\S+)$/i.exec(line) ?? [];
  // A web address on a line of its own may just as well be the tool's words.
  const isFile = scheme === 'file' || (FOR_PEOPLE.test(source) && (name !== undefined || !scheme.startsWith('http')));
  return isFile ? { field: name ? 'resource_link' : 'resource', source } : undefined;
}

function lineOf({ type, name, uri, resource, mimeType }: Fields): string | undefined {
  if (type === 'audio') return `[audio ${mimeType}]`;
  if (type === 'resource_link') return `[${name}] ${uri}`;
  const { uri: address, text } = fieldsOf(resource);
  return type === 'resource' ? stringOf(text || address) : undefined;
}

/** A result as an MCP server returns it, which is what its author has to paste, becomes what the gateway makes of it. */
export function asHandedOn(result: Fields): Fields {
  const { content, structuredContent, details } = result;
  const lines = listOf(content).flatMap((block) => lineOf(fieldsOf(block)) ?? []);
  if (details || (!structuredContent && !lines.length)) return result;
  // The new lines come last, so that places in the result's own text hold.
  const blocks = [...listOf(content), ...lines.map((text) => ({ type: 'text', text }))];
  // The gateway drops the address of a resource that has text. It is kept here so that a note can name it.
  const resource = listOf(content).flatMap((block) =>
    fieldsOf(fieldsOf(block).resource).text ? fieldsOf(fieldsOf(block).resource).uri : [],
  );
  return { ...result, content: blocks, details: { mcpServer: 'server', structuredContent, resource } };
}

/** `field` is the type that the server gave the block. */
export function mcpFileBlocks(result: ToolResult): FieldReference[] {
  const lines = isMcpResult(result) ? result.text.split('\n') : [];
  return lines.flatMap((line) => (line.length < 2000 && blockIn(line)) || []);
}

const isLocalFile = (text: string) => LOCAL_PATH.test(text) && FOR_PEOPLE.test(text);

function pathsIn(value: unknown, field: string, depth: number): FieldReference[] {
  if (typeof value === 'string') return isLocalFile(value) ? [{ field, source: value }] : [];
  if (depth === DEEPEST_FIELD || !(isFields(value) || Array.isArray(value))) return [];
  return Object.entries(value).flatMap(([name, item]) => pathsIn(item, `${field}.${name}`, depth + 1));
}

/** The local files that a result names in its text or its data. One that the call named first is a file that the tool was told to work on. */
export function namedPaths({ args }: Pick<ToolUse, 'args'>, { fields, text }: ToolResult): FieldReference[] {
  const { structuredContent, resource, ...details } = fieldsOf(fields.details);
  const words = text
    .slice(0, LONGEST_TEXT)
    .split(/[\s"'`()<>]+/)
    .map((word) => word.replace(/[.,;:]$/, ''));
  const paths = [
    ...words.filter(isLocalFile).map((source) => ({ field: 'the result’s text', source })),
    ...pathsIn(details, 'details', 0),
    ...pathsIn(resource, '', 0).map(({ source }) => ({ field: 'a resource', source })),
    ...pathsIn(structuredContent, 'structuredContent', 0),
  ];
  const given = Object.values(fieldsOf(args));
  const distinct = [...new Map(paths.map((path) => [path.source, path])).values()];
  return distinct.length > MOST_PATHS ? [] : distinct.filter(({ source }) => !given.includes(source));
}
