import type { ConsoleEntry } from '../../events/widget.ts';
import { counted } from '../../problems/problem.ts';
import { placeOf, wasBlocked } from '../../turns/checks/embeds/behaviour.ts';
import type { Embed, Turn } from '../../turns/checks/turn.ts';
import { Limited } from '../parts/limited.tsx';
import { StatusIcon } from '../parts/status-icon.tsx';
import { Text } from '../parts/text.tsx';
import { useStore } from '../parts/use-store.ts';

type Place = 'page' | 'preview';

function wordsOf(entry: ConsoleEntry, place: Place): string {
  const { type, text, detail } = entry;
  switch (type) {
    case 'exception':
      return `Script error: ${text}${placeOf(entry) && ` (${placeOf(entry)})`}`;
    case 'rejection':
      return `Unhandled rejection: ${text}`;
    case 'blocked':
      return `Blocked by the widget policy (${detail}): ${text}`;
    case 'failed':
      return `Did not load (${detail}): ${text}`;
    case 'prompt':
    case 'dropped-prompt':
      if (detail) return `Prompt dropped, since ${detail}: ${text}`;
      return place === 'page' ? `Prompt sent: ${text}` : `Prompt, which the preview does not send: ${text}`;
    default:
      return text;
  }
}

function levelOf({ type, detail }: ConsoleEntry): 'error' | 'warning' | undefined {
  if (type === 'log' || (type === 'prompt' && !detail)) return undefined;
  return type === 'error' || type === 'exception' || type === 'rejection' ? 'error' : 'warning';
}

export function ConsoleList({
  place,
  entries,
  dropped,
  facts,
}: {
  place: Place;
  entries: ConsoleEntry[];
  dropped: number;
  facts?: string;
}) {
  // An element that is blocked also fails.
  const listed = entries.filter((entry) => entry.type !== 'failed' || !wasBlocked(entry, entries));
  return (
    <section class="console" aria-label={`Console in the ${place}`}>
      <p class="faint">{[`In the ${place}`, facts, !entries.length && 'no output'].filter(Boolean).join(' · ')}</p>
      <Limited items={listed} page={20}>
        {(entry, index) => {
          const level = levelOf(entry);
          return (
            <p key={index} class={level && place === 'preview' ? 'entry trouble' : 'entry'} data-level={level}>
              {level && <StatusIcon status={level} />} <Text value={wordsOf(entry, place)} />
              {entry.type === 'exception' && entry.detail && (
                <code>
                  <Text value={entry.detail} />
                </code>
              )}
            </p>
          );
        }}
      </Limited>
      {dropped > 0 && <p class="faint">{counted(dropped, 'further line')} not kept.</p>}
    </section>
  );
}

/** What an embed's real iframe did, or why that is not known. */
export function PageConsole({ embed: { console: seen, outcome }, turn }: { embed: Embed; turn: Turn }) {
  const { file } = useStore();
  if (seen) {
    const { size } = seen;
    const isTaller = size && size.contentHeight > size.height;
    return (
      <ConsoleList
        place="page"
        {...seen}
        facts={size && `${size.height} px tall${isTaller ? `, with ${size.contentHeight} px of content` : ''}`}
      />
    );
  }
  if (outcome !== 'shown' || !turn.settled) return null;
  const why = file.current.value
    ? 'this file does not hold it'
    : turn.settings.config?.embedSandbox === 'strict'
      ? 'no script runs there'
      : 'it is an outside page, or on a host that is not enabled';
  return (
    <p class="faint">What it did in the page is not seen: {why}. Only an error that the page reports by itself is listed.</p>
  );
}
