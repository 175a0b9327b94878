import { useSignal } from '@preact/signals';
import { Check, Copy, type LucideIcon } from 'lucide-preact';
import { useCopy } from './use-copy.ts';

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  onClick(): void;
  pressed?: boolean;
  disabled?: boolean;
  class?: string;
}

export function IconButton({ icon: Icon, label, onClick, pressed, disabled, class: name = '' }: IconButtonProps) {
  return (
    <button
      type="button"
      class={`icon ${name}`}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon size={14} aria-hidden />
    </button>
  );
}

export function CopyButton({ what, value, isLink }: { what: string; value: string | (() => string); isLink?: boolean }) {
  const copied = useSignal(false);
  const copySafely = useCopy();
  const copy = () => {
    copied.value = copySafely(typeof value === 'string' ? value : value());
    setTimeout(() => (copied.value = false), 1200);
  };
  if (isLink)
    return (
      <button type="button" class="link" aria-label={`Copy ${what}`} onClick={copy}>
        {copied.value ? 'Copied' : `Copy ${what}`}
      </button>
    );
  return <IconButton class="copy" icon={copied.value ? Check : Copy} label={`Copy ${what}`} onClick={copy} />;
}
