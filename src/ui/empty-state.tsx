import { useMemo } from 'preact/hooks';
import { siteName, sitePattern } from '../relay/sites.ts';
import type { Store } from '../store/create-store.ts';
import { ALL_SESSIONS } from '../store/selection.ts';
import { Text } from './parts/text.tsx';
import { useStore } from './use-store.ts';

export interface Reason {
  title: string;
  text: string;
  action?: [label: string, run: () => void];
}

/** Why nothing can arrive from this tab, if that is so. */
export function linkTrouble({ link, host, tell }: Store): Reason | undefined {
  const state = link.value;
  if (state.name === 'extension-reloaded')
    return { title: 'The extension was reloaded', text: 'Close and reopen DevTools, then reload the page.' };
  if (state.name === 'no-script')
    return {
      title: 'This page loaded before the extension',
      text: 'Reload it to start capturing.',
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
    if (!(await host.enableSite(site))) tell('Access was not granted.', true);
  };
  return {
    title: 'No access to this site',
    text: `Only loopback is enabled at install. Enabling ${siteName(site)} asks for that one host and reloads the page.`,
    action: ['Enable on this site', enable],
  };
}

function reasonOf(store: Store, refusal: string | undefined): Reason {
  const { log, file, link, connected, recording, query, problemsOnly, pickedSession, session } = store;
  const turns = log.value.turns.value;
  const showAll = () => {
    query.value = '';
    problemsOnly.value = false;
    pickedSession.value = ALL_SESSIONS;
  };
  const filtered = turns.some(({ sessionKey }) => session.value === ALL_SESSIONS || sessionKey === session.value);
  if (filtered) return { title: 'No turn matches', text: 'The filter hides every turn.', action: ['Show all turns', showAll] };
  if (file.current.value) return { title: 'No replies in this file', text: 'The Frames tab lists what it does hold.' };
  if (link.value.name === 'starting') return { title: 'Looking for the page…', text: '' };
  const trouble = linkTrouble(store);
  if (trouble) return trouble;
  if (!connected.value)
    return {
      title: 'Not connected',
      text: refusal
        ? `The gateway refused the page: ${refusal}`
        : 'The Control UI has no connection to its gateway. Sign in, or check that the gateway is running.',
    };
  if (!recording.value)
    return { title: 'Recording is paused', text: 'Replies are not captured.', action: ['Resume', store.toggleRecording] };
  return {
    title: 'No replies yet',
    text: 'Send a message in the chat.',
    action: turns.length ? ['Show other sessions', showAll] : undefined,
  };
}

export function EmptyState() {
  const store = useStore();
  const refusal = useMemo(() => store.ofGateway((gateway) => gateway.refusal), [store]);
  const { title, text, action } = reasonOf(store, refusal.value);
  return (
    <div class="empty-state">
      <h2>{title}</h2>
      <p>
        <Text value={text} />
      </p>
      {action && (
        <button type="button" class="primary" onClick={action[1]}>
          {action[0]}
        </button>
      )}
    </div>
  );
}
