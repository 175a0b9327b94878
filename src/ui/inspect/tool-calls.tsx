import { useSignal } from '@preact/signals';
import { Wrench } from 'lucide-preact';
import { compact } from '../../general/fields.ts';
import type { ToolCall } from '../../turns/checks/turn.ts';
import { JsonTree } from '../parts/json-tree.tsx';
import { Limited } from '../parts/limited.tsx';
import { Value } from '../parts/text.tsx';

function Call({ call: { name, args, result, failed } }: { call: ToolCall }) {
  const isOpen = useSignal(false);
  return (
    <details class="tool" onToggle={({ currentTarget }) => (isOpen.value = currentTarget.open)}>
      <summary>
        <Wrench size={13} aria-hidden /> <Value value={name} />{' '}
        <span class="faint">{result ? (failed ? 'failed' : 'returned') : 'no result seen'}</span>
      </summary>
      {isOpen.value && (
        <div class="json">
          {args !== undefined && <JsonTree name="arguments" value={args} />}
          {result && (
            <JsonTree
              name="result"
              value={compact({ text: result.text, imageBlock: result.hasImage || undefined, ...result.fields })}
            />
          )}
        </div>
      )}
    </details>
  );
}

/** The calls of a turn that carry output, or try to. */
export function ToolCalls({ calls }: { calls: ToolCall[] }) {
  if (!calls.length) return null;
  return (
    <section class="tools" aria-label="Tool calls">
      <p class="faint">Tool calls</p>
      <Limited items={calls} page={20}>
        {(call) => <Call key={call.id} call={call} />}
      </Limited>
    </section>
  );
}
