import { fileName, isWebUrl, localPath } from '../media/file-name.ts';
import { withoutControlTokens } from '../silence.ts';
import type { Outgoing } from './channel-rules.ts';

const LONGEST_STEM = 60;

/** The gateway sends a copy of a reply's local file, under a plainer name. */
export function nameAsSent(source: string): string {
  const name = fileName(source);
  if (isWebUrl(source)) return name;
  const extension = /\.\w+$/.exec(name)?.[0] ?? '';
  const words = name.slice(0, name.length - extension.length).match(/[\p{L}\p{N}.-]+/gu) ?? [];
  return words.join('_').slice(0, LONGEST_STEM) + extension.toLowerCase();
}

/** A relative path is looked up in the workspace, so it names the same file as the whole path there. */
export const pathInWorkspace = (source: string): string =>
  localPath(source).replace(/^[/~].*?\/workspace(?:-[\w-]+)?\/|^(?:\.\/)+/, '');

/** What the gateway does to a reply on its way to a channel. A call of the message tool is spared this. */
export function asReply({ text, sources, ...flags }: Outgoing): Outgoing {
  const files = new Map(sources.map((source) => [pathInWorkspace(source), source]));
  return { ...flags, text: withoutControlTokens(text), sources: [...files.values()].map(nameAsSent) };
}
