import { useSignal } from '@preact/signals';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { ROWS } from '../../openclaw/releases.ts';
import { counted } from '../../problems/problem.ts';
import type { PlaygroundOptions } from '../../store/playground/analyse.ts';
import { Panes } from '../inspect/panes.tsx';
import { Checkbox, SANDBOX_MODES, Select } from '../parts/fields.tsx';
import { isTyping } from '../parts/is-typing.ts';
import { useStore } from '../parts/use-store.ts';
import type { Editor } from './editor.ts';
import { nameOfStretch, ReleasesCompared } from './releases-compared.tsx';

const EXAMPLE =
  '[[reply_to_current]] Here is the report.\n\n**MEDIA:out/chart.png**\nMEDIA:http://example.com/a.png\n\n[embed ref="cv_123" height="300px" /]';

const READ_AS = {
  text: '',
  broken: 'Not valid JSON',
  message: 'Read as a message, for the Control UI',
  payload: 'Read as a payload, for a channel',
  'tool call': 'Read as a tool call',
  'tool result': 'Read as a tool result',
  stream: 'Read as a stream’s text so far, for the Control UI',
  list: 'Read as a list',
  'frame without a reply': 'This frame holds no reply',
  unknown: 'JSON of an unknown shape',
};

let loading: Promise<Editor> | undefined;

/** The editor's code is loaded when this tab is first shown. */
function useEditor(): Editor | undefined {
  const { playground } = useStore();
  const editor = useSignal<Editor | undefined>(undefined);
  useEffect(() => {
    loading ??= import('./editor.ts').then(({ createEditor }) => createEditor(playground));
    void loading.then((loaded) => (editor.value = loaded));
  }, []);
  return editor.value;
}

function Settings() {
  const { text, options, analysis, tools, request } = useStore().playground;
  const { kind } = analysis.value;
  const set =
    <Name extends keyof PlaygroundOptions>(name: Name) =>
    (value: PlaygroundOptions[Name]) =>
      request({ options: { [name]: value } });
  const isText = kind === 'text' || kind === 'broken';
  const isForPage = isText ? options.value.surface === 'control-ui' : kind === 'message' || kind === 'stream';
  const surfaces: [string, string][] = [
    ['control-ui', 'Control UI'],
    ['channel', 'Channel'],
    ['telegram', 'Telegram'],
  ];
  const setSurface = (name: string) =>
    request({ options: { surface: name === 'control-ui' ? name : 'channel', channel: name === 'telegram' ? name : undefined } });
  return (
    <div class="bar">
      <Select
        label="Release"
        value={options.value.release}
        options={ROWS.map(({ version, from, to }) => [version, nameOfStretch(from, to)])}
        onChange={set('release')}
      />
      <Select
        label="Surface"
        value={
          isForPage ? 'control-ui' : (options.value.channel ?? (isText || kind === 'payload' ? 'channel' : options.value.surface))
        }
        disabled={kind === 'message' || kind === 'stream'}
        options={kind === 'payload' ? surfaces.slice(1) : surfaces}
        onChange={setSurface}
      />
      <Select label="embedSandbox" value={options.value.embedSandbox} options={SANDBOX_MODES} onChange={set('embedSandbox')} />
      <Checkbox label="External embeds" checked={options.value.allowExternalEmbedUrls} onChange={set('allowExternalEmbedUrls')} />
      <Checkbox label="Markdown images" checked={options.value.markdownImages} onChange={set('markdownImages')} />
      <span class="faint grow">{READ_AS[kind]}</span>
      {tools.value.length > 0 && (
        <button type="button" class="link" onClick={() => request({ tools: [] })}>
          Leave out the turn’s {counted(tools.value.length, 'tool call')}
        </button>
      )}
      {!text.value && (
        <button type="button" class="link" onClick={() => request({ text: EXAMPLE })}>
          Try an example
        </button>
      )}
    </div>
  );
}

export function PlaygroundTab() {
  const { analysis } = useStore().playground;
  const editor = useEditor();
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!editor) return;
    holder.current?.append(editor.element);
    // The editor comes late, when the user may be typing elsewhere or moving through the tabs.
    const nothingHasFocus = document.hasFocus() && document.activeElement === document.body;
    if (nothingHasFocus) editor.focus();
  }, [editor]);
  const onKeyDown = (event: KeyboardEvent) => {
    const isHistoryKey = (event.ctrlKey || event.metaKey) && /^[zy]$/i.test(event.key);
    if (isHistoryKey && !isTyping(event) && editor?.handle(event)) event.preventDefault();
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only passes Undo on to the editor
    <div class="playground" onKeyDown={onKeyDown}>
      <Settings />
      <div class="playground-input">
        <div ref={holder} class="editor" />
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling area must be reachable by keyboard */}
        <section aria-label="Releases compared" tabIndex={0}>
          <ReleasesCompared />
        </section>
      </div>
      <Panes inspection={analysis.value.inspection} onFix={editor?.fix} />
    </div>
  );
}
