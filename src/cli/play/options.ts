import fs from 'node:fs';
import type { Fields } from '../../general/fields.ts';
import { isFields, parseJson } from '../../general/fields.ts';
import type { TestChannel } from '../../openclaw/test-channels.ts';
import { TEST_CHANNELS, testChannel } from '../../openclaw/test-channels.ts';
import type { Values } from '../arguments.ts';
import { isFolder } from '../check/paths.ts';
import type { VerdictOptions } from '../verdict.ts';
/** An MCP server to start, and the call that the model makes of it. */
export interface AppCommand {
  command: string[];
  tool: string;
  args: Fields;
}

/** What `run` and `dev` share. */
export interface PlayOptions extends VerdictOptions {
  /** Absent for an MCP server. */
  file?: string;
  app?: AppCommand;
  workspace?: string;
  config?: string;
  channel?: TestChannel;
  release?: string;
  headed: boolean;
  trustConfig: boolean;
  /** The tools that the model may call besides those that show output. */
  allowedTools: string[];
  screenshot?: string;
  theme?: 'dark' | 'light';
  width?: number;
  watch: string[];
}

const [NARROWEST, WIDEST] = [240, 4000];

/** Gives what is wrong with the command line in place of the options, if anything is. */
export function playOptionsOf(
  command: string,
  [file]: string[],
  server: string[],
  values: Values,
  shown: VerdictOptions,
): PlayOptions | string {
  const { tool, theme, workspace, screenshot, watch = [] } = values;
  const [args, width, channel] = [
    parseJson(values.args ?? '{}'),
    Number(values.width),
    testChannel(values.channel?.toLowerCase()),
  ];
  const absent = watch.find((place) => !fs.existsSync(place));
  if (tool === undefined && values.args !== undefined) return '--args needs --tool.';
  if (tool !== undefined && (!server.length || file !== undefined))
    return 'Give the MCP server’s command after --, as in: --tool NAME -- node server.js';
  if (!isFields(args)) return `--args takes a JSON object, not “${values.args}”.`;
  if (theme !== undefined && theme !== 'dark' && theme !== 'light') return `--theme takes dark or light, not “${theme}”.`;
  if (values.width !== undefined && !(Number.isInteger(width) && width >= NARROWEST && width <= WIDEST))
    return `--width takes a number of pixels from ${NARROWEST} to ${WIDEST}, not “${values.width}”.`;
  if (screenshot !== undefined && !/\.png$/i.test(screenshot))
    return `--screenshot takes the name of a .png file, not “${screenshot}”.`;
  if (values.channel !== undefined && !channel)
    return `${command} has stand-ins for ${TEST_CHANNELS.join(' and ')}, but not for “${values.channel}”.`;
  if (workspace !== undefined && !isFolder(workspace)) return `--workspace takes a folder, and “${workspace}” is not one.`;
  if (absent !== undefined) return `--watch takes a file or a folder, and there is no “${absent}”.`;
  if (command === 'dev' && file === '-') return 'dev needs a file that it can watch, not standard input.';
  return {
    ...shown,
    ...{ file, workspace, screenshot, theme, channel, watch, config: values.config, release: values.release },
    app: tool === undefined ? undefined : { command: server, tool, args },
    width: width || undefined,
    headed: values.headed === true,
    trustConfig: values['trust-config'] === true,
    allowedTools: values['allow-tool'] ?? [],
  };
}

/** The files among the words of a server's command, such as its script. */
export const scriptsOf = (app: AppCommand | undefined): string[] =>
  (app?.command ?? []).filter((word) => word !== process.execPath && fs.existsSync(word) && !isFolder(word));
