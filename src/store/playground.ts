import { computed, signal } from '@preact/signals';
import { applyFixes, textOf } from '../normalizer/input-text.ts';
import { normalize } from '../normalizer/normalize.ts';
import { parseInput, printMended } from '../normalizer/parse-input.ts';
import type { Normalized, Surface } from '../normalizer/types.ts';
import { NEWEST_RELEASE, RELEASES } from '../openclaw/releases.ts';
import type { Edit } from '../problems/problem.ts';
import { maskOnScreen } from '../redact/mask.ts';
import type { Turn } from '../turns/checks/turn.ts';
import { inspectText } from '../turns/checks/written.ts';

export interface PlaygroundOptions {
  release: string;
  surface: Surface;
  markdownImages: boolean;
  allowExternalEmbedUrls: boolean;
  embedSandbox: string;
}

const list = (items: string[]) => items.join(', ') || 'none';

const ASPECTS: Record<string, (result: Normalized) => string> = {
  Attachments: ({ attachments }) => list(attachments.map(({ source }) => source)),
  Embeds: ({ directives }) =>
    list(
      directives.flatMap((directive) => (directive.kind === 'embed' && directive.accepted ? (directive.preview?.url ?? '') : [])),
    ),
  Tags: (result) =>
    list(
      [
        result.replyToId && `reply to ${result.replyToId}`,
        result.replyToCurrent && 'reply to current',
        result.audioAsVoice && 'voice',
        result.silent && 'silent',
      ].filter((flag) => typeof flag === 'string'),
    ),
  Text: ({ text }) => text.replace(/\s+/g, ' ').trim() || 'none',
  Problems: ({ problems }) => list([...new Set(problems.map(({ code }) => code))]),
};

export function createPlayground() {
  const text = signal('');
  const options = signal<PlaygroundOptions>({
    release: NEWEST_RELEASE,
    surface: 'control-ui',
    markdownImages: false,
    allowExternalEmbedUrls: false,
    embedSandbox: 'scripts',
  });
  /** Text from a file has been here, and edits cannot show that none of it is left. */
  const hadFileText = signal(false);
  const parsed = computed(() => parseInput(text.value));
  const results = computed(() => RELEASES.map((release) => normalize(parsed.value.input, { ...options.value, release })));
  return {
    text,
    options,
    parsed,
    hadFileText,
    inspection: computed(() => {
      const { release, allowExternalEmbedUrls, embedSandbox } = options.value;
      const result = results.value[RELEASES.indexOf(release)] as Normalized;
      return inspectText(textOf(parsed.value.input), result, {
        version: release,
        config: { allowExternalEmbedUrls, embedSandbox },
      });
    }),
    /** Where the releases differ on this input: one value for each release. */
    disagreements: computed(() =>
      Object.entries(ASPECTS)
        .map(([aspect, describe]) => ({ aspect, values: results.value.map(describe) }))
        .filter(({ values }) => new Set(values.map((value) => value.replace(/\s/g, ''))).size > 1),
    ),
    applyFix(fix: Edit): void {
      text.value = printMended(text.value, parsed.value, applyFixes(parsed.value.input, [fix]));
    },
    load({ raw, rules, settings: { config } }: Turn, isFromFile: boolean): void {
      hadFileText.value ||= isFromFile;
      text.value = maskOnScreen(raw.text);
      options.value = {
        ...options.value,
        release: rules,
        surface: 'control-ui',
        allowExternalEmbedUrls: config?.allowExternalEmbedUrls === true,
        embedSandbox: config?.embedSandbox ?? 'scripts',
      };
    },
  };
}
