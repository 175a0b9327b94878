import { keepNewest } from '../../general/keep-newest.ts';

export interface DiagramFault {
  /** Counted from 1 in the diagram. */
  line: number;
  words: string;
  advice?: string;
  /** What to write in place of that line. */
  replacement?: string;
}

/** Resolves to null for a sound diagram. */
export type DiagramParser = (source: string) => Promise<DiagramFault | null>;

const MOST_REMEMBERED = 2000;
/** Mermaid's own limit. */
const LONGEST_DIAGRAM = 50_000;
const MOST_ROUNDS = 12;

// Mermaid's parser is asynchronous, and all that needs its result is not. So a first pass notes which diagrams it
// wants, `parseWanted` parses them, and a second pass finds them here.
export const parsedDiagrams = new Map<string, DiagramFault | null>();
export const wantedDiagrams = new Set<string>();

/** Null for a sound diagram, and undefined for one that has not been parsed yet. */
export function faultOfDiagram(source: string): DiagramFault | null | undefined {
  if (source.length > LONGEST_DIAGRAM)
    return { line: 1, words: 'it is over Mermaid’s limit of 50,000 characters', advice: 'Split it into smaller diagrams.' };
  if (!parsedDiagrams.has(source) && wantedDiagrams.size < MOST_REMEMBERED) wantedDiagrams.add(source);
  return parsedDiagrams.get(source);
}

/** Resolves to whether there were any. */
export async function parseWanted(parse: DiagramParser): Promise<boolean> {
  const hadAny = wantedDiagrams.size > 0;
  for (const source of wantedDiagrams) {
    parsedDiagrams.set(source, await parse(source));
    wantedDiagrams.delete(source);
    keepNewest(parsedDiagrams, MOST_REMEMBERED);
  }
  return hadAny;
}

/** Repeats some work until every diagram that it meets has been parsed. A fix makes a new diagram each round. */
export async function withDiagramsParsed<Result>(work: () => Result, parse: DiagramParser): Promise<Result> {
  let result = work();
  for (let round = 0; round < MOST_ROUNDS && (await parseWanted(parse)); round++) result = work();
  return result;
}
