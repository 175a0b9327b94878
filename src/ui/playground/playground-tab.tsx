import { kindOf } from '../../normalizer/parse-input.ts';
import { RELEASES } from '../../openclaw/releases.ts';
import type { PlaygroundOptions } from '../../store/playground.ts';
import { Panes } from '../inspect/panes.tsx';
import { Checkbox, SANDBOX_MODES, Select } from '../parts/fields.tsx';
import { Text } from '../parts/text.tsx';
import { useStore } from '../parts/use-store.ts';

const EXAMPLE =
  '[[reply_to_current]] Here is the report.\n\n**MEDIA:out/chart.png**\nMEDIA:http://example.com/a.png\n\n[embed ref="cv_123" height="300px" /]';
const LONGEST_CELL = 400;
const READ_AS = {
  text: '',
  message: 'Read as a message',
  payload: 'Read as a payload, for a channel',
  'tool call': 'Read as a tool call',
  'tool result': 'Read as a tool result',
  unknown: 'JSON of an unknown shape',
};

function Disagreements() {
  const { disagreements, text } = useStore().playground;
  if (!disagreements.value.length)
    return (
      <p class="empty">{text.value ? 'All three releases agree on this input.' : 'Differences between releases appear here.'}</p>
    );
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">Differs in</th>
          {RELEASES.map((release) => (
            <th key={release} scope="col">
              {release}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {disagreements.value.map(({ aspect, values }) => (
          <tr key={aspect}>
            <th scope="row">{aspect}</th>
            {values.map((value, index) => (
              <td key={index}>
                <Text value={value.length > LONGEST_CELL ? `${value.slice(0, LONGEST_CELL)}…` : value} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function PlaygroundTab() {
  const { text, options, parsed, inspection, applyFix } = useStore().playground;
  const set =
    <Name extends keyof PlaygroundOptions>(name: Name) =>
    (value: PlaygroundOptions[Name]) =>
      (options.value = { ...options.value, [name]: value });
  const { input, broken } = parsed.value;
  const kind = broken ? 'Not valid JSON; read as text' : READ_AS[kindOf(input)];
  return (
    <div class="playground">
      <div class="bar">
        <Select
          label="Release"
          value={options.value.release}
          options={RELEASES.map((release) => [release, release])}
          onChange={set('release')}
        />
        <Select
          label="Surface"
          value={options.value.surface}
          options={[
            ['control-ui', 'Control UI'],
            ['channel', 'Channel'],
          ]}
          onChange={set('surface')}
        />
        <Select label="embedSandbox" value={options.value.embedSandbox} options={SANDBOX_MODES} onChange={set('embedSandbox')} />
        <Checkbox
          label="External embeds"
          checked={options.value.allowExternalEmbedUrls}
          onChange={set('allowExternalEmbedUrls')}
        />
        <Checkbox label="Markdown images" checked={options.value.markdownImages} onChange={set('markdownImages')} />
        <span class="faint grow">{kind}</span>
        {!text.value && (
          <button type="button" class="link" onClick={() => (text.value = EXAMPLE)}>
            Try an example
          </button>
        )}
      </div>
      <div class="playground-input">
        <textarea
          aria-label="Reply, payload or message"
          placeholder="Type or paste a reply, or a JSON payload or message"
          spellcheck={false}
          dir="auto"
          value={text.value}
          onInput={(event) => (text.value = event.currentTarget.value)}
        />
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling area must be reachable by keyboard */}
        <section aria-label="Releases compared" tabIndex={0}>
          <Disagreements />
        </section>
      </div>
      <Panes inspection={inspection.value} onFix={applyFix} />
    </div>
  );
}
