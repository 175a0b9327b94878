import type { TargetOf } from '../../../openclaw/embed-target.ts';
import { APP, HANDSHAKE_TIME, SANDBOX_LOADED, SANDBOX_READY } from '../../../openclaw/widget-protocol.ts';
import { quote } from '../../../problems/problem.ts';
import { observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { failedAt, step } from '../../receipts/trail.ts';
import { adviceForView } from './app-calls.ts';
import { sandboxStage } from './sandbox.ts';
import { givenBy, pending, type Traced, type Tracer } from './tracer.ts';

/** The page draws its error a little after it has given up. */
const GIVES_UP_WITHIN = HANDSHAKE_TIME + 5000;

/** The page shows an App that has not connected only until it gives up on it. Older captures do not list the handshake. */
function handshakeOf({ target, name, drawn }: Traced<TargetOf<'mcp-app'>>, turn: ObservedTurn) {
  const messages = turn.evidence({ name: 'sandbox-message', id: target.viewId }).filter(({ ofApp }) => ofApp);
  // The sandbox does not always tell the page that it has loaded an App.
  const loaded = messages.findLast(({ message }) => message === SANDBOX_READY || message === SANDBOX_LOADED);
  const ofApp = messages.filter(({ message }) => message === APP.initialize || message === APP.initialized);
  const begun = ofApp.findLastIndex(({ message }) => message === APP.initialize);
  const handshake = ofApp.slice(Math.max(0, begun)).map(({ message, time }) => ({ message, time }));
  if (!loaded || ofApp.some(({ message }) => message === APP.initialized)) return { handshake };
  const { view } = turn.record;
  const alert = view && view.key > loaded.key ? drawn.find((frame) => frame.alert)?.alert : undefined;
  if (!alert) {
    const until = loaded.time + GIVES_UP_WITHIN;
    const waiting = { ...step('shown', 'waiting', 'The App has not connected to the page yet.'), until };
    const shown = turn.now < until ? waiting : step('shown', 'unknown', 'The App was not seen to connect to the page.');
    return { handshake, shown: { ...shown, reason: 'unknown/not-loaded' as const } };
  }
  const finding = observed('widget/app-not-connected', {
    what: `${name} loaded but never ${begun < 0 ? 'began' : 'finished'} its handshake, and the page says ${quote(alert)}.`,
    advice:
      begun < 0
        ? undefined
        : `Have the App send ${APP.initialized} once its ${APP.initialize} is answered, as app.connect() does.`,
    events: [loaded.key, view?.key],
    absence: { of: 'page', after: loaded.key, until: view?.time },
  });
  return { handshake, shown: failedAt('shown', finding) };
}

export const mcpApp: Tracer<TargetOf<'mcp-app'>> = {
  trace(embed, turn) {
    const responses = turn.evidence({ name: 'app', id: embed.target.viewId });
    const response = responses.at(-1);
    if (!response)
      return {
        stages: [pending('gateway', turn, 'The page has not requested the App. It requests only Apps that are on screen.')],
      };
    const { hosted, error = '', key } = response;
    if (hosted) {
      const served = step('gateway', 'ok', 'The gateway sent the app.');
      const html = { ...givenBy(hosted, responses), isApp: true };
      return { stages: [served, sandboxStage(embed, html, turn)], html, ...handshakeOf(embed, turn) };
    }
    const what = `The gateway refused the view of ${embed.name}: “${error}”`;
    const finding = observed('load/app-unavailable', {
      what,
      advice: adviceForView(error),
      events: [key],
    });
    return { stages: [failedAt('gateway', finding)] };
  },
};
