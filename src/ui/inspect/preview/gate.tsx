import { Text } from '../../parts/text.tsx';

/** Stands in for a preview, and says why. */
export function Gate({ children, action, onClick }: { children: string; action?: string; onClick?(): void }) {
  return (
    <div class="gate">
      <p>
        <Text value={children} />
      </p>
      {action && (
        <button type="button" onClick={onClick}>
          {action}
        </button>
      )}
    </div>
  );
}
