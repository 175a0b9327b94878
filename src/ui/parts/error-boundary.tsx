import type { ComponentChildren } from 'preact';
import { useErrorBoundary } from 'preact/hooks';

/** Keeps a fault in one part of the panel from taking the others with it. */
export function ErrorBoundary({ name, children }: { name: string; children: ComponentChildren }) {
  const [error, retry] = useErrorBoundary();
  if (!error) return children;
  return (
    <p class="empty" role="alert">
      {name} could not be drawn ({String(error)}).{' '}
      <button type="button" class="link" onClick={retry}>
        Try again
      </button>
    </p>
  );
}
