import { siteName, sitePattern } from '../../relay/sites.ts';
import type { Store } from '../../store/create-store.ts';

export interface Reason {
  title: string;
  text: string;
  action?: [label: string, run: () => void];
}

/** Why nothing can arrive from this tab, if that is so. */
export function linkTrouble({ link, host, accessRefused }: Store): Reason | undefined {
  const state = link.value;
  if (state.name === 'extension-reloaded')
    return { title: 'The extension was reloaded', text: 'Close and reopen DevTools, then reload the page.' };
  if (state.name === 'no-script')
    return {
      title: 'This page loaded before the extension',
      text: 'Reload it to start capturing.',
      action: ['Reload the page', host.reloadPage],
    };
  if (state.name === 'no-recorder')
    return {
      title: 'The recorder could not be added to this page',
      text: `The browser says: ${state.failure}`,
      action: ['Reload the page', host.reloadPage],
    };
  if (state.name === 'other-page')
    return {
      title: 'This is not an OpenClaw Control UI',
      text: 'Open one in this tab. The Playground and saved files work on any page.',
    };
  if (state.name !== 'no-access') return undefined;
  const site = sitePattern(state.url);
  if (!site)
    return { title: 'No access to this page', text: 'Extensions cannot run here. Open an OpenClaw Control UI in this tab.' };
  const enable = async () => {
    accessRefused.value = !(await host.enableSite(site));
  };
  return {
    title: 'No access to this site',
    text: `Only localhost is enabled at install. Enabling ${siteName(site)} asks for that one host and reloads the page.${accessRefused.value ? ' Access was not granted.' : ''}`,
    action: ['Enable on this site', enable],
  };
}
