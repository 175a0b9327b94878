import type { Ask } from '../../events/ask.ts';
import { Text } from './text.tsx';
import { useStore } from './use-store.ts';

/** Why the last question failed, if it was one that is asked from here. */
export function AskFailure({ isOwn }: { isOwn(ask: Ask): boolean }) {
  const failure = useStore().askFailure.value;
  if (!failure || !isOwn(failure.ask)) return null;
  return (
    <p class="failure" role="alert">
      <Text value={failure.message} />
    </p>
  );
}
