import fs from 'node:fs';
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
