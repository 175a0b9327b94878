import { withChannelOptions } from './channels/channel-rules.ts';
import { diagramProblems } from './diagrams/find.ts';
import { textOf } from './input-text.ts';
import { normalize } from './normalize.ts';
import type { Placed } from './parse-input.ts';
import type { Normalized, Options } from './types.ts';

/** `normalize`, for an input out of pasted text. The last line of a stream is still being written, so it is not blamed. */
export function normalizePlaced({ input, path, unfinished }: Placed, options: Options): Normalized {
  const isFromPageFrame = typeof input === 'string' && path.includes('payload');
  const result = normalize(input, isFromPageFrame ? { ...options, surface: 'control-ui', channel: undefined } : options);
  const isDrawn = isFromPageFrame || withChannelOptions(options).surface !== 'channel';
  if (isDrawn && !unfinished && /mermaid/i.test(result.text)) result.problems.push(...diagramProblems(textOf(input)));
  if (!unfinished) return result;
  const lastLine = textOf(input).trimEnd().lastIndexOf('\n') + 1;
  const isSettled = ({ span, code }: Normalized['problems'][number]) =>
    code !== 'tag/voice-without-audio' && (span?.end ?? 0) <= lastLine;
  return { ...result, problems: result.problems.filter(isSettled) };
}
