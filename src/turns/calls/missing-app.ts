import { PHRASES } from '../../openclaw/phrases.ts';
import { PROBE_VIEW } from '../../openclaw/questions.ts';
import { serverOf } from '../../openclaw/tools.ts';
import type { ToolRecord } from '../assemble/record.ts';
import { type Finding, inferred, observed } from '../receipts/finding.ts';
import type { ObservedTurn } from '../receipts/observed-turn.ts';

const TO_SHOW_AN_APP =
  'the tool needs a _meta.ui.resourceUri that starts with ui://, and that resource the type text/html;profile=mcp-app.';

/** Nothing that the page is sent says whether a tool has an App. The gateway can be asked whether Apps are on at all. */
export function whyNoApp(turn: ObservedTurn): string {
  const answer = turn.asked({ name: 'app', id: PROBE_VIEW })?.error;
  const opening = 'This call showed nothing: its text goes only to the model, which can send a file on a MEDIA: line.';
  if (answer === undefined)
    return `${opening} Whether MCP Apps are on (mcp.apps.enabled) is not known. To show an App, ${TO_SHOW_AN_APP}`;
  if (PHRASES.appsOff.test(answer))
    return `${opening} MCP Apps are off: to show an App, set mcp.apps.enabled to true and restart the gateway.`;
  return `${opening} MCP Apps are on (mcp.apps.enabled). To show an App, ${TO_SHOW_AN_APP}`;
}

export const deadServerAdvice = (server: string): string =>
  `Fix mcp.servers.${server}, which exited while it answered: run its command by hand to see why.`;

function adviceFor(words: string, server: string): string | undefined {
  if (PHRASES.appTooLarge.test(words))
    return 'Keep the App’s HTML under 2 MiB, and its result small: load large scripts from a host in _meta.ui.csp.resourceDomains.';
  if (PHRASES.wrongAppType.test(words))
    return 'Give that resource the mimeType text/html;profile=mcp-app, and restart the gateway.';
  if (PHRASES.serverGone.test(words)) return deadServerAdvice(server);
  if (PHRASES.noSuchResource.test(words))
    return 'Make the tool’s _meta.ui.resourceUri name a resource that the server has, and restart the gateway.';
  return undefined;
}

/** What the log says of the servers whose calls showed nothing. */
export function missingApps(calls: ToolRecord[], turn: ObservedTurn): Finding[] {
  const byServer = new Map(calls.map((call) => [serverOf(call.name), call]));
  return [...byServer.values()].flatMap(({ name, event }) => {
    const logLine = turn.log().aboutApp(name, turn.record);
    if (!logLine) return [];
    return (logLine.isShared ? inferred : observed)('tool/app-not-made', {
      what: `The gateway could not create an App from the MCP server ${logLine.subject}.`,
      advice: adviceFor(logLine.words, logLine.subject),
      events: [event],
      logLine,
    });
  });
}
