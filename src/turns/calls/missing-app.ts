import { PHRASES } from '../../openclaw/phrases.ts';
import { serverOf } from '../../openclaw/tools.ts';
import type { ToolRecord } from '../assemble/record.ts';
import { type Finding, inferred, observed } from '../receipts/finding.ts';
import type { ObservedTurn } from '../receipts/observed-turn.ts';

/** Nothing that the page is sent says whether a tool has an App, so without a line of the log this is all that can be said. */
export const IF_APP_IS_MISSING =
  'It showed nothing: a text or resource block goes only to the model, which can send a file on a MEDIA: line. ' +
  'If it should show an App, check that mcp.apps.enabled is true, that the tool has a ' +
  '_meta.ui.resourceUri that starts with ui://, and that this resource has the type text/html;profile=mcp-app.';

export const deadServerAdvice = (server: string): string =>
  `Mend mcp.servers.${server}, which stopped as it answered: run its command by hand to see why.`;

function adviceFor(words: string, server: string): string | undefined {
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
      what: `The gateway could not make an App of the MCP server ${logLine.subject}.`,
      advice: adviceFor(logLine.words, logLine.subject),
      events: [event],
      logLine,
    });
  });
}
