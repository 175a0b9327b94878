import { Bug, Database, FlaskConical, ListChecks, LocateFixed } from 'lucide-preact';
import type { Tab } from '../../store/create-store.ts';
import { latest } from '../../turns/assemble/record.ts';
import { revealing } from '../../turns/reveal.ts';
import type { Turn } from '../../turns/turn.ts';
import { FramesTab } from '../frames/frames-tab.tsx';
import { Panes } from '../inspect/panes.tsx';
import { JourneyTab } from '../journey/journey-tab.tsx';
import { AskFailure } from '../parts/ask-failure.tsx';
import { IconButton } from '../parts/buttons.tsx';
import { ErrorBoundary } from '../parts/error-boundary.tsx';
import { useStore } from '../parts/use-store.ts';
import { PlaygroundTab } from '../playground/playground-tab.tsx';
import { EmptyState } from './empty-state.tsx';
import { linkTrouble } from './link-trouble.ts';
import { useSharing } from './use-sharing.ts';

const TABS: Tab[] = ['Inspect', 'Journey', 'Frames', 'Playground'];

function Tabs() {
  const { tab } = useStore();
  const onKeyDown = (event: KeyboardEvent) => {
    const at = TABS.indexOf(tab.value);
    const index = { ArrowLeft: at - 1, ArrowRight: (at + 1) % TABS.length, Home: 0, End: -1 }[event.key];
    if (index === undefined) return;
    tab.value = TABS.at(index) ?? tab.value;
    document.getElementById(`tab-${tab.value}`)?.focus();
  };
  return (
    <div class="tabs" role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
      {TABS.map((name) => (
        <button
          key={name}
          id={`tab-${name}`}
          type="button"
          role="tab"
          aria-selected={name === tab.value}
          aria-controls="view"
          tabIndex={name === tab.value ? 0 : -1}
          onClick={() => (tab.value = name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

const USUAL_ROWS = 200;

function TurnActions({ turn }: { turn: Turn }) {
  const { ask, canAsk, log, playground, tab, tell, file } = useStore();
  const { copyReport, copySpec } = useSharing();
  const record = () => log.value.derived.record(turn.id);
  const rows = () => [...(record()?.rows.values() ?? [])];
  const reveal = () => ask(revealing(turn, log.value.derived));
  const askStored = () => {
    const { own, all } = log.value.derived.messagesOf(turn);
    const messageId = rows().find((row) => latest(row)?.cut && !row.full)?.id;
    // The gateway counts from the newest row, and also has rows that the page was never sent.
    ask({ ask: 'stored-text', sessionKey: turn.sessionKey, messageId, rows: 2 * all + USUAL_ROWS }, own);
    tell('Asked for the stored text. It appears in the Journey tab.');
  };
  const play = () => {
    playground.load(turn, file.current.value !== undefined);
    tab.value = 'Playground';
  };
  return (
    <>
      <IconButton icon={LocateFixed} label="Reveal in page" disabled={!canAsk.value} onClick={reveal} />
      <IconButton icon={Database} label="Ask for the stored text" disabled={!canAsk.value} onClick={askStored} />
      <IconButton icon={FlaskConical} label="Open in playground" onClick={play} />
      <IconButton icon={ListChecks} label="Copy as test" onClick={() => copySpec(turn)} />
      <IconButton icon={Bug} label="Copy bug report" onClick={() => copyReport(turn, false)} />
    </>
  );
}

function View({ turn }: { turn?: Turn }) {
  const store = useStore();
  const { tab, file } = store;
  const hasNoLink = !file.current.value && linkTrouble(store) !== undefined;
  if (tab.value === 'Playground') return <PlaygroundTab />;
  if (tab.value === 'Frames') return <FramesTab turn={turn} whenEmpty={hasNoLink ? <EmptyState /> : undefined} />;
  if (!turn) return <EmptyState />;
  return tab.value === 'Journey' ? (
    <JourneyTab key={turn.id} turn={turn} />
  ) : (
    <Panes key={turn.id} inspection={turn} turn={turn} />
  );
}

export function Detail() {
  const { tab, selected } = useStore();
  const turn = selected.value;
  return (
    <div class="detail">
      <div class="bar tab-bar">
        <Tabs />
        <span class="grow" />
        {turn && tab.value !== 'Playground' && <TurnActions turn={turn} />}
      </div>
      <AskFailure isOwn={({ ask }) => ask === 'reveal' || ask === 'stored-text'} />
      <div id="view" class="view" role="tabpanel" aria-labelledby={`tab-${tab.value}`}>
        <ErrorBoundary key={tab.value} name={tab.value}>
          <View turn={turn} />
        </ErrorBoundary>
      </div>
    </div>
  );
}
