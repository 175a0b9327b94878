import { useSignal } from '@preact/signals';
import type { ConsoleEntry } from '../../events/widget.ts';
import { counted } from '../../problems/problem.ts';
import { isEvalAttempt, placeOf } from '../../turns/outputs/embed/console.ts';
import type { Turn } from '../../turns/turn.ts';
import type { Embed } from '../../turns/views.ts';
import { Limited } from '../parts/limited.tsx';
import { StatusIcon } from '../parts/status-icon.tsx';
import { Text } from '../parts/text.tsx';
import { useStore } from '../parts/use-store.ts';
import { Outline } from './outline.tsx';

type Place = 'page' | 'preview';

function wordsOf(entry: ConsoleEntry, place: Place, isOurBlock = false): string {
  const { type, text, detail } = entry;
  const line = placeOf(entry) && ` (${placeOf(entry)})`;
  switch (type) {
    case 'exception':
      return `Script error: ${text}${line}`;
    case 'rejection':
      return `Unhandled rejection: ${text}${line}`;
    case 'blocked':
      if (isEvalAttempt(entry)) return `Tried ${text}, which the sandbox blocks. Many libraries only test for it${line}`;
      if (isOurBlock)
        return `Blocked by this preview only, because the document comes from a file. The page allows it: ${text}${line}`;
      return `Blocked by the widget policy (${detail}): ${text}${line}`;
    case 'dialog':
      return `The sandbox suppressed ${detail}(): ${text}`;
    case 'failed':
      return `Did not load (${detail}): ${text}${line}`;
    case 'prompt':
    case 'dropped-prompt':
      if (detail) return `Prompt dropped, since ${detail}: ${text}`;
      return place === 'page' ? `Prompt sent: ${text}` : `Prompt, which the preview does not send: ${text}`;
    default:
      return text;
  }
}

function levelOf(entry: ConsoleEntry): 'error' | 'warning' | undefined {
  const { type, detail } = entry;
  if (type === 'log' || (type === 'prompt' && !detail) || isEvalAttempt(entry)) return undefined;
  return type === 'error' || type === 'exception' || type === 'rejection' ? 'error' : 'warning';
}

export function ConsoleList({
  place,
  entries,
  dropped,
  facts,
  isOurBlock,
}: {
  isOurBlock?(entry: ConsoleEntry): boolean;
  place: Place;
  entries: ConsoleEntry[];
  dropped: number;
  facts?: string;
}) {
  // Chrome hides these too. The MCP Apps SDK writes one for each message.
  const showsDebug = useSignal(false);
  const listed = entries.filter(
    (entry) => showsDebug.value || !(isEvalAttempt(entry) || (entry.type === 'log' && entry.detail === 'debug')),
  );
  return (
    <section class="console" aria-label={`Console in the ${place}`}>
      <p class="faint">{[`In the ${place}`, facts, !entries.length && 'no output'].filter(Boolean).join(' · ')}</p>
      <Limited items={listed} page={20}>
        {(entry, index) => {
          const level = levelOf(entry);
          return (
            <div key={index} class={level && place === 'preview' ? 'entry trouble' : 'entry'} data-level={level}>
              {level && <StatusIcon status={level} />} <Text value={wordsOf(entry, place, isOurBlock?.(entry))} />
              {(entry.type === 'exception' || entry.type === 'rejection') && entry.detail && (
                <code>
                  <Text value={entry.detail} />
                </code>
              )}
              {entry.outline && <Outline outline={entry.outline} startsOpen={entry.detail === 'table'} />}
            </div>
          );
        }}
      </Limited>
      {listed.length < entries.length && (
        <button type="button" class="link" onClick={() => (showsDebug.value = true)}>
          Show {counted(entries.length - listed.length, 'debug line')}
        </button>
      )}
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
    <p class="faint">The widget’s console was not recorded: {why}. Only an error that the page reports by itself is listed.</p>
  );
}
