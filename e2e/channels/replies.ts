import * as fc from 'fast-check';
import { CHANNEL_FILES } from './files.ts';

const { constantFrom, oneof, record, integer, array, shuffledSubarray } = fc;
const FILES = [...Object.keys(CHANNEL_FILES), 'out/note.wav', 'out/report.csv'];
const PHOTOS = FILES.filter((file) => file.endsWith('.png'));
const OTHERS = FILES.filter((file) => !PHOTOS.includes(file));
const WORDS = ['sales', 'rose', 'by', 'a', 'tenth', 'this', 'week,', 'and', 'builds', 'were', 'green.', 'größer', '数据'];
const MARKED = ['**bold**', '*slanted*', '`code`', 'R&D', 'a > b', '[embed ref="cv_1" /]', '![Alt](out/photo-1.png)'];

const weighted = (...choices) => oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const seldom = (arbitrary, weight = 4) => weighted([weight, fc.constant(undefined)], [1, arbitrary]);
const near = (limit) => integer({ min: limit - 3, max: limit + 3 });

/** Words to an exact length, in one paragraph or several. */
function prose(length, words, gaps) {
  let text = '';
  for (let index = 0; text.length < length; index++) text += words[index % words.length] + gaps[index % gaps.length];
  return text.slice(0, length).replace(/\s+$/, (blanks) => 's'.repeat(blanks.length));
}

const plainText = record({
  length: weighted([4, integer({ min: 5, max: 200 })], [3, near(1024)], [2, near(4000)], [1, integer({ min: 4100, max: 9000 })]),
  words: array(constantFrom(...WORDS), { minLength: 5, maxLength: 9 }),
  gaps: constantFrom([' '], [...Array(22).fill(' '), '\n'], [...Array(40).fill(' '), '\n\n']),
}).map(({ length, words, gaps }) => prose(length, words, gaps));
const markedText = array(constantFrom(...MARKED, ...WORDS), { minLength: 2, maxLength: 8 }).map(
  (words) => `Here ${words.join(' ')}`,
);
const text = weighted(
  [3, plainText],
  [2, markedText],
  [1, fc.constant('Steps:\n\n- first\n- second\n\n```sh\nnpm test\n```\n\nDone.')],
);

const files = weighted(
  [2, fc.constant([])],
  [3, shuffledSubarray(OTHERS, { minLength: 1, maxLength: 2 })],
  [3, shuffledSubarray(FILES, { minLength: 1, maxLength: 5 })],
  [1, shuffledSubarray(PHOTOS, { minLength: 9, maxLength: 12 })],
);

const linesOf = (sources) => sources.map((source) => `MEDIA:${source}`);

const answer = record({
  tags: shuffledSubarray(['[[audio_as_voice]]', '[[reply_to_current]]', '[[reply_to:1]]'], { maxLength: 2 }),
  text: weighted([9, text], [1, fc.constant('')]),
  speech: seldom(fc.constant('[[tts:text]]Spoken.[[/tts:text]]'), 14),
  files,
  missing: seldom(fc.constant('out/nope.png'), 9),
}).map(({ tags, text: words, speech, files: sources, missing }) =>
  [`${tags.join(' ')} ${words || (sources.length ? '' : 'Yes.')}`.trim(), speech, ...linesOf([...sources, missing ?? []].flat())]
    .filter(Boolean)
    .join('\n'),
);

const messageCall = record({ message: text, files, asVoice: fc.boolean() }).map(({ files: sources, ...args }) => ({
  tools: [
    {
      name: 'message',
      args: { action: 'send', ...args, ...(sources.length && { attachments: sources.map((media) => ({ media })) }) },
    },
  ],
}));

const refusal = constantFrom(
  { code: 403, description: 'Forbidden: bot was blocked by the user' },
  { kind: 'photo', code: 400, description: 'Bad Request: IMAGE_PROCESS_FAILED' },
  { kind: 'album', code: 400, description: 'Bad Request: not enough rights to send photos to the chat' },
  { kind: 'voice', code: 400, description: 'Bad Request: VOICE_MESSAGES_FORBIDDEN' },
  { kind: 'document', code: 413, description: 'Request Entity Too Large' },
  { kind: 'text', code: 400, description: 'Bad Request: not enough rights to send text messages to the chat' },
);

const sample = (arbitrary, seed, numRuns) => fc.sample(arbitrary, { seed, numRuns, unbiased: true });

/** What the model says in each of some turns. */
export const repliesFor = (seed, count) =>
  sample(
    record({ call: seldom(messageCall), last: answer }).map(({ call, last }) => (call ? [call, last] : [last])),
    seed,
    count,
  );

const FILES_OF_KIND = {
  photo: PHOTOS.slice(0, 1),
  album: PHOTOS.slice(0, 2),
  voice: ['out/voice-1.ogg'],
  document: ['out/paper-1.pdf'],
};

function withRefused({ refuse, written }) {
  const lines = linesOf(FILES_OF_KIND[refuse.kind] ?? []);
  return { refuse, replies: [[refuse.kind === 'voice' ? `[[audio_as_voice]] ${written}` : written, ...lines].join('\n')] };
}

/** The same, with something that the stand-in refuses. */
export const refusalsFor = (seed, count) => sample(record({ refuse: refusal, written: answer }).map(withRefused), seed, count);

const blocks = record({
  early: shuffledSubarray(FILES, { minLength: 1, maxLength: 2 }),
  late: shuffledSubarray(FILES, { maxLength: 2 }),
  callsTool: fc.boolean(),
}).map(({ early, late, callsTool }) => {
  const first = ['First.', ...linesOf(early)].join('\n');
  const last = ['Then.', ...linesOf([...new Set([early[0], ...late])])].join('\n');
  return callsTool
    ? [{ text: first, tools: [{ name: 'read', args: { path: 'out/report.csv' } }] }, last]
    : [`${first}\n\n${last}`];
});

/** For block streaming: a file in a first paragraph or before a tool call, and again at the end. */
export const blocksFor = (seed, count) => sample(blocks, seed, count);
