import fs from 'node:fs';
import path from 'node:path';
import type { Logged } from '../../events/event.ts';
import { SELECTORS } from '../../openclaw/selectors.ts';
import { authorsPart } from '../../openclaw/widget-document.ts';
import { LONGEST_WIDGET } from '../../openclaw/widget-protocol.ts';
import type { Turn } from '../../turns/turn.ts';
import type { Embed } from '../../turns/views.ts';
import { chatOf } from '../composer.ts';
import type { OpenStage } from '../open-stage.ts';
import { until } from '../wait.ts';

/** show_widget refuses more, and wraps an SVG in another way. */
const fitsWrapper = (code: string) => code.length > 0 && code.length <= LONGEST_WIDGET && !/^<svg/i.test(code);

/** The element fetches its document whenever it is put into the page. This runs in the page. */
function fetchAgain(hosts: (Element & { requestUpdate?(): void })[]): boolean {
  const host = hosts.at(-1);
  host?.parentNode?.insertBefore(host, host.nextSibling);
  host?.requestUpdate?.();
  return host?.requestUpdate !== undefined;
}

/**
 * Puts new code into the document of a turn's widget, inside the gateway's own wrapper, and has the page load it again.
 * That takes a fifth of the time of a new turn. Resolves to false where only a new turn will do.
 */
export async function replaceWidget({ gateway, page, log }: OpenStage, turn: Turn, written: string): Promise<boolean> {
  const [{ target, html } = {} as Partial<Embed>] = turn.embeds;
  if (target?.kind !== 'by-id' || !html) return false;
  const { start, end } = authorsPart(html.html);
  const code = written.trim();
  if (!start || !fitsWrapper(code) || !fitsWrapper(html.html.slice(start, end))) return false;
  fs.writeFileSync(
    path.join(gateway.state, 'canvas/documents', target.docId, 'index.html'),
    html.html.slice(0, start) + code + html.html.slice(end),
  );

  const from = log.nextEvent;
  if (!(await chatOf(page).locator(SELECTORS.widgetHost).evaluateAll(fetchAgain))) return false;
  // The page has dropped the old frame by the time that it asks, so nothing of the old code comes after that.
  const isRequest = (event: Logged) =>
    event.key >= from && event.kind === 'frame' && event.name === 'canvas.document.view' && event.type === 'req';
  const request = await until(
    'the page’s request',
    () => log.events.findLast(isRequest),
    3000,
    () => log.changed(),
  ).catch(() => undefined);
  if (request) log.forgetLoads(turn.id, request.key);
  return request !== undefined;
}
