import { isWebUrl } from '../../normalizer/media/file-name.ts';
import type { Attachment, Turn } from '../../turns/checks/model.ts';
import { useStore } from '../parts/use-store.ts';

export function CheckFileButton({ attachment: { source, trail, outcome }, turn }: { attachment: Attachment; turn?: Turn }) {
  const { canAsk, ask } = useStore();
  if (!turn || !canAsk.value || outcome === 'delivered' || isWebUrl(source) || trail[1]?.status !== 'ok') return null;
  return (
    <button type="button" class="link" onClick={() => ask({ ask: 'check-file', sessionKey: turn.sessionKey, source })}>
      Ask the gateway to check this file
    </button>
  );
}
