import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import manifest from '../../package.json' with { type: 'json' };
import { FileError } from '../files/read/file-error.ts';
import type { Assumed } from '../files/read/own-file.ts';
import { painter } from '../files/write/terminal.ts';
import { isWebUrl } from '../normalizer/media/file-name.ts';
import { DEFAULT_RELEASE, isVersion } from '../openclaw/releases.ts';
import { ownOpenClaw, pinnedRelease } from '../playwright/gateway/installed.ts';
import { catalogue } from '../problems/catalogue.ts';
import { check } from './check/check.ts';
import { doctor } from './doctor.ts';
import { exportFile } from './export.ts';
import { inspectFile, inspectGateway } from './inspect.ts';
import { open } from './open.ts';
import type { Output } from './output.ts';
import { refuse } from './output.ts';
import { play } from './play/run.ts';
import { transcript } from './transcript.ts';

const USUAL_LAST = 5;

const HELP = `Usage:
  rich-output check [PATH…]         Check the syntax of replies, payloads, messages or logs (default: standard input)
  rich-output run FILE              Play a reply, or the turns of a capture, through a real gateway and page
  rich-output inspect FILE          List the findings in a HAR file, a capture, a transcript, a trajectory or a raw-stream log
  rich-output inspect URL           Judge the latest turns of a running gateway; its token may be in OPENCLAW_GATEWAY_TOKEN
  rich-output export FILE           Print a capture of it to share, without chat text or secrets
  rich-output transcript DB [KEY]   List the sessions in OpenClaw’s SQLite store, or print one’s transcript
  rich-output open [URL]            Open a browser with the panel, on a Control UI or on a tour
  rich-output doctor                Check that the verdicts are right on your release of OpenClaw
  rich-output path chrome|firefox   Print the built extension's folder

Options:
  --json                 Print the result as JSON
  --release VERSION      The OpenClaw version to use (default: the project’s, the one on PATH, or ${DEFAULT_RELEASE})
  --surface SURFACE      control-ui (default) or channel
  --channel NAME         The channel that replies go to; for telegram, its messages are predicted
  --markdown-images      The channel attaches Markdown images
  --log FILE             inspect: take causes from this log of the gateway
  --last N               inspect URL: how many turns (default: ${USUAL_LAST})
  --workspace DIR        run: copy this folder as the agent’s workspace
  --config FILE          run: take the settings that bear on output from this file
  --trust-config         run: let --config also start programs and call services
  --allow-tool NAME      run: let the model call this tool too; may be repeated
  --headed               run: show the browser
  --as-test              export: print a Playwright spec that replays the turns
  --prose                export: include chat text, documents and tool data
  --examples             check: check the code blocks and spans of Markdown as replies
  --strict               check: fail on warnings too; inspect and run: fail unless every turn is ok
  --ignore CODE          check: leave out problems of this code; may be repeated
  --annotate             check: add annotations for GitHub Actions (the default there)
  --fix                  check: print the input with every offered fix made
  --allow-external       check: the gateway allows external embed URLs
  -h, --help             Print this help
  -v, --version          Print the version

Exit status: 0 with no error-level problem, 1 with one, 2 for unusable input.
`;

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
  workspace: { type: 'string' },
  config: { type: 'string' },
  'trust-config': flag,
  'allow-tool': { type: 'string', multiple: true },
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

/** `builds` is the folder that holds the built extensions. */
function pathOf(browser: string | undefined, builds: URL): Output {
  if (browser !== 'chrome' && browser !== 'firefox') return refuse('path takes chrome or firefox.');
  const folder = fileURLToPath(new URL(`${browser}-mv3`, builds));
  return existsSync(folder) ? { stdout: `${folder}\n`, exitCode: 0 } : refuse(`${folder} is missing. Run npm run build.`);
}

const parse = (args: string[]) => parseArgs({ args, options: OPTIONS, allowPositionals: true, allowNegative: true });

