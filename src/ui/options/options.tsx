import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { enableSite } from '../../relay/inspected-tab.ts';
import { enabledSites } from '../../relay/site-access.ts';
import { siteName, sitePattern } from '../../relay/sites.ts';
import '../styles/base.css';
import '../styles/options.css';

/** Lists and revokes sites. In Firefox the panel also sends the user here to grant one. */
export function Options({ query }: { query: URLSearchParams }) {
  const sites = useSignal<string[]>([]);
  useEffect(() => {
    const refresh = async () => {
      sites.value = await enabledSites();
    };
    browser.permissions.onAdded.addListener(refresh);
    browser.permissions.onRemoved.addListener(refresh);
    void refresh();
  }, []);
  const wanted = sitePattern(query.get('site') ?? '');
  return (
    <main class="options">
      <h1>Rich Output Inspector</h1>
      {wanted && !sites.value.includes(wanted) && (
        <p>
          <button id="enable" type="button" class="primary" onClick={() => enableSite(wanted, Number(query.get('tab')))}>
            Enable on {siteName(wanted)}
          </button>
        </p>
      )}
      <h2>Enabled sites</h2>
      <p>
        Loopback addresses are always enabled. To add a site, open the Rich Output panel there and choose “Enable on this site”.
      </p>
      {sites.value.length ? (
        <ul>
          {sites.value.map((site) => (
            <li key={site}>
              <code>{siteName(site)}</code>
              <button
                type="button"
                aria-label={`Revoke ${siteName(site)}`}
                onClick={() => browser.permissions.remove({ origins: [site] })}
              >
                Revoke
              </button>
            </li>
          ))}
        </ul>
      ) : (
        <p class="faint">No other site is enabled.</p>
      )}
    </main>
  );
}
