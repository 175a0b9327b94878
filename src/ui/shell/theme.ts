import browser from 'webextension-polyfill';

type Panels = typeof browser.devtools.panels & { setThemeChangeHandler?(handle: (name: string) => void): void };

/** Follows DevTools' own theme. Each browser announces a change its own way. */
export function followTheme(): void {
  const panels: Panels = browser.devtools.panels;
  const apply = (name: string) => {
    document.documentElement.dataset.theme = name === 'dark' ? 'dark' : 'light';
  };
  apply(panels.themeName);
  panels.onThemeChanged?.addListener(apply);
  panels.setThemeChangeHandler?.(apply);
}
