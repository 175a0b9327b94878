import { render } from 'preact';
import browser from 'webextension-polyfill';
import { enableSite, reloadInspected } from '../../src/relay/inspected-tab.ts';
import { linkPanel } from '../../src/relay/panel-link.ts';
import { createStore } from '../../src/store/create-store.ts';
import { App } from '../../src/ui/shell/app.tsx';
import { followTheme } from '../../src/ui/shell/theme.ts';

followTheme();
const store = createStore({
  link: linkPanel,
  storage: {
    load: async () => (await browser.storage.local.get('settings')).settings,
    save: (settings) => void browser.storage.local.set({ settings }),
  },
  reloadPage: reloadInspected,
  enableSite,
  version: browser.runtime.getManifest().version,
});
render(<App store={store} />, document.getElementById('panel') as HTMLElement);
