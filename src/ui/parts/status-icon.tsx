import { Check, CircleDashed, CircleX, Clock, Info, TriangleAlert } from 'lucide-preact';

const ICONS = {
  ok: Check,
  failed: CircleX,
  error: CircleX,
  warning: TriangleAlert,
  info: Info,
  waiting: Clock,
  unknown: CircleDashed,
};

export type Status = keyof typeof ICONS;

export function StatusIcon({ status, label = status }: { status: Status; label?: string }) {
  const Icon = ICONS[status];
  return <Icon class={`status ${status}`} size={13} role="img" aria-label={label} />;
}
