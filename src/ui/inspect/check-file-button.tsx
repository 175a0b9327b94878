import type { Turn } from '../../turns/turn.ts';
import type { Attachment } from '../../turns/views.ts';
import { AskFailure } from '../parts/ask-failure.tsx';
import { Text } from '../parts/text.tsx';
import { useStore } from '../parts/use-store.ts';

export function CheckFileButton({ attachment: { source, checkable, checked }, turn }: { attachment: Attachment; turn?: Turn }) {
  const { canAsk, ask } = useStore();
  return (
    <>
      {turn && canAsk.value && checkable && (
        <button type="button" class="link" onClick={() => ask({ ask: 'check-file', sessionKey: turn.sessionKey, source })}>
          Ask the gateway to check this file
        </button>
      )}
      <AskFailure isOwn={(asked) => asked.ask === 'check-file' && asked.source === source} />
      {checked && (
        <p class="asked" role="status">
          Asked by the panel: <Text value={checked} />
        </p>
      )}
    </>
  );
}
