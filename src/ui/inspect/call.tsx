import { useSignal } from '@preact/signals';
import { Wrench } from 'lucide-preact';
import { JsonTree } from '../parts/json-tree.tsx';
import { Text, Value } from '../parts/text.tsx';

interface Props {
  name: string;
  /** How it ended, in a word or two. */
  fate: string;
  args?: unknown;
  result?: unknown;
  note?: string;
  startsOpen?: boolean;
}

/** One call of a tool, by the model or by an MCP App. */
export function Call({ name, fate, args, result, note, startsOpen = false }: Props) {
  const toggled = useSignal<boolean | undefined>(undefined);
  const isOpen = toggled.value ?? startsOpen;
  return (
    <details
      class="tool"
      open={isOpen}
      onToggle={({ currentTarget }) => currentTarget.open !== isOpen && (toggled.value = currentTarget.open)}
    >
      <summary>
        <Wrench size={13} aria-hidden /> <Value value={name} /> <span class="faint">{fate}</span>
      </summary>
      {isOpen && note && (
        <p class="faint">
          <Text value={note} />
        </p>
      )}
      {isOpen && (
        <div class="json">
          {args !== undefined && <JsonTree name="arguments" value={args} />}
          {result !== undefined && <JsonTree name="result" value={result} />}
        </div>
      )}
    </details>
  );
}
