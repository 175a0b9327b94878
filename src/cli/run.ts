import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import manifest from '../../package.json' with { type: 'json' };
import { FileError } from '../files/read/file-error.ts';
import type { Assumed } from '../files/read/own-file.ts';
import { painter } from '../files/write/terminal.ts';
import { isWebUrl } from '../normalizer/media/file-name.ts';
import { ownOpenClaw, pinnedRelease } from '../playwright/gateway/installed.ts';
import { durationOf, ignoredIn, misuse, parse } from './arguments.ts';
import { check } from './check/check.ts';
import { doctor } from './doctor.ts';
import { exportFile } from './export.ts';
import { HELP, USUAL_LAST, USUAL_SINCE } from './help.ts';
import { inspectAllSessions, inspectFile, inspectGateway } from './inspect.ts';
import { open } from './open.ts';
import type { Output } from './output.ts';
import { refuse } from './output.ts';
import { playOptionsOf } from './play/options.ts';
import { play } from './play/run.ts';
import { dev } from './play/start-dev.ts';
import { transcript } from './transcript.ts';

/** `builds` is the folder that holds the built extensions and the gateway plugin. */
function pathOf(part: string | undefined, builds: URL): Output {
  if (part !== 'chrome' && part !== 'firefox' && part !== 'plugin') return refuse('path takes chrome, firefox or plugin.');
  const folder = fileURLToPath(new URL(part === 'plugin' ? part : `${part}-mv3`, builds));
  return existsSync(folder) ? { stdout: `${folder}\n`, exitCode: 0 } : refuse(`${folder} is missing. Run npm run build.`);
}

export async function run(args: string[], builds: URL): Promise<Output> {
  let file = '-';
  try {
    const { values, positionals, server } = parse(args);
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
    if (command === 'run' || command === 'dev') {
      const options = playOptionsOf(command, operands, server, values, shown);
      return typeof options === 'string' ? refuse(options) : await (command === 'run' ? play : dev)(options);
    }
    if (command === 'transcript') return await transcript(file, operands[1], json);
    if (command === 'export') return await exportFile(file, assumed, { prose: values.prose, asTest: values['as-test'] === true });
    if (values.all) return await inspectAllSessions(file, durationOf(values.since ?? USUAL_SINCE), shown);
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
