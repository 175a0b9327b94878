import { expect, test } from 'vitest';
import { causeOfRefusal } from './refusal.ts';

const SMALL = { available: true, sizeBytes: 4000 };
const refused = (code) => ({ available: false, code });
const TOO_MANY_PIXELS = 'Image dimensions exceed the 25,000,000 pixel input limit: 9000x9000 (81000000 pixels)';

test.each([
  ['a.png', SMALL, '', /^Write the whole picture.*25 million pixels/],
  ['a.png', SMALL, TOO_MANY_PIXELS, /^Scale the picture down/],
  ['a.png', SMALL, 'Unable to determine image dimensions', /^Write the whole picture/],
  ['a.svg', SMALL, 'Unable to determine image dimensions', /^Convert it to PNG/],
  ...['a.bmp', 'a.tiff', 'a.avif'].map((name) => [name, SMALL, '', /^Convert it to PNG/]),
  ['a.tar.gz', SMALL, 'Managed media attachment "a.tar.gz" could not be prepared', /^Check whether it needs a zip/],
  ['a.pdf', SMALL, '', /^Check whether it is over/],
  ['a.png', refused('invalid-file'), '', /symbolic link/],
  ['a.png', refused('attachment-unavailable'), '', /may read the file/],
  ['charts', refused('not-a-file'), '', /which is a folder/],
])('%s failed, with the check %j and the log line %j', (source, check, logged, advice) =>
  expect(causeOfRefusal(source, 'delivery-failed', check, logged).advice).toMatch(advice),
);

test.each([
  ['a.ics', /another name will not help/],
  ['a.tsv', /rename it to a\.tsv\.txt/],
  ['a.csv', /UTF-16/],
  ['a.mp3', /^Write a real file/],
])('the format of %s is refused', (source, advice) =>
  expect(causeOfRefusal(source, 'unsupported-format').advice).toMatch(advice),
);
