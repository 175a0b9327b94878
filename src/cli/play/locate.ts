import fs from 'node:fs';
import path from 'node:path';
import type { ReportedProblem, ReportedTurn } from '../../files/write/report.ts';
import { compact } from '../../general/fields.ts';
import { slice } from '../../normalizer/scan.ts';
import { PHRASES } from '../../openclaw/phrases.ts';
import { authorsCode } from '../../openclaw/widget-document.ts';
import { isFolder } from '../check/paths.ts';
export interface Source {
  file: string;
  text: string;
}

const LARGEST_SOURCE = 4 * 2 ** 20;
const MOST_SOURCES = 500;

const lineAt = (text: string, position: number) => text.slice(0, position).split('\n').length;

/** The files in which an App's HTML may be written: those named, those in named folders, and the HTML beside them. */
export function sourcesIn(places: string[]): Source[] {
  const files = places.flatMap((place) =>
    isFolder(place)
      ? fs.globSync(path.join(place, '**/*.{html,js,jsx,ts,tsx,vue,svelte,css}'), {
          exclude: (name) => name.endsWith('node_modules'),
        })
      : [place, ...fs.globSync(path.join(path.dirname(place), '*.html'))],
  );
  const isSmall = (file: string) =>
    (fs.statSync(file, { throwIfNoEntry: false })?.size ?? Infinity) < LARGEST_SOURCE && !isFolder(file);
  return [...new Set(files)]
    .slice(0, MOST_SOURCES)
    .filter(isSmall)
    .map((file) => ({ file, text: fs.readFileSync(file, 'utf8') }));
}

/** The gateway trims a widget's code. Its refusal of a syntax error counts lines before that. */
export function inWidget({ line, message }: ReportedProblem, { file, text }: Source): Partial<ReportedProblem> {
  const refusedAt = Number(PHRASES.syntaxError.exec(message)?.[1]);
  if (refusedAt) return { file, line: refusedAt };
  return { file, line: line && line + lineAt(text, text.search(/\S/)) - 1 };
}

/** Finds a problem by what it quotes: its directive, its line of code, or a name in its message. */
export function byQuotation(
  { span, line, message }: ReportedProblem,
  turn: ReportedTurn,
  html: string | undefined,
  sources: Source[],
): Partial<ReportedProblem> {
  const code = line && html ? authorsCode(html).split('\n')[line - 1]?.trim() : undefined;
  const quoted = html ? [] : Array.from(message.matchAll(/“([^”]+)”/g), ([, words]) => words);
  for (const words of [span && slice(turn.text, span), code, ...quoted]) {
    const source = words && sources.find(({ text }) => text.includes(words));
    if (source) return { file: source.file, line: lineAt(source.text, source.text.indexOf(words)) };
  }
  return {};
}

/** The problem with its place in the user's file, in its message too. */
export function movedTo(found: ReportedProblem, place: Partial<ReportedProblem>): ReportedProblem {
  const message =
    found.line && place.line ? found.message.replace(` at line ${found.line}`, ` at line ${place.line}`) : found.message;
  return compact({ ...found, ...place, message });
}
