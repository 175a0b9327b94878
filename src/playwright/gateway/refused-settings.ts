import { stripVTControlCharacters } from 'node:util';
import type { Fields } from '../../general/fields.ts';
import { fieldsOf } from '../../general/fields.ts';

const UNRECOGNIZED = /(?:^\s*-|—) ?([\w.<>[\]-]*): Unrecognized keys?: (".*")/gm;

/** The settings that a gateway which did not start says it does not know, each as its path and with the line that says so. */
export function unrecognizedIn(output: string): { path: string[]; line: string }[] {
  return [...stripVTControlCharacters(output).matchAll(UNRECOGNIZED)].flatMap(([line, section = '', keys = '']) =>
    [...keys.matchAll(/"([^"]+)"/g)].map(([, key = '']) => ({
      path: [...section.split('.').filter((name) => name && !name.startsWith('<')), key],
      line: line.replace(/^\s*[-—] ?/, ''),
    })),
  );
}

const sectionOf = (config: Fields, path: string[]) =>
  path
    .slice(0, -1)
    .reduce<unknown>((section, name) => (Array.isArray(section) ? section[Number(name)] : fieldsOf(section)[name]), config);
const has = (config: Fields, path: string[]) => Object.hasOwn(fieldsOf(sectionOf(config, path)), path.at(-1) ?? '');

/** Removes from `config` the settings of ours that the gateway refused, and returns their names. One of the user's `own` is an error. */
export function dropRefusedSettings(output: string, config: Fields, own: Fields): string[] {
  const refused = unrecognizedIn(output);
  const users = refused.filter(({ path }) => has(own, path));
  if (users.length)
    throw new Error(
      `OpenClaw does not recognise a setting that you gave:\n${[...new Set(users.map(({ line }) => line))].join('\n')}`,
    );
  return refused
    .filter(({ path }) => has(config, path) && delete fieldsOf(sectionOf(config, path))[path.at(-1) ?? ''])
    .map(({ path }) => path.join('.'));
}
