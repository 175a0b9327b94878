import { AppWindow, Paperclip } from 'lucide-preact';
import { useRef } from 'preact/hooks';
import { channelTitle } from '../../normalizer/channels/channel-rules.ts';
import { counted, isWarningOrError } from '../../problems/problem.ts';
import { ALL_SESSIONS } from '../../store/selection.ts';
import type { Turn } from '../../turns/turn.ts';
import { clock } from '../parts/clock.ts';
import { StatusIcon } from '../parts/status-icon.tsx';
import { Text } from '../parts/text.tsx';
import { useStore } from '../parts/use-store.ts';
import { VirtualList } from '../parts/virtual-list.tsx';

const SUMMARY_LENGTH = 90;
const LEAD = 12;

/** A text's opening, or the stretch round the first match. */
function excerptOf(text: string, pattern: RegExp | undefined): string {
  const start = Math.max(0, (pattern ? text.search(pattern) : 0) - LEAD);
  return (start ? '…' : '') + text.slice(start, start + SUMMARY_LENGTH).replace(/\s+/g, ' ');
}

function replyOf({ visibleText, raw, goesOn, attachments }: Turn, pattern: RegExp | undefined): string {
  if (pattern?.test(raw.text)) return raw.text;
  return visibleText.trimStart() || raw.text.trimStart() || attachments[0]?.source || (goesOn ? 'Running…' : 'No text');
}

function Row({ turn, patterns, session }: { turn: Turn; patterns: RegExp[]; session?: string }) {
  const warningsAndErrors = turn.findings.filter(isWarningOrError);
  const { status, prompt, channel } = turn;
  const [pattern] = patterns;
  return (
    <>
      <StatusIcon
        status={status}
        label={warningsAndErrors.length ? counted(warningsAndErrors.length, 'problem') : status === 'ok' ? 'no problems' : status}
      />
      <div class="grow lines">
        <div>
          <span class={prompt ? 'grow clip' : 'grow clip faint'}>
            <Text value={prompt ? excerptOf(prompt, pattern) : 'No prompt was seen'} patterns={patterns} />
          </span>
          {session && (
            <span class="session clip" title={session}>
              {session}
            </span>
          )}
          {channel && (
            <span class="session clip">
              <Text value={channelTitle(channel.name)} />
            </span>
          )}
          {warningsAndErrors.length > 0 && (
            <span class={`count ${status}`} aria-hidden>
              {warningsAndErrors.length}
            </span>
          )}
        </div>
        <div class="faint">
          <span class="grow clip">
            <Text value={excerptOf(replyOf(turn, pattern), pattern)} patterns={patterns} />
          </span>
          {turn.attachments.length > 0 && <Paperclip size={11} role="img" aria-label="has attachments" />}
          {turn.embeds.length > 0 && <AppWindow size={11} role="img" aria-label="has embeds" />}
          <time>{clock(turn.time)}</time>
        </div>
      </div>
    </>
  );
}

export function TurnList() {
  const { listed, selected, pickedTurn, filter, session, sessions, problemsOnly } = useStore();
  const list = useRef<HTMLDivElement>(null);
  const turns = listed.value;
  if (!turns.length) return <p class="empty">No turns.</p>;
  const names = session.value === ALL_SESSIONS && sessions.value.size > 1 ? sessions.value : undefined;
  const follow = () => {
    pickedTurn.value = undefined;
    list.current?.scrollTo({ top: list.current.scrollHeight });
    list.current?.focus();
  };
  return (
    <>
      <VirtualList
        label="Turns"
        items={turns}
        rowHeight={37}
        selected={selected.value ? turns.lastIndexOf(selected.value) : -1}
        onSelect={({ id }, key) => (key === 'End' ? follow() : (pickedTurn.value = id))}
        listRef={list}
        follow
        choices={[filter.value.source, session.value, problemsOnly.value]}
      >
        {(turn) => <Row turn={turn} patterns={filter.value.highlights(turn)} session={names?.get(turn.sessionKey)} />}
      </VirtualList>
      {selected.value !== turns.at(-1) && (
        <button type="button" class="link follow" onClick={follow}>
          Follow the newest turn
        </button>
      )}
    </>
  );
}
