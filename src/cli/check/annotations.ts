import path from 'node:path';
import { escaped, withoutRunnerCommands } from '../../general/inert.ts';
import { catalogue } from '../../problems/catalogue.ts';
import type { Problem } from '../../problems/problem.ts';
import { positionsIn } from './diagnostics.ts';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' };

const data = (text: string) => withoutRunnerCommands(escaped(text)).replaceAll('%', '%25');
const property = (text: string) => data(text).replaceAll(':', '%3A').replaceAll(',', '%2C');

/** GitHub Actions shows each of these lines beside the place that it names. */
export function annotations(file: string, text: string, problems: Problem[]): string {
  const positionOf = positionsIn(problems.length ? text : '');
  const name = path.relative(process.env.GITHUB_WORKSPACE ?? '.', file).replaceAll(path.sep, '/');
  const lines = problems.map(({ code, severity, message, span }) => {
    const { line, column } = positionOf(span?.start ?? 0);
    const place = file === '-' ? '' : `file=${property(name)},line=${line},col=${column},`;
    return `::${COMMANDS[severity]} ${place}title=${property(code)}::${data(`${message} ${catalogue[code].advice}`)}\n`;
  });
  return lines.join('');
}
