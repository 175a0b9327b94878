import { useSignal } from '@preact/signals';
import { ChevronDown, ChevronRight } from 'lucide-preact';
import { CopyButton } from './buttons.tsx';
import { Limited } from './limited.tsx';
import { Text } from './text.tsx';

const OPEN_DEPTH = 5;
const MOST_OPEN_ITEMS = 12;

interface Props {
  name?: string;
  value: unknown;
  depth?: number;
  /** Branches that hold a match start open. */
  patterns?: RegExp[];
}

export function JsonTree({ name, value, depth = 0, patterns = [] }: Props) {
  const toggled = useSignal<boolean | undefined>(undefined);
  const label = name !== undefined && (
    <span class="json-key">
      <Text value={name} patterns={patterns} />:{' '}
    </span>
  );
  const copy = (
    <CopyButton what={name ?? 'JSON'} value={() => (typeof value === 'string' ? value : JSON.stringify(value, null, 2))} />
  );
  if (typeof value !== 'object' || value === null) {
    return (
      <div class="json-line leaf">
        {label}
        <span class={`json-${typeof value}`}>
          <Text value={JSON.stringify(value) ?? ''} patterns={patterns} />
        </span>
        {copy}
      </div>
    );
  }
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  const holdsMatch = () => depth < 16 && patterns.some((pattern) => pattern.test(JSON.stringify(value)));
  const open =
    toggled.value ?? ((depth < OPEN_DEPTH && !(Array.isArray(value) && entries.length > MOST_OPEN_ITEMS)) || holdsMatch());
  const Chevron = open ? ChevronDown : ChevronRight;
  return (
    <div>
      <div class="json-line">
        <button type="button" class="json-toggle" aria-expanded={open} onClick={() => (toggled.value = !open)}>
          <Chevron size={12} aria-hidden />
          {label}
          <span class="faint">{Array.isArray(value) ? `[${entries.length}]` : `{${entries.length}}`}</span>
        </button>
        {copy}
      </div>
      {open && (
        <div class="json-children">
          <Limited items={entries}>
            {([key, item]) => <JsonTree key={key} name={key} value={item} depth={depth + 1} patterns={patterns} />}
          </Limited>
        </div>
      )}
    </div>
  );
}
