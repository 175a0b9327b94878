import { groupBy } from '../../general/group-by.ts';
import { CodeMap } from '../../normalizer/code/code-map.ts';
import type { Normalized } from '../../normalizer/types.ts';
import { ROWS } from '../../openclaw/releases.ts';

/** Releases that make the same of an input. */
export interface Agreement {
  /** Each stretch of releases in a row, as its first and its last. */
  stretches: [string, string][];
  /** The versions that stand for its rows. */
  versions: string[];
  aspects: Record<string, string>;
}

const list = (items: string[]) => items.join(', ') || 'none';

/** Markdown shows code as it is spaced, and other text alike however it is. */
function asShown(text: string): string {
  let shown = '';
  let done = 0;
  for (const { start, end } of new CodeMap(text, 0).all()) {
    shown += text.slice(done, start).replace(/\s+/g, ' ') + text.slice(start, end).replaceAll('\r', '');
    done = end;
  }
  return (shown + text.slice(done).replace(/\s+/g, ' ')).trim();
}

function aspectsOf(result: Normalized, shownText: (text: string) => string): Record<string, string> {
  const { attachments, directives, problems, replyToId, silent, text } = result;
  const tags = directives.flatMap((directive) =>
    directive.kind === 'tag' && directive.accepted && directive.name !== 'reply_to' ? directive.name : [],
  );
  return {
    Attachments: list(attachments.map(({ source }) => source)),
    Embeds: list(result.canvases.map(({ preview }) => preview?.url ?? preview?.viewId ?? 'an empty one')),
    Tags: list([...(replyToId ? [`reply_to:${replyToId}`] : []), ...new Set(tags.sort()), ...(silent ? ['silent'] : [])]),
    Text: shownText(text),
    Problems: list([...new Set(problems.map(({ code }) => code))].sort()),
  };
}

function stretchesOf(positions: number[]): Agreement['stretches'] {
  const stretches: Agreement['stretches'] = [];
  for (const [index, position] of positions.entries()) {
    const { from = '', to = '' } = ROWS[position] ?? {};
    const first = positions[index - 1] === position - 1 ? stretches.pop()?.[0] : undefined;
    stretches.push([first ?? from, to]);
  }
  return stretches;
}

/** Groups all releases by what they make of one input. Only the aspects in which the groups differ are kept. */
export function compareReleases(read: (release: string) => Normalized): Agreement[] {
  const shown = new Map<string, string>();
  const shownText = (text: string) => shown.get(text) ?? String(shown.set(text, asShown(text)).get(text));
  const all = ROWS.map(({ version }, position) => ({ version, position, aspects: aspectsOf(read(version), shownText) }));
  const differs = (name: string) => all.some(({ aspects }) => aspects[name] !== all[0]?.aspects[name]);
  return [...groupBy(all, ({ aspects }) => JSON.stringify(aspects)).values()].map((group) => ({
    stretches: stretchesOf(group.map(({ position }) => position)),
    versions: group.map(({ version }) => version),
    aspects: Object.fromEntries(Object.entries(group[0]?.aspects ?? {}).filter(([name]) => differs(name))),
  }));
}
