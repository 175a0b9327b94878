import fs from 'node:fs';
import { fieldsOf, parseJson, stringOf } from '../../general/fields.ts';

export interface GatewayLogLine {
  /** As in `2026-12-30T08:00:00.000Z`. */
  time: string;
  /** In lower case: `debug`, `info`, `warn` or `error`. */
  level: string;
  message: string;
}

export function readGatewayLog(file: string): GatewayLogLine[] {
  const lines = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n') : [];
  return lines.flatMap((line) => {
    const { time, message, _meta } = fieldsOf(parseJson(line));
    const written = new Date(stringOf(time) ?? '').toJSON();
    const level = stringOf(fieldsOf(_meta).logLevelName)?.toLowerCase();
    return written && level && typeof message === 'string' ? { time: written, level, message } : [];
  });
}
