import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import manifest from '../../package.json' with { type: 'json' };
import { FileError } from '../files/read/file-error.ts';
import { painter } from '../files/write/terminal.ts';
import { isVersion, NEWEST_RELEASE } from '../openclaw/releases.ts';
import { check } from './check.ts';
import { exportFile } from './export.ts';
import { inspect } from './inspect.ts';
import { open } from './open.ts';
import type { Output } from './output.ts';
import { refuse } from './output.ts';

const HELP = `Usage:
  rich-output check [FILE]          Check a reply, or a JSON payload or message (default: standard input)
  rich-output inspect FILE          List the findings in a HAR or capture file
  rich-output export FILE           Print a capture of it that holds no secret
  rich-output open [URL]            Open a browser with the panel, on a Control UI or on a tour
  rich-output path chrome|firefox   Print the built extension's folder

Options:
  --json                 Print the result as JSON
  --no-prose             export: keep only references, ids and syntax
  --fix                  check: print the input with every offered fix made
  --release VERSION      check: the OpenClaw version whose rules apply (default: ${NEWEST_RELEASE})
  --surface SURFACE      check: control-ui (default) or channel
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
  surface: { type: 'string', default: 'control-ui' },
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

export async function run(args: string[], builds: URL): Promise<Output> {
  let file = '-';
  try {
    const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    const [command, operand, extra] = positionals;
    const { release, surface, json = false, fix } = values;
    if (values.help) return { stdout: HELP, exitCode: 0 };
    if (values.version) return { stdout: `${manifest.version}\n`, exitCode: 0 };
    if (!command) return { stderr: HELP, exitCode: 2 };
    if (extra !== undefined) return refuse(`${command} takes one argument; “${extra}” is one too many.`);
    if (command === 'path') return pathOf(operand, builds);
    file = operand ?? file;
    const paint = painter(
      (fix ? process.stderr : process.stdout).isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb',
    );
    if (command === 'open') return await open(operand, paint);
    if (command === 'export')
      return operand ? await exportFile(file, !values['no-prose']) : refuse('export needs a HAR or capture file.');
    if (values['no-prose']) return refuse('--no-prose belongs to export.');
    if (command === 'inspect') {
      if (release || fix) return refuse('--release and --fix belong to check. A file names its own release.');
      return operand ? await inspect(file, json, paint) : refuse('inspect needs a HAR or capture file.');
    }
    if (command !== 'check') return refuse(`There is no command “${command}”. See rich-output --help.`);
    if (surface !== 'control-ui' && surface !== 'channel')
      return refuse(`--surface takes control-ui or channel, not “${surface}”.`);
    if (release !== undefined && !isVersion(release))
      return refuse(`--release takes a version such as ${NEWEST_RELEASE}, not “${release}”.`);
    if (json && fix) return refuse('Use --json or --fix, not both.');
    const options = {
      release,
      surface,
      markdownImages: values['markdown-images'],
      allowExternalEmbedUrls: values['allow-external'],
    } as const;
    return await check(file, options, json ? 'json' : fix ? 'fix' : 'text', paint);
  } catch (error) {
    if (error instanceof FileError) return refuse(`${file === '-' ? 'standard input' : file}: ${error.message}`);
    const { code, message } = error as NodeJS.ErrnoException;
    if (code?.startsWith('ERR_PARSE_ARGS')) return refuse(`${message.split('. ')[0]}. See rich-output --help.`);
    throw error;
  }
}
