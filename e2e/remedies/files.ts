import fs from 'node:fs';
import { zipSync } from 'fflate';

export const PICTURE = fs.readFileSync(new URL('../../assets/icon-128.png', import.meta.url));
const MIB = 1024 * 1024;
export const CALENDAR = 'BEGIN:VCALENDAR\r\nVERSION:2.0\r\nEND:VCALENDAR\r\n';
export const video = (mib) =>
  Buffer.concat([Buffer.from('000000186674797069736f6d0000020069736f6d69736f32', 'hex'), Buffer.alloc(mib * MIB)]);
export const zipped = (name, content) => zipSync({ [name]: Buffer.from(content) });