const MOST_OPERANDS: Record<string, number> = {
  check: Infinity,
  transcript: 2,
  run: 1,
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
  strict: ['check', 'inspect', 'run', 'open'],
  log: ['inspect'],
  last: ['inspect', 'open'],
  'as-test': ['export'],
  workspace: ['run'],
  config: ['run'],
  'trust-config': ['run'],
  'allow-tool': ['run'],
  headed: ['run'],
};

const ignoredIn = ({ ignore = [] }: { ignore?: string[] }) => ignore.flatMap((codes) => codes.split(','));

/** What is wrong with the command line, if anything. */
function misuse(command: string, operands: string[], values: ReturnType<typeof parse>['values']): string | undefined {
  const { release, surface } = values;
  if (!Object.hasOwn(MOST_OPERANDS, command)) return `There is no command “${command}”. See rich-output --help.`;
  const extra = operands[MOST_OPERANDS[command] ?? 0];
  if (extra !== undefined) return `“${extra}” is one argument too many for ${command}.`;
  if (!operands.length && /^(?:inspect|export|transcript|run)$/.test(command)) return `${command} needs a file.`;
  const [stray, owner] = Object.entries(OWNERS).find(([name, own]) => name in values && !own.includes(command)) ?? [];
  if (stray) return `--${stray} belongs to ${owner?.join(' and ')}.`;
  if (surface !== undefined && surface !== 'control-ui' && surface !== 'channel')
    return `--surface takes control-ui or channel, not “${surface}”.`;
  const unknownCode = ignoredIn(values).find((code) => !Object.hasOwn(catalogue, code));
  if (unknownCode !== undefined) return `There is no problem code “${unknownCode}”.`;
  const isLive = isWebUrl(operands[0] ?? '');
  if (values.last !== undefined && !(isLive && /^[1-9]\d{0,2}$/.test(values.last)))
    return isLive ? `--last takes a number from 1 to 999, not “${values.last}”.` : '--last needs the URL of a running gateway.';
  const ofFiles = ['log', 'release', 'surface', 'channel', 'markdown-images'].find((name) => name in values);
  if (isLive && ofFiles) return `--${ofFiles} is for files. A running gateway is asked.`;
  if (isLive && !URL.canParse(operands[0] ?? '')) return 'That is not a valid URL.';
  if (surface === 'control-ui' && values.channel) return 'Use --channel or --surface control-ui, not both.';
  if (release !== undefined && !isVersion(release))
    return `--release takes a version such as ${DEFAULT_RELEASE}, not “${release}”.`;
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
    const surface = values.surface === 'channel' ? values.surface : undefined;
    const assumed: Assumed = {
      release,
      surface,
      channel: values.channel?.toLowerCase(),
      markdownImages: values['markdown-images'],
    };
    const paint = painter(
      (fix ? process.stderr : process.stdout).isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb',
    );
    const [shown, last] = [{ json, strict, paint }, Number(values.last ?? USUAL_LAST)];
    if (command === 'path') return pathOf(operands[0], builds);
    if (command === 'doctor') return await doctor(release, shown);
    if (command === 'open') return await open(operands[0], last, shown);
    if (command === 'run')
      return await play(file, {
        ...values,
        ...shown,
        channel: assumed.channel,
        headed: values.headed === true,
        trustConfig: values['trust-config'] === true,
        allowedTools: values['allow-tool'] ?? [],
      });
    if (command === 'transcript') return await transcript(file, operands[1], json);
    if (command === 'export') return await exportFile(file, assumed, { prose: values.prose, asTest: values['as-test'] === true });
    if (command === 'inspect')
      return await (isWebUrl(file) ? inspectGateway(file, last, shown) : inspectFile(file, assumed, values.log, shown));
    const named = release ?? pinnedRelease();
    const installed = named ? undefined : ownOpenClaw();
    return await check(operands, {
      ...assumed,
      release: named ?? installed?.version,
      installed,
      allowExternalEmbedUrls: values['allow-external'],
      mode: json ? 'json' : fix ? 'fix' : 'text',
      examples,
      ignore: ignoredIn(values),
      annotate: values.annotate ?? process.env.GITHUB_ACTIONS === 'true',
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
