import { ArrowDown, ArrowUp, Eye, Globe } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { describeEvent, isUnreadable } from '../../events/describe-event.ts';
import type { Logged } from '../../events/event.ts';
import { parseJson } from '../../general/fields.ts';
import { literalPattern } from '../../general/pattern.ts';
import type { EventLog } from '../../store/event-log.ts';
import type { Turn } from '../../turns/turn.ts';
import { clock } from '../parts/clock.ts';
import { Select } from '../parts/fields.tsx';
import { JsonTree } from '../parts/json-tree.tsx';
import { Text } from '../parts/text.tsx';
import { useStore } from '../parts/use-store.ts';
import { VirtualList } from '../parts/virtual-list.tsx';

/** How many events away a request's response is looked for. */
const PAIRING_REACH = 2000;

function partnerOf(event: Logged, { events }: EventLog, position: number): Logged | undefined {
  if (event.kind !== 'frame' || event.id === undefined) return undefined;
  const step = event.type === 'req' ? 1 : -1;
  for (let index = position + step; Math.abs(index - position) < PAIRING_REACH && events[index]; index += step) {
    const other = events[index];
    if (other?.kind === 'frame' && other.id === event.id && other.socket === event.socket) return other;
  }
  return undefined;
}

const pairOf = (event: Logged, log: EventLog) =>
  [event, partnerOf(event, log, log.position(event.key))].filter((half) => half !== undefined).sort((a, b) => a.key - b.key);

function eventsBehind(turn: Turn, log: EventLog): Logged[] {
  const events = log.eventsOf(turn).flatMap((event) => pairOf(event, log));
  return [...new Set(events)].sort((a, b) => a.key - b.key);
}

function Detail({ event, patterns }: { event: Logged; patterns: RegExp[] }) {
  const { key: _key, ...fields } = event;
  const json = useMemo(() => (event.kind === 'frame' ? (parseJson(event.text) ?? event.text) : fields), [event]);
  const frame = event.kind === 'frame' ? event : undefined;
  const heading = frame?.type === 'req' ? 'Request' : frame?.type === 'res' ? 'Response' : frame ? 'Frame' : 'Event';
  const took = frame?.request && `${Math.round(frame.time - frame.request.time)} ms`;
  return (
    <>
      <h2>
        {heading}{' '}
        <span class="faint">
          {[clock(event.time, true), frame && `${frame.size.toLocaleString('en')} characters`, took].filter(Boolean).join(' · ')}
        </span>
      </h2>
      {frame?.carried && (
        <p class="faint">
          The text’s first {frame.carried.toLocaleString('en')} characters repeat the last delta, and are left out.
        </p>
      )}
      {json === '' ? (
        <p class="faint">
          <Text value={describeEvent(event)} />: its content was not kept
          {!isUnreadable(event) && ', because the panel does not use it'}.
        </p>
      ) : (
        <>
          <JsonTree value={json} patterns={patterns} />
          {frame && <p class="faint">Only the fields that the panel uses are kept. The Network panel has the whole frame.</p>}
        </>
      )}
    </>
  );
}

function Row({ event, patterns }: { event: Logged; patterns: RegExp[] }) {
  const Icon = event.kind === 'frame' ? (event.direction === 'in' ? ArrowDown : ArrowUp) : event.kind === 'http' ? Globe : Eye;
  return (
    <>
      <Icon
        size={12}
        class={event.kind === 'frame' ? event.direction : 'faint'}
        role="img"
        aria-label={event.kind === 'frame' ? (event.direction === 'in' ? 'received' : 'sent') : event.kind}
      />
      <time>{clock(event.time, true)}</time>
      <span class="grow clip">
        <Text value={describeEvent(event).slice(0, 300)} patterns={patterns} />
      </span>
    </>
  );
}

/** `whenEmpty` stands in for a log with no frames, where it is known why none arrive. */
export function FramesTab({ turn, whenEmpty }: { turn?: Turn; whenEmpty?: VNode }) {
  const store = useStore();
  const { framesOf: scope, frameSearch: search } = store;
  const log = store.log.value;
  const revision = log.revision.value;
  const patterns = useMemo(() => (search.value ? [literalPattern(search.value)] : []), [search.value]);
  const showsAll = scope.value === 'all' || !turn;
  const behind = useMemo(() => (turn ? eventsBehind(turn, log) : []), [turn]);
  const events = useMemo(() => {
    const [pattern] = patterns;
    const listed = showsAll ? log.listedEvents : behind;
    return pattern
      ? listed.filter(
          (event) =>
            pattern.test(event.kind === 'frame' ? event.text : JSON.stringify(event)) || pattern.test(describeEvent(event)),
        )
      : listed;
  }, [showsAll ? revision : behind, patterns]);
  const selected = events.findIndex(({ key }) => key === store.pickedEvent.value);
  const event = events[selected];
  if (whenEmpty && !log.listedEvents.length) return whenEmpty;
  return (
    <div class="frames">
      <div class="bar">
        <Select
          label="Frames of"
          value={showsAll ? 'all' : 'turn'}
          options={[
            ['turn', 'This turn'],
            ['all', 'All frames'],
          ]}
          onChange={(value) => (scope.value = value)}
        />
        <input
          type="search"
          class="filter"
          aria-label="Search frames"
          placeholder="Search frames"
          value={search.value}
          onInput={({ currentTarget }) => (search.value = currentTarget.value)}
        />
        <span class="faint">{events.length.toLocaleString('en')} listed</span>
      </div>
      <div class="frames-body">
        {events.length ? (
          <VirtualList label="Frames" items={events} selected={selected} onSelect={({ key }) => (store.pickedEvent.value = key)}>
            {(item) => <Row event={item} patterns={patterns} />}
          </VirtualList>
        ) : (
          <p class="empty">No frames{search.value && ' match'}.</p>
        )}
        <section class="json frame-detail" aria-label="Frame details">
          {event ? (
            pairOf(event, log).map((half) => <Detail key={half.key} event={half} patterns={patterns} />)
          ) : (
            <p class="empty">Select a frame.</p>
          )}
        </section>
      </div>
    </div>
  );
}
