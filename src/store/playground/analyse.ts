import { type Places, placed, placesIn } from '../../normalizer/input-places.ts';
import { textOf } from '../../normalizer/input-text.ts';
import { normalize, normalizeUse } from '../../normalizer/normalize.ts';
import { kindOf, parseInput } from '../../normalizer/parse-input.ts';
import type { Surface } from '../../normalizer/types.ts';
import type { Problem } from '../../problems/problem.ts';
import { allFindings, type Inspection, type ToolCall } from '../../turns/checks/turn.ts';
import { inspectText, unplaced, writtenIn } from '../../turns/checks/written.ts';
import { type Agreement, compareReleases } from './compare-releases.ts';

export interface PlaygroundOptions {
  release: string;
  surface: Surface;
  markdownImages: boolean;
  allowExternalEmbedUrls: boolean;
  embedSandbox: string;
}

export interface Trial {
  text: string;
  options: PlaygroundOptions;
  /** The calls of the turn that the text came from. */
  tools: ToolCall[];
}

export interface Analysis {
  kind: ReturnType<typeof kindOf> | 'broken';
  /** Its fixes count in the editor's text, and its spans in the raw text. */
  inspection: Inspection;
  /** Placed in the editor's text. */
  underlined: Problem[];
}

const MOST_UNDERLINED = 500;

function withTools(inspection: Inspection, { tools, options }: Trial): Inspection {
  const carried = tools.map((use) => writtenIn(normalizeUse(use, options), { events: [], where: `In the ${use.name} tool.` }));
  const results = {
    ...inspection,
    tools,
    attachments: [...inspection.attachments, ...carried.flatMap(({ attachments }) => attachments.map(unplaced))],
    embeds: [...inspection.embeds, ...carried.flatMap(({ embeds }) => embeds.map(unplaced))],
  };
  return { ...results, findings: allFindings(results) };
}

const withPlacedFix = (found: Problem, places: Places) => (found.fix ? { ...found, fix: places.edit(found.fix) } : found);

export function analyse(trial: Trial): Analysis {
  const { text, options } = trial;
  const { release, allowExternalEmbedUrls, embedSandbox } = options;
  const parsed = parseInput(text);
  const result = normalize(parsed.input, options);
  const places = placesIn(text, parsed);
  const problems = result.problems.map((found) => withPlacedFix(found, places));
  const settings = { version: release, config: { allowExternalEmbedUrls, embedSandbox } };
  return {
    kind: parsed.broken ? 'broken' : kindOf(parsed.input),
    inspection: withTools(inspectText(textOf(parsed.input), { ...result, problems }, settings), trial),
    underlined: result.problems.slice(0, MOST_UNDERLINED).flatMap((found) => (found.span ? placed(found, places) : [])),
  };
}

export function compare({ text, options }: Trial): Agreement[] {
  const { input } = parseInput(text);
  return compareReleases((release) => normalize(input, { ...options, release }));
}
