import { useRef } from 'preact/hooks';

const KEY_STEP = 20;

interface Props {
  label: string;
  /** The first side's share, from 0 to 100. */
  percent: number;
  /** `done` is false while a drag goes on. */
  onMove(pixels: number, done: boolean): void;
}

export function Splitter({ label, percent, onMove }: Props) {
  const lastX = useRef<number | undefined>(undefined);
  const drag = (x: number, done: boolean) => {
    if (lastX.current === undefined) return;
    onMove(x - lastX.current, done);
    lastX.current = done ? undefined : x;
  };
  return (
    // biome-ignore lint/a11y/useSemanticElements: a focusable separator has no element of its own
    <div
      class="splitter"
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation="vertical"
      aria-valuenow={Math.round(percent)}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        lastX.current = event.clientX;
      }}
      onPointerMove={(event) => drag(event.clientX, false)}
      onPointerUp={(event) => drag(event.clientX, true)}
      onKeyDown={({ key }) => {
        if (key === 'ArrowLeft' || key === 'ArrowRight') onMove(key === 'ArrowLeft' ? -KEY_STEP : KEY_STEP, true);
      }}
    />
  );
}
