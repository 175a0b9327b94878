import { PICTURE, video } from '../remedies/files.ts';

const bytes = (head, size = 400) => Buffer.concat([Buffer.from(head, 'latin1'), Buffer.alloc(size)]);
const GIF = Buffer.from('R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7', 'base64');
export const PDF = '%PDF-1.4\n1 0 obj<<>>endobj\n%%EOF\n';

const several = (count, name, content) =>
  Array.from({ length: count }, (_, index) => [
    `out/${name.replace('.', `-${index + 1}.`)}`,
    Buffer.concat([Buffer.from(content), Buffer.from('\n'.repeat(index))]),
  ]);

/** Files of every kind that Telegram tells apart, each with the first bytes of its type. */
export const CHANNEL_FILES = Object.fromEntries([
  ...several(12, 'photo.png', PICTURE),
  ...several(2, 'loop.gif', GIF),
  ...several(2, 'clip.mp4', video(0.01)),
  ...several(2, 'voice.ogg', bytes(`OggS\0\x02${'\0'.repeat(20)}\x01\x13OpusHead\x01\x01`)),
  ...several(2, 'song.mp3', bytes('\xff\xfb\x90\x00')),
  ...several(2, 'paper.pdf', PDF),
]);
