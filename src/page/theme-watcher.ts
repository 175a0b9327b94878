import type { TraceEvent } from '../events/event.ts';
import { APP_TOKENS, THEME_MODE, THEME_TOKENS } from '../openclaw/widget-theme.ts';
import { quietly } from './channel.ts';

/** Reports the page's theme, so that a preview can look as the widget does there. */
export function watchTheme(report: (event: TraceEvent) => void): void {
  const root = document.documentElement;
  let reported = '';
  function look(): void {
    const written = root.getAttribute(THEME_MODE);
    if (!written) return;
    const style = getComputedStyle(root);
    const valuesOf = (variables: Record<string, string>) =>
      Object.entries(variables)
        .map(([name, variable]) => ({ name, value: style.getPropertyValue(variable).trim() }))
        .filter(({ value }) => value);
    const theme = {
      mode: written === 'dark' ? 'dark' : 'light',
      tokens: valuesOf(THEME_TOKENS),
      appTokens: valuesOf(APP_TOKENS),
    } as const;
    if (JSON.stringify(theme) !== reported) report({ kind: 'theme', time: Date.now(), ...theme });
    reported = JSON.stringify(theme);
  }
  const soon = () => setTimeout(() => quietly(look));
  new MutationObserver(soon).observe(root, { attributes: true });
  // A theme's style sheet can arrive after its name.
  document.addEventListener(
    'load',
    ({ target }) => target instanceof HTMLLinkElement && target.rel === 'stylesheet' && soon(),
    true,
  );
  soon();
}
