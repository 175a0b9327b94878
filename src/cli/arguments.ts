import { parseArgs } from 'node:util';
import { isWebUrl } from '../normalizer/media/file-name.ts';
import { DEFAULT_RELEASE, isVersion } from '../openclaw/releases.ts';
import { catalogue } from '../problems/catalogue.ts';

const flag = { type: 'boolean' } as const;
const OPTIONS = {
  json: flag,
  fix: flag,
  prose: flag,
  'as-test': flag,
  headed: flag,
  annotate: flag,
  ignore: { type: 'string', multiple: true },
  last: { type: 'string' },
  all: flag,
  since: { type: 'string' },
  workspace: { type: 'string' },
  config: { type: 'string' },
  'trust-config': flag,
  'allow-tool': { type: 'string', multiple: true },
  tool: { type: 'string' },
  args: { type: 'string' },
  screenshot: { type: 'string' },
  theme: { type: 'string' },
  width: { type: 'string' },
  watch: { type: 'string', multiple: true },
  log: { type: 'string' },
  release: { type: 'string' },
  surface: { type: 'string' },
  channel: { type: 'string' },
  examples: flag,
  strict: flag,
  'markdown-images': flag,
  'allow-external': flag,
  help: { ...flag, short: 'h' },
  version: { ...flag, short: 'v' },
} as const;

/** With --tool, what follows `--` is the server's command. */
export function parse(args: string[]) {
  const { values, tokens } = parseArgs({ args, options: OPTIONS, allowPositionals: true, allowNegative: true, tokens: true });
  const end = (values.tool !== undefined && tokens.find(({ kind }) => kind === 'option-terminator')?.index) || args.length;
  const positionals = tokens.flatMap((token) => (token.kind === 'positional' && token.index < end ? token.value : []));
  return { values, positionals, server: args.slice(end + 1) };
}

export type Values = ReturnType<typeof parse>['values'];

const MOST_OPERANDS: Record<string, number> = {
  check: Infinity,
  transcript: 2,
  run: 1,
  dev: 1,
  inspect: 1,
  export: 1,
  open: 1,
  doctor: 0,
  path: 1,
};
const OWNERS = {
  prose: ['export'],
  fix: ['check'],
  ignore: ['check'],
  annotate: ['check'],
  examples: ['check'],
  strict: ['check', 'inspect', 'run', 'dev', 'open'],
  log: ['inspect'],
  last: ['inspect', 'open'],
  all: ['inspect'],
  since: ['inspect'],
  'as-test': ['export'],
  ...Object.fromEntries(
    'workspace config trust-config allow-tool tool args screenshot theme width headed'
      .split(' ')
      .map((name) => [name, ['run', 'dev']]),
  ),
  watch: ['run', 'dev'],
};

export const ignoredIn = ({ ignore = [] }: { ignore?: string[] }) => ignore.flatMap((codes) => codes.split(','));

const UNITS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** In milliseconds, or NaN if it is not written like 90m or 2h. */
export const durationOf = (text: string): number => Number(text.slice(0, -1)) * (UNITS[text.slice(-1)] ?? Number.NaN);

/** What is wrong with the command line, if anything. */
export function misuse(command: string, operands: string[], values: Values): string | undefined {
  const { release, surface } = values;
  if (!Object.hasOwn(MOST_OPERANDS, command)) return `There is no command “${command}”. See rich-output --help.`;
  const extra = operands[MOST_OPERANDS[command] ?? 0];
  if (extra !== undefined) return `“${extra}” is one argument too many for ${command}.`;
  if (!operands.length && /^(?:inspect|export|transcript|run|dev)$/.test(command) && values.tool === undefined)
    return `${command} needs a file.`;
  const [stray, owner] = Object.entries(OWNERS).find(([name, own]) => name in values && !own.includes(command)) ?? [];
  if (stray) return `--${stray} belongs to ${owner?.join(' and ')}.`;
  if (surface !== undefined && surface !== 'control-ui' && surface !== 'channel')
    return `--surface takes control-ui or channel, not “${surface}”.`;
  const unknownCode = ignoredIn(values).find((code) => !Object.hasOwn(catalogue, code));
  if (unknownCode !== undefined) return `There is no problem code “${unknownCode}”.`;
  const isLive = isWebUrl(operands[0] ?? '');
  if (values.last !== undefined && !(isLive && /^[1-9]\d{0,2}$/.test(values.last)))
    return isLive ? `--last takes a number from 1 to 999, not “${values.last}”.` : '--last needs the URL of a running gateway.';
  if (values.all && !isLive) return '--all needs the URL of a running gateway.';
  if (values.all && values.last !== undefined) return 'Use --all or --last, not both.';
  if (values.since !== undefined && !values.all) return '--since needs --all.';
  if (values.since !== undefined && !(durationOf(values.since) > 0))
    return `--since takes a time such as 30m, 2h or 1d, not “${values.since}”.`;
  const ofFiles = ['log', 'release', 'surface', 'channel', 'markdown-images'].find((name) => name in values);
  if (isLive && ofFiles) return `--${ofFiles} applies to files, and not to the URL of a running gateway.`;
  if (isLive && !URL.canParse(operands[0] ?? '')) return 'That is not a valid URL.';
  if (surface === 'control-ui' && values.channel) return 'Use --channel or --surface control-ui, not both.';
  if (release !== undefined && !isVersion(release))
    return `--release takes a version such as ${DEFAULT_RELEASE}, not “${release}”.`;
  return values.json && values.fix ? 'Use --json or --fix, not both.' : undefined;
}
