import * as fc from 'fast-check';
import { PICTURE } from '../remedies/files.ts';
import { PDF } from './files.ts';

/** Files that the gateway drops, besides `out/nope.png`, which does not exist. */
export const DAMAGED_FILES = {
  'out/empty.png': '',
  'out/cut.png': Buffer.from(PICTURE).subarray(0, 20),
  'out/page.pdf': '<!doctype html><p>Not a PDF.</p>',
  'out/wide.csv': Buffer.from('\ufeffday,builds\nMon,9\n', 'utf16le'),
  'out/vast.pdf': PDF + ' '.repeat(6 * 1024 * 1024),
};

const { constantFrom, oneof, record, constant, uniqueArray } = fc;
const sound = constantFrom('out/photo-1.png', 'out/photo-2.png', 'out/paper-1.pdf', 'out/song-1.mp3', 'out/report.csv');
const damaged = constantFrom('out/nope.png', ...Object.keys(DAMAGED_FILES));
// Few texts, so that like replies follow each other.
const words = constantFrom(
  'Done.',
  'Sales rose by a **tenth** this week.',
  'Größer: 数据 🎉\n\n- one\n- two',
  'Many words here. '.repeat(280),
);
const files = (file, minLength = 1) => uniqueArray(file, { minLength, maxLength: 3 });
const refuse = constantFrom(
  { code: 400, description: 'Bad Request: message refused' },
  { code: 403, description: 'Forbidden: not enough rights' },
  { code: 413, description: 'Request Entity Too Large' },
);

const plan = oneof(
  record({ text: words }),
  record({ text: oneof(constant(''), words), files: files(sound) }),
  record({ text: oneof(constant(''), words), files: files(oneof(sound, damaged)) }),
  record({ text: words, files: files(sound, 0), refuse }),
  record({
    call: record({ message: constant('By the tool.'), media: oneof(sound, damaged) }),
    text: constantFrom('', 'And some words after it.'),
  }),
);

/** Replies of which about half have a fault, each with the words and the files that its reader should get. */
export const plantedReplies = async (seed, count) =>
  (await fc.sample(plan, { seed, numRuns: count, unbiased: true })).map(({ text, files: named = [], call, refuse }) => ({
    refuse,
    replies: [
      ...(call ? [{ tools: [{ name: 'message', args: { action: 'send', ...call } }] }] : []),
      [text, ...named.map((file) => `MEDIA:${file}`)].filter(Boolean).join('\n') || 'NO_REPLY',
    ],
    texts: [call?.message, text].filter(Boolean),
    files: [...named, ...(call ? [call.media] : [])],
  }));
