interface CheckboxProps {
  label: string;
  /** Shown on hover. */
  title?: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Checkbox({ label, title, checked, onChange }: CheckboxProps) {
  return (
    <label class="check" title={title}>
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

interface SelectProps<T extends string> {
  label: string;
  value: T;
  /** Pairs of value and the text shown for it. */
  options: (readonly [T, string])[];
  disabled?: boolean;
  onChange(value: T): void;
}

export function Select<T extends string>({ label, value, options, disabled, onChange }: SelectProps<T>) {
  return (
    <select
      aria-label={label}
      title={label}
      value={value}
      disabled={disabled}
      onChange={(event) => onChange(event.currentTarget.value as T)}
    >
      {options.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}

export const SANDBOX_MODES = ['strict', 'scripts', 'trusted'].map((mode) => [mode, mode] as const);
