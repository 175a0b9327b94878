import fs from 'node:fs';
import { crc32, deflateSync } from 'node:zlib';
import { zipSync } from 'fflate';

export const PICTURE = fs.readFileSync(new URL('../../assets/icon-128.png', import.meta.url));
const MIB = 1024 * 1024;
export const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>';
export const CALENDAR = 'BEGIN:VCALENDAR\r\nVERSION:2.0\r\nEND:VCALENDAR\r\n';

/** One black frame in VP9, which every browser plays. */
const SHORTEST_VIDEO = fs.readFileSync(new URL('./black.mp4', import.meta.url));

/** A video of some size: players skip a box of the type `free`. */
export function video(mib) {
  const padding = Buffer.alloc(Math.round(mib * MIB));
  padding.writeUInt32BE(padding.length);
  padding.write('free', 4);
  return Buffer.concat([SHORTEST_VIDEO, padding]);
}

export const zipped = (name, content) => zipSync({ [name]: Buffer.from(content) });

function pngChunk(type, data) {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  chunk.writeUInt32BE(data.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

/** A black square in PNG, at one byte a pixel. */
export function blankPicture(side) {
  const header = Buffer.alloc(13);
  header.writeUInt32BE(side, 0);
  header.writeUInt32BE(side, 4);
  header[8] = 8;
  const rows = deflateSync(Buffer.alloc((side + 1) * side));
  return Buffer.concat([
    PICTURE.subarray(0, 8),
    pngChunk('IHDR', header),
    pngChunk('IDAT', rows),
    pngChunk('IEND', Buffer.alloc(0)),
  ]);
}
