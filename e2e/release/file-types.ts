import { gzipSync, strToU8, zipSync } from 'fflate';
import { CHANNEL_FILES } from '../channels/files.ts';

const typedZip = (type) => zipSync({ mimetype: [strToU8(type), { level: 0 }], 'content.xml': strToU8('<a/>') });
const TEXTS = 'txt md csv json yaml yml tsv jsonl ipynb tex srt geojson log py toml'.split(' ');

/** A file of each type, with content that fits its name. */
export const TYPE_SAMPLES = {
  ...Object.fromEntries(TEXTS.map((extension) => [`${extension}-sample.${extension}`, '{"a": 1}\n'])),
  ...Object.fromEntries(
    ['photo-1.png', 'loop-1.gif', 'song-1.mp3', 'paper-1.pdf'].map((name) => [name, CHANNEL_FILES[`out/${name}`]]),
  ),
  Dockerfile: 'FROM scratch\n',
  'route.gpx': '<?xml version="1.0"?><gpx/>',
  'book.epub': typedZip('application/epub+zip'),
  'letter.odt': typedZip('application/vnd.oasis.opendocument.text'),
  'files.zip': zipSync({ 'a.txt': strToU8('a') }),
  'one.gz': gzipSync(strToU8('a')),
  'files.rar': Buffer.from('Rar!\x1a\x07\x00\0\0\0\0\0\0\0', 'latin1'),
};
