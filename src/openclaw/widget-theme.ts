const SAME_NAME = `card text text-strong muted border border-strong accent ok warn danger info radius radius-full font-body
  scrollbar-size scrollbar-thumb-inset scrollbar-thumb scrollbar-thumb-hover`;

/** Each token that a widget gets, and the page's own CSS variable that it comes from. */
export const THEME_TOKENS: Record<string, string> = {
  ...Object.fromEntries(SAME_NAME.split(/\s+/).map((name) => [name, `--${name}`])),
  surface: '--bg',
  elevated: '--bg-elevated',
  'accent-fill': '--primary',
  'accent-fg': '--primary-foreground',
  'font-mono': '--mono',
};

const named = (prefix: string, variables: Record<string, string>, suffix = '') =>
  Object.fromEntries(Object.entries(variables).map(([name, variable]) => [`--${prefix}-${name}${suffix}`, `--${variable}`]));

/** The same for the style variables that an MCP App gets. */
export const APP_TOKENS: Record<string, string> = {
  ...named('color-background', {
    primary: 'card',
    secondary: 'bg',
    tertiary: 'bg-elevated',
    inverse: 'text',
    disabled: 'bg-muted',
  }),
  ...named('color-background', { success: 'ok-subtle', warning: 'warn-subtle', danger: 'danger-subtle' }),
  ...named('color-text', { primary: 'text', secondary: 'muted-strong', tertiary: 'muted', inverse: 'bg' }),
  ...named('color-text', { success: 'ok', warning: 'warn', danger: 'danger', info: 'info' }),
  ...named('color', {
    'border-primary': 'border',
    'border-secondary': 'border-strong',
    'border-inverse': 'bg',
    'ring-primary': 'ring',
  }),
  ...named('font-text', Object.fromEntries(['xs', 'sm', 'md', 'lg'].map((size) => [size, `control-ui-text-${size}`])), '-size'),
  ...named('border-radius', {
    xs: 'radius-sm',
    sm: 'radius-sm',
    md: 'radius',
    lg: 'radius-lg',
    xl: 'radius-xl',
    full: 'radius-full',
  }),
  ...named('shadow', { sm: 'shadow-sm', md: 'shadow-md', lg: 'shadow-lg' }),
};

/** The variables that are the same in every theme. */
export const FIXED_APP_TOKENS = {
  '--border-width-regular': '1px',
  '--font-weight-normal': '400',
  '--font-weight-medium': '500',
  '--font-weight-semibold': '600',
  '--font-weight-bold': '700',
  '--font-sans': 'system-ui, sans-serif',
  '--font-mono': 'ui-monospace, monospace',
};

/** The attribute of the page's root that says light or dark. */
export const THEME_MODE = 'data-theme-mode';
