import { fieldsOf } from '../../general/fields.ts';
import { placed, placesIn } from '../../normalizer/input-places.ts';
import { textOf } from '../../normalizer/input-text.ts';
import { normalize, normalizeUse } from '../../normalizer/normalize.ts';
import { type Parsed, type Placed, parseInput } from '../../normalizer/parse-input.ts';
import { normalizePlaced } from '../../normalizer/read-placed.ts';
import { toolUseIn } from '../../normalizer/tool-use.ts';
import type { Normalized, Options, Surface } from '../../normalizer/types.ts';
import { toolErrorOf } from '../../openclaw/tools.ts';
import type { Problem, Span } from '../../problems/problem.ts';
import { problem } from '../../problems/problem.ts';
import type { ToolCall } from '../../turns/calls/remarks.ts';
import { inspectText } from '../../turns/inspect-text.ts';
import { writtenIn } from '../../turns/receipts/written.ts';
import type { Inspection } from '../../turns/turn.ts';
import { type Agreement, compareReleases } from './compare-releases.ts';

export interface PlaygroundOptions {
  release: string;
  surface: Surface;
  channel?: string;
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
  kind: Parsed['kind'] | 'broken';
  /** Its fixes count in the editor's text, and its spans in the raw text. */
  inspection: Inspection;
  /** Placed in the editor's text. */
  underlined: Problem[];
}

const MOST_UNDERLINED = 500;

const writtenByTools = ({ tools, options }: Trial) =>
  tools.flatMap(
    (use) => writtenIn(normalizeUse(use, options), { events: [], where: `In the ${use.name} tool.`, origin: 'call' }).written,
  );

const shifted = <T extends { span?: Span }>(item: T, by: number): T =>
  item.span ? { ...item, span: { start: item.span.start + by, end: item.span.end + by } } : item;

const BETWEEN_TEXTS = '\n\n';

/** Several results as one, whose spans count in their texts joined. */
function joined(parts: { text: string; result: Normalized }[], options: Options): { text: string; result: Normalized } {
  const all = normalize('', options);
  let offset = 0;
  for (const { text, result } of parts) {
    const [by, first] = [offset, all.directives.length];
    const numbered = result.problems.map((found) =>
      found.directive === undefined ? found : { ...found, directive: first + found.directive },
    );
    all.problems.push(...numbered.map((found) => shifted(found, by)));
    all.directives.push(...result.directives.map((directive) => shifted(directive, by)));
    all.attachments.push(...result.attachments);
    all.canvases.push(...result.canvases);
    offset += text.length + BETWEEN_TEXTS.length;
  }
  const sends = parts.some(({ result }) => result.sends) ? parts.flatMap(({ result }) => result.sends ?? []) : undefined;
  const visible = parts.map(({ result }) => result.text).join(BETWEEN_TEXTS);
  return { text: parts.map(({ text }) => text).join(BETWEEN_TEXTS), result: { ...all, sends, text: visible } };
}

const whole = (parts: { text: string; result: Normalized }[], options: Options) =>
  (parts.length === 1 && parts[0]) || joined(parts, options);

function callsIn({ input }: Placed, index: number): ToolCall[] {
  const fields = fieldsOf(input);
  const use = fields.role === undefined || fields.role === 'toolResult' ? toolUseIn(fields) : undefined;
  return use
    ? [{ ...use, id: `typed-${index}`, failed: use.result && toolErrorOf(use.result) !== undefined, bearsOnOutput: true }]
    : [];
}

function brokenJson(cause: string, text: string): Problem {
  const lines = text.split('\n').slice(0, Number(/on line (\d+)$/.exec(cause)?.[1] ?? 1));
  const end = lines.join('\n').length;
  return {
    ...problem('input/broken-json', `This JSON cannot be read: ${cause}.`, 'Nothing was checked.'),
    span: { start: end - (lines.at(-1)?.length ?? 0), end },
  };
}

export function analyse(trial: Trial): Analysis {
  const { options } = trial;
  const { release, channel, allowExternalEmbedUrls, embedSandbox } = options;
  const { kind, inputs, broken } = parseInput(trial.text);
  // Read as a reply, broken JSON would get fixes that break it further.
  const syntax = broken ? [brokenJson(broken, trial.text)] : [];
  const underlined: Problem[] = [...syntax];
  const parts = (broken ? [] : inputs).map((each) => {
    const result = normalizePlaced(each, options);
    const places = result.problems.length ? placesIn(trial.text, each) : undefined;
    const problems = result.problems.map((found) => {
      if (places && found.span && underlined.length < MOST_UNDERLINED) underlined.push(placed(found, places));
      return places && found.fix ? { ...found, fix: places.edit(found.fix) } : found;
    });
    return { text: textOf(each.input), result: { ...result, problems } };
  });
  const { text, result } = whole(parts, options);
  result.problems.push(...syntax);
  const settings = { version: release, channel, config: { allowExternalEmbedUrls, embedSandbox } };
  const inspection = {
    ...inspectText(broken ? trial.text : text, result, settings, writtenByTools(trial)),
    tools: [...inputs.flatMap(callsIn), ...trial.tools],
  };
  return { kind: broken ? 'broken' : kind, inspection, underlined };
}

export function compare({ text, options }: Trial): Agreement[] {
  const { inputs } = parseInput(text);
  return compareReleases((release) => {
    const parts = inputs.map((each) => ({ text: '', result: normalizePlaced(each, { ...options, release }) }));
    return whole(parts, { release }).result;
  });
}
