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

/** The attribute of the page's root that says light or dark. */
export const THEME_MODE = 'data-theme-mode';
