import { useSignal } from '@preact/signals';
import { ChevronDown, ChevronRight } from 'lucide-preact';

import { Text } from '../parts/text.tsx';

/** Each line that is not indented, with the indented ones after it. */
const branchesOf = (outline: string) => outline.trimEnd().split(/\n(?! )/);

function Branch({ branch, label, startsOpen = false }: { branch: string; label?: string; startsOpen?: boolean }) {
  const isOpen = useSignal(startsOpen);
  const [head = '', ...parts] = branch.split('\n');
  if (!parts.length)
    return (
      <div class="json-line leaf">
        <Text value={head} />
      </div>
    );
  const Chevron = isOpen.value ? ChevronDown : ChevronRight;
  return (
    <div>
      <button type="button" class="json-toggle" aria-expanded={isOpen.value} onClick={() => (isOpen.value = !isOpen.value)}>
        <Chevron size={12} aria-hidden />
        <Text value={label ?? head} />
      </button>
      {isOpen.value && (
        <div class="json-children">
          {branchesOf(parts.map((part) => part.slice(1)).join('\n')).map((part, index) => (
            <Branch key={index} branch={part} />
          ))}
        </div>
      )}
    </div>
  );
}

/** The line above already shows each object, so here its kind is enough. */
const kindOf = (branch: string) => /^[^[{\n]+(?= [[{])/.exec(branch)?.[0] ?? (branch.startsWith('[') ? 'Array' : 'Object');

/** The objects that a widget logged, to be opened. */
export function Outline({ outline, startsOpen }: { outline: string; startsOpen: boolean }) {
  return branchesOf(outline)
    .filter((branch) => branch.includes('\n'))
    .map((branch, index) => <Branch key={index} branch={branch} label={kindOf(branch)} startsOpen={startsOpen} />);
}
