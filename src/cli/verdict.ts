import type { Report } from '../files/write/report.ts';
import { reportText } from '../files/write/report-text.ts';
import { type Paint, safeJson } from '../files/write/terminal.ts';
import type { Output } from './output.ts';

export interface VerdictOptions {
  json: boolean;
  strict: boolean;
  paint: Paint;
}

/** Every command that judges turns ends in this. */
export function verdict(report: Report, { json, strict, paint }: VerdictOptions): Output {
  const fails = report.turns.some(({ status }) => (strict ? status !== 'ok' : status === 'error'));
  const exitCode = fails || (strict && !report.turns.length) ? 1 : 0;
  return { stdout: json ? safeJson(report) : reportText(report, paint), exitCode };
}
