import { fileName, isFamiliarFile, isImage, isWebUrl } from '../../../normalizer/media/file-name.ts';
import { isRooted } from '../../../normalizer/media/reference.ts';
import { codeFor } from '../../../openclaw/file-codes.ts';
import {
  fixedLimitOf,
  IN_STATE_FOLDER,
  inMib,
  OTHER_PICTURE,
  PLAIN_TEXT,
  SNIFFED_TEXT,
  USUAL_LIMIT,
  WEB_PAGE,
} from '../../../openclaw/file-limits.ts';
import { PHRASES } from '../../../openclaw/phrases.ts';
import type { ProblemCode } from '../../../problems/catalogue.ts';
import { catalogue } from '../../../problems/catalogue.ts';
import type { FileCheck } from './file-check.ts';

/** Why a file was refused, as far as the evidence goes. */
export interface Cause {
  code: ProblemCode;
  advice: string;
  /** The evidence leaves several, which the gateway's log would tell apart. */
  isOpen?: boolean;
}

export function notFound(source: string): Cause {
  const place = isRooted(source) ? 'on the gateway’s machine' : 'in the session’s project, or else the agent’s workspace,';
  const advice = isWebUrl(source) ? 'Correct the address.' : `Check that ${source} exists ${place} by the time the reply ends.`;
  return { code: 'delivery/file-not-found', advice };
}

function formatAdvice(name: string): string {
  if (WEB_PAGE.test(name)) return 'Show it with the show_widget tool, or save it as a canvas document and embed its ref.';
  if (PLAIN_TEXT.test(name)) return `Rename it to ${name}.txt, or put it in a zip archive.`;
  if (/\.svg$/i.test(name)) return 'Convert it to PNG to show it, or put it in a zip archive to send it as it is.';
  if (SNIFFED_TEXT.test(name))
    return 'Put it in a zip archive, since the gateway goes by its bytes and another name will not help.';
  if (/\.(?:txt|md|csv|json|ya?ml)$/i.test(name))
    return 'Put it in a zip archive, since the gateway does not take its bytes for plain text, as with UTF-16, colour codes or XML.';
  if (isFamiliarFile(name)) return `Write a real file of that type, since the content of ${name} is not what its extension says.`;
  return `Put it in a zip archive, or if it is plain text, rename it to ${name}.txt.`;
}

export const wrongFormat = (source: string): Cause => ({
  code: 'delivery/unsupported-format',
  advice: formatAdvice(fileName(source)),
});

const outside: Cause = {
  code: 'delivery/outside-allowed-folders',
  advice:
    'Move the file into the workspace, to which tools.fs.workspaceOnly, the session’s permission mode or the tool profile confines it.',
};
const inStateFolder: Cause = {
  ...outside,
  advice: 'Move the file into the workspace, since OpenClaw’s state folder is never sent.',
};
const failed = (advice: string, isOpen?: boolean): Cause => ({ code: 'delivery/failed', advice, isOpen });
const damaged = failed('Write the whole picture before the reply ends, since this one is cut short or damaged.');
const CONVERT_IT = 'Convert it to PNG, JPEG, WebP or GIF, since the gateway often cannot read a picture of another kind.';

const overFixedLimit = (mimeType?: string) =>
  failed(`Send a file under ${inMib(fixedLimitOf(mimeType))} MiB, or a link, since no setting moves that limit.`);

function tooLarge({ sizeBytes, mimeType }: Partial<FileCheck>): Cause {
  if (sizeBytes === undefined)
    return failed(
      'Send a smaller file, or raise agents.defaults.mediaMaxMb, which helps up to 12 MiB for pictures and 16 for audio and video.',
    );
  if (sizeBytes > fixedLimitOf(mimeType) && !mimeType?.startsWith('image/'))
    return failed(
      `Send a link, or a file under ${inMib(USUAL_LIMIT)} MiB, since no setting lets this type exceed ${inMib(fixedLimitOf(mimeType))} MiB.`,
    );
  return failed(`Raise agents.defaults.mediaMaxMb to ${inMib(sizeBytes)} or more, or send a smaller file.`);
}

function loggedCause(source: string, words: string, check: FileCheck | undefined): Cause | undefined {
  if (PHRASES.fileNotFound.test(words)) return notFound(source);
  if (PHRASES.overSetting.test(words)) return tooLarge(check ?? {});
  if (PHRASES.overFixedLimit.test(words))
    return words.includes('MiB')
      ? overFixedLimit(`${/Managed (\w+)/.exec(words)?.[1]}/`)
      : failed('Scale the picture down to that limit.');
  if (PHRASES.damagedPicture.test(words)) return OTHER_PICTURE.test(source) ? failed(CONVERT_IT) : damaged;
  if (PHRASES.notAllowedFolder.test(words)) return IN_STATE_FOLDER.test(source) ? inStateFolder : outside;
  return PHRASES.refusedFormat.test(words) ? wrongFormat(source) : undefined;
}

/** For a bare `delivery-failed` that the log has not explained. */
export function likelyCause(source: string, check: FileCheck | undefined): Cause {
  if (isWebUrl(source))
    return failed(
      'The gateway downloads it itself, so check that its machine can fetch that address, which must not lead to a private one.',
      true,
    );
  if (check?.code === 'invalid-file') return failed('Name the file itself, since the gateway follows no symbolic link.');
  if (check?.available === false) return failed('Check that the gateway’s user may read the file.', true);
  if (IN_STATE_FOLDER.test(source)) return inStateFolder;
  if (OTHER_PICTURE.test(source)) return failed(CONVERT_IT, true);
  const { sizeBytes } = check ?? {};
  // A still picture that is too large is recompressed, not refused.
  if (sizeBytes !== undefined && isImage(source) && (sizeBytes <= USUAL_LIMIT || !/\.gif$/i.test(source)))
    return failed(
      'Write the whole picture before the reply ends, with at most 25 million pixels, since this one is most likely cut short, damaged or larger.',
      true,
    );
  if (check && sizeBytes !== undefined && sizeBytes > USUAL_LIMIT) return tooLarge(check);
  const causes = [
    ...(isFamiliarFile(source) ? [] : ['needs a zip archive round it, as tar and gzip files do in the web chat']),
    `is over agents.defaults.mediaMaxMb${sizeBytes === undefined ? ' (5 MiB by default)' : ', if you have lowered that'}`,
    ...(isImage(source) ? ['is cut short'] : []),
    ...(isRooted(source) ? ['lies outside a workspace that the session is confined to'] : []),
  ];
  return failed(`Check whether it ${causes.join(', or ')}.`, true);
}

/** `error` is the code of the gateway's block, and `logged` the words of its log. */
export function causeOfRefusal(source: string, error: string | undefined, check: FileCheck | undefined, logged = ''): Cause {
  const code = codeFor(error, check?.available === false ? check.code : undefined);
  if (check?.code === 'not-a-file') return { code, advice: `Name a file, or a zip archive of ${source}, which is a folder.` };
  if (code === 'delivery/invalid-reference') return { code, advice: catalogue[code].advice };
  if (code === 'delivery/file-not-found') return notFound(source);
  if (code === 'delivery/unsupported-format') return wrongFormat(source);
  return loggedCause(source, logged, check) ?? (code === 'delivery/failed' ? likelyCause(source, check) : outside);
}
