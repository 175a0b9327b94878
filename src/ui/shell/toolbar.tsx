import { useSignal } from '@preact/signals';
import { Ban, Circle, CircleStop, Download, Upload, X } from 'lucide-preact';
import { useRef } from 'preact/hooks';
import { ALL_SESSIONS } from '../../store/selection.ts';
import { IconButton } from '../parts/buttons.tsx';
import { Checkbox, Select } from '../parts/fields.tsx';
import { Text } from '../parts/text.tsx';
import { useStore } from '../parts/use-store.ts';
import { ShareDialog } from './share-dialog.tsx';

function FilterBox() {
  const { query, filterError, emptyFilter } = useStore();
  const error = filterError.value;
  return (
    <>
      <input
        id="filter"
        class="filter"
        type="search"
        aria-label="Filter"
        placeholder="Filter: text, /regex/, -not, has:embed, code:…"
        spellcheck={false}
        aria-invalid={error !== undefined}
        aria-describedby={error && 'filter-error'}
        value={query.value}
        onInput={(event) => (query.value = event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Escape' || !query.value) return;
          // Otherwise DevTools opens its drawer too.
          event.stopPropagation();
          emptyFilter();
        }}
      />
      {error && (
        <span id="filter-error" class="filter-error" role="alert">
          {error}
        </span>
      )}
    </>
  );
}

function Connection() {
  const store = useStore();
  const version = store.version.value;
  const opened = store.file.current.value;
  const state = opened?.name ?? (store.canAsk.value ? 'connected' : 'not connected');
  return (
    <span class="connection">
      <span class="clip">
        <Text value={[version && `OpenClaw ${version}`, state].filter(Boolean).join(' · ')} />
      </span>
      {opened && <IconButton icon={X} label="Close the file" onClick={store.file.close} />}
    </span>
  );
}

export function Toolbar() {
  const store = useStore();
  const { recording, problemsOnly, session, sessions, pickedSession, settings, file, log } = store;
  const picker = useRef<HTMLInputElement>(null);
  const sharing = useSignal(false);
  const openPicked = (input: HTMLInputElement) => {
    if (input.files?.[0]) file.open(input.files[0]);
    input.value = '';
  };
  return (
    <header class="bar">
      <h1 class="unseen">Rich Output</h1>
      <IconButton
        class={recording.value ? 'recording' : ''}
        icon={recording.value ? CircleStop : Circle}
        label={recording.value ? 'Pause recording' : 'Resume recording'}
        onClick={store.toggleRecording}
      />
      <IconButton icon={Ban} label="Clear" onClick={store.clear} />
      <span class="divider" />
      <FilterBox />
      <Checkbox label="Problems only" checked={problemsOnly.value} onChange={(checked) => (problemsOnly.value = checked)} />
      <Select
        label="Session"
        value={session.value}
        options={[[ALL_SESSIONS, 'All sessions'], ...sessions.value]}
        onChange={(key) => (pickedSession.value = key)}
      />
      {pickedSession.value !== undefined && !file.current.value && (
        <button type="button" class="link" onClick={store.reset}>
          Follow the page
        </button>
      )}
      <Checkbox
        label="Preserve log"
        checked={settings.current.value.preserveLog}
        onChange={(preserveLog) => settings.change({ preserveLog })}
      />
      <Checkbox
        label="Ask why"
        title="When a turn fails, ask the gateway for its log and a check of the file"
        checked={settings.current.value.askGateway}
        onChange={(askGateway) => settings.change({ askGateway })}
      />
      <span class="divider" />
      <IconButton icon={Upload} label="Open a capture or HAR file" onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        accept=".json,.har,.jsonl,.ndjson,.log,.txt"
        hidden
        onChange={(event) => openPicked(event.currentTarget)}
      />
      <IconButton
        icon={Download}
        label="Export"
        disabled={!log.value.turns.value.length}
        onClick={() => (sharing.value = true)}
      />
      {sharing.value && <ShareDialog onClose={() => (sharing.value = false)} />}
      <Connection />
    </header>
  );
}
