import { AppWindow, Paperclip } from 'lucide-preact';
import { useRef } from 'preact/hooks';
import { counted, isLoud } from '../../problems/problem.ts';
import { ALL_SESSIONS } from '../../store/selection.ts';
import type { Turn } from '../../turns/checks/turn.ts';
import { clock } from '../parts/clock.ts';
import { StatusIcon } from '../parts/status-icon.tsx';
import { Text } from '../parts/text.tsx';
import { useStore } from '../parts/use-store.ts';
import { VirtualList } from '../parts/virtual-list.tsx';

const SUMMARY_LENGTH = 90;
const LEAD = 12;

/** The reply's opening, or the stretch round the first match. */
function summaryOf({ visibleText, raw, prompt, goesOn, attachments }: Turn, [pattern]: RegExp[]): string {
  const searched = pattern && [raw.text, prompt].find((text) => pattern.test(text));
  const text = searched ?? (visibleText.trim() || raw.text.trim() || attachments[0]?.source || (goesOn ? 'Running…' : 'No text'));
  const start = Math.max(0, (searched ? searched.search(pattern) : 0) - LEAD);
  return (start ? '…' : '') + text.slice(start, start + SUMMARY_LENGTH).replace(/\s+/g, ' ');
}

function Row({ turn, patterns, session }: { turn: Turn; patterns: RegExp[]; session?: string }) {
  const loud = turn.findings.filter(isLoud);
  const { status } = turn;
  return (
    <>
      <StatusIcon
        status={status}
        label={loud.length ? counted(loud.length, 'problem') : status === 'ok' ? 'no problems' : status}
      />
      <time>{clock(turn.time)}</time>
      {session && (
        <span class="session clip" title={session}>
          {session}
        </span>
      )}
      <span class="grow clip">
        <Text value={summaryOf(turn, patterns)} patterns={patterns} />
      </span>
      {turn.attachments.length > 0 && <Paperclip class="faint" size={11} role="img" aria-label="has attachments" />}
      {turn.embeds.length > 0 && <AppWindow class="faint" size={11} role="img" aria-label="has embeds" />}
      {loud.length > 0 && (
        <span class={`count ${status}`} aria-hidden>
          {loud.length}
        </span>
      )}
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
