import type { ProblemCode } from '../problems/catalogue.ts';

/** The code of the block that stands for a reference which the parser refused. The block names no file. */
export const INVALID_REFERENCE = 'invalid-reference';

const CODES = new Map<string | undefined, ProblemCode>([
  ['file-not-found', 'delivery/file-not-found'],
  ['not-a-file', 'delivery/file-not-found'],
  [INVALID_REFERENCE, 'delivery/invalid-reference'],
  ['unsupported-format', 'delivery/unsupported-format'],
  ['outside-allowed-folders', 'delivery/outside-allowed-folders'],
  // The check says this of any file outside its folders that is no picture.
  ['unsupported-media-type', 'delivery/outside-allowed-folders'],
]);

/** The first of the gateway's codes that names a cause. */
export const codeFor = (...gatewayCodes: (string | undefined)[]): ProblemCode =>
  gatewayCodes.map((code) => CODES.get(code)).find(Boolean) ?? 'delivery/failed';
