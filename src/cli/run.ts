import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import manifest from '../../package.json' with { type: 'json' };
import { FileError } from '../files/read/file-error.ts';
import { painter } from '../files/write/terminal.ts';
import { isVersion, NEWEST_RELEASE } from '../openclaw/releases.ts';
import { check } from './check/check.ts';
import { exportFile } from './export.ts';
import { inspect } from './inspect.ts';
import { open } from './open.ts';
import type { Output } from './output.ts';
import { refuse } from './output.ts';
import { transcript } from './transcript.ts';

const HELP = `Usage:
  rich-output check [PATH…]         Check replies, payloads, messages or logs (default: standard input)
  rich-output inspect FILE          List the findings in a HAR file, a capture, a transcript or a raw-stream log
  rich-output export FILE           Print a capture of it that holds no secret
  rich-output transcript DB [ID]    List the sessions in OpenClaw’s SQLite store, or print one’s transcript
  rich-output open [URL]            Open a browser with the panel, on a Control UI or on a tour
  rich-output path chrome|firefox   Print the built extension's folder

Options:
  --json                 Print the result as JSON
  --release VERSION      The OpenClaw version whose rules apply (default: ${NEWEST_RELEASE})
  --surface SURFACE      control-ui (default) or channel
  --no-prose             export: keep only references, ids and syntax
  --examples             check: check the code blocks and spans of Markdown as replies
  --strict               check: fail on warnings too
  --fix                  check: print the input with every offered fix made
  --markdown-images      check: the channel attaches Markdown images
  --allow-external       check: the gateway allows external embed URLs
  -h, --help             Print this help
  -v, --version          Print the version

Exit status: 0 with no error-level problem, 1 with one, 2 for unusable input.
`;

const flag = { type: 'boolean' } as const;
const OPTIONS = {
  json: flag,
  fix: flag,
  'no-prose': flag,
  release: { type: 'string' },
  surface: { type: 'string' },
  examples: flag,
  strict: flag,
  'markdown-images': flag,
  'allow-external': flag,
  help: { ...flag, short: 'h' },
  version: { ...flag, short: 'v' },
} as const;

/** `builds` is the folder that holds the built extensions. */
function pathOf(browser: string | undefined, builds: URL): Output {
  if (browser !== 'chrome' && browser !== 'firefox') return refuse('path takes chrome or firefox.');
  const folder = fileURLToPath(new URL(`${browser}-mv3`, builds));
  return existsSync(folder) ? { stdout: `${folder}\n`, exitCode: 0 } : refuse(`${folder} is missing. Run npm run build.`);
}

const parse = (args: string[]) => parseArgs({ args, options: OPTIONS, allowPositionals: true });

const MOST_OPERANDS: Record<string, number> = { check: Infinity, transcript: 2, inspect: 1, export: 1, open: 1, path: 1 };
const OWNERS = { 'no-prose': 'export', fix: 'check', examples: 'check', strict: 'check' } as const;

/** What is wrong with the command line, if anything. */
function misuse(command: string, operands: string[], values: ReturnType<typeof parse>['values']): string | undefined {
  const { release, surface } = values;
  if (!Object.hasOwn(MOST_OPERANDS, command)) return `There is no command “${command}”. See rich-output --help.`;
  const extra = operands[MOST_OPERANDS[command] ?? 0];
  if (extra !== undefined) return `“${extra}” is one argument too many for ${command}.`;
  if (!operands.length && /^(?:inspect|export|transcript)$/.test(command)) return `${command} needs a file.`;
  const [stray, owner] = Object.entries(OWNERS).find(([name, own]) => name in values && own !== command) ?? [];
  if (stray) return `--${stray} belongs to ${owner}.`;
  if (surface !== undefined && surface !== 'control-ui' && surface !== 'channel')
    return `--surface takes control-ui or channel, not “${surface}”.`;
  if (release !== undefined && !isVersion(release))
    return `--release takes a version such as ${NEWEST_RELEASE}, not “${release}”.`;
  return values.json && values.fix ? 'Use --json or --fix, not both.' : undefined;
}

export async function run(args: string[], builds: URL): Promise<Output> {
  let file = '-';
  try {
    const { values, positionals } = parse(args);
    const [command, ...operands] = positionals;
    const { release, json = false, fix, examples = false, strict = false } = values;
    if (values.help) return { stdout: HELP, exitCode: 0 };
    if (values.version) return { stdout: `${manifest.version}\n`, exitCode: 0 };
    if (!command) return { stderr: HELP, exitCode: 2 };
    const fault = misuse(command, operands, values);
    if (fault) return refuse(fault);

    file = operands[0] ?? file;
    const assumed = { release, surface: values.surface === 'channel' ? ('channel' as const) : undefined };
    const paint = painter(
      (fix ? process.stderr : process.stdout).isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb',
    );
    if (command === 'path') return pathOf(operands[0], builds);
    if (command === 'open') return await open(operands[0], paint);
    if (command === 'transcript') return await transcript(file, operands[1]);
    if (command === 'export') return await exportFile(file, assumed, !values['no-prose']);
    if (command === 'inspect') return await inspect(file, assumed, json, paint);
    return await check(operands, {
      ...assumed,
      markdownImages: values['markdown-images'],
      allowExternalEmbedUrls: values['allow-external'],
      mode: json ? 'json' : fix ? 'fix' : 'text',
      examples,
      strict,
      paint,
    });
  } catch (error) {
    if (error instanceof FileError) return refuse(`${file === '-' ? 'standard input' : file}: ${error.message}`);
    const { code, message } = error as NodeJS.ErrnoException;
    if (code?.startsWith('ERR_PARSE_ARGS')) return refuse(`${message.split('. ')[0]}. See rich-output --help.`);
    throw error;
  }
}
