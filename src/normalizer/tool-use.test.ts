import { expect, test } from 'vitest';
import { codes } from '../testing/traffic.ts';
import { normalize } from './normalize.ts';

test.each([
  [{ message: 'Ten.', voiceText: 'At ten.', asVoice: true }, [], [{ kind: 'voice', text: 'Ten.', files: [] }]],
  [{ voiceText: 'At ten.', media: 'out/a.png' }, ['speech/beside-file'], [{ kind: 'photo', files: ['a.png'] }]],
  [{ buffer: 'YSxi', filename: 'a.csv' }, [], [{ kind: 'document', files: ['a.csv'] }]],
])('the message tool’s call %j', (args, found, sends) => {
  const result = normalize({ action: 'send', ...args }, { channel: 'telegram' });
  expect([codes(result), result.sends]).toEqual([found, sends]);
});

test('only the types on the gateway’s list are predicted to pass', () => {
  const isRefused = (name) => codes(normalize(`MEDIA:out/${name}`)).includes('media/refused-type');
  expect(['a.ipynb', 'a.epub', 'a.tsv', 'Dockerfile', 'a.csv', 'a.YML', 'a.tar.gz', 'a.mkv'].filter(isRefused)).toEqual([
    'a.ipynb',
    'a.epub',
    'a.tsv',
    'Dockerfile',
  ]);
});

test('a bundled plugin’s local path is sent only by the releases that trust it', () => {
  const result = { role: 'toolResult', toolName: 'dir_fetch', content: [], details: { media: { mediaUrls: ['/tmp/a.png'] } } };
  expect(['2026.9.1', '2026.9.6'].map((release) => codes(normalize(result, { release })))).toEqual([['tool/untrusted-path'], []]);
});
