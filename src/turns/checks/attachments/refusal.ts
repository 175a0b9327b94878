import { fileName, isFamiliarFile, isWebUrl } from '../../../normalizer/media/file-name.ts';
import { isRooted } from '../../../normalizer/media/reference.ts';
import type { ProblemCode } from '../../../problems/catalogue.ts';
import type { FileCheck } from './file-check.ts';

const CODES = new Map<string | undefined, ProblemCode>([
  ['file-not-found', 'delivery/file-not-found'],
  ['not-a-file', 'delivery/file-not-found'],
  ['unsupported-format', 'delivery/unsupported-format'],
  ['unsupported-media-type', 'delivery/unsupported-format'],
  ['outside-allowed-folders', 'delivery/outside-allowed-folders'],
]);

/** The first of the gateway's codes that names a cause. */
export const codeFor = (...gatewayCodes: (string | undefined)[]): ProblemCode =>
  gatewayCodes.map((code) => CODES.get(code)).find(Boolean) ?? 'delivery/failed';

const TOO_LARGE =
  'Most likely it is over agents.defaults.mediaMaxMb, which is 5 MiB by default: raise that, or send a smaller file.';

function formatAdvice(source: string): string {
  const name = fileName(source);
  if (/\.html?$/i.test(name))
    return 'HTML cannot be attached. Show it with the show_widget tool, or save it as a canvas document and embed its ref.';
  if (isFamiliarFile(name) && !/\.svg$/i.test(name))
    return `The content of ${name} is not what its extension says. Write a real file of that type.`;
  return `Of text files only txt, md, csv, json and yaml pass. Rename it to ${name}.txt if it is text, or put it in a zip archive.`;
}

function failureAdvice(source: string, check: FileCheck | undefined): string {
  if (isWebUrl(source))
    return 'The gateway downloads it itself. Check that the gateway’s machine can fetch that address, and that the file is within agents.defaults.mediaMaxMb.';
  if (check?.available) return `The gateway can read the file. ${TOO_LARGE}`;
  if (check) return 'Check that the gateway’s user may read the file, and read `openclaw logs --follow`.';
  if (!isRooted(source)) return TOO_LARGE;
  return `${TOO_LARGE} With tools.fs.workspaceOnly, a file outside the workspace fails alike; the gateway’s check of the file tells which.`;
}

/** The remedy for one refused file, where the catalogue's is not the best. */
export function refusalAdvice(code: ProblemCode, source: string, check?: FileCheck): string | undefined {
  if (code === 'delivery/unsupported-format') return formatAdvice(source);
  if (code === 'delivery/failed') return failureAdvice(source, check);
  if (code !== 'delivery/file-not-found') return undefined;
  if (isWebUrl(source)) return 'Correct the address.';
  const place = isRooted(source) ? 'on the gateway’s machine' : 'in the session’s project, or else the agent’s workspace,';
  return `Check that ${source} exists ${place} by the time the reply ends.`;
}
