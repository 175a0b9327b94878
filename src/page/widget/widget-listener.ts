import type { EventOf, TraceEvent } from '../../events/event.ts';
import type { Look } from '../../events/widget.ts';
import { type ConsoleEntry, lookSchema, widgetReport } from '../../events/widget.ts';
import { compact, fieldsOf } from '../../general/fields.ts';
import { routeOf } from '../../openclaw/routes.ts';
import { APP, PROMPT_TAKEN, SANDBOX_LOADED, SANDBOX_READY } from '../../openclaw/widget-protocol.ts';
import { CHANNEL, emit, quietly } from '../channel.ts';
import type { AddedScripts } from './added-scripts.ts';
import { appMessageReporter } from './app-messages.ts';
import { embedOf, type PageEmbed } from './embed-of.ts';
import { HELLO, MOST_ENTRIES } from './watch-document.ts';

/** A document can write to its port itself, so its own caps are not trusted. */
const MOST_REPORTS = 4 * MOST_ENTRIES;
const MOST_LOADS = 20;
const MOST_LOOKS = 3000;
/** The page takes a prompt as soon as it has it, but by another port than ours. */
const PROMPT_LAG = 300;
const MINUTE = 60_000;
const MOST_PROMPTS = 10;
const SANDBOX_MESSAGES: string[] = [SANDBOX_READY, SANDBOX_LOADED, APP.initialize, APP.initialized];

/** Passes on what the documents of the page's embeds say of themselves. */
export function listenToWidgets(report: (event: TraceEvent) => void, linesBefore: AddedScripts['linesBefore']): void {
  const loads = new WeakMap<HTMLIFrameElement, number>();
  const taken = new WeakMap<EventTarget, { text: unknown; time: number; isMatched?: boolean }[]>();

  const lookReporters = new WeakMap<MessageEventSource, (look: Look) => void>();
  const apps = new WeakMap<HTMLIFrameElement, ReturnType<typeof appMessageReporter>>();

  function reportAppMessage({ key, iframe, isApp }: PageEmbed, from: 'app' | 'host', message: unknown): void {
    if (!isApp) return;
    if (!apps.has(iframe)) apps.set(iframe, appMessageReporter(key, report));
    apps.get(iframe)?.(from, message);
  }

  function fateOf(prompt: ConsoleEntry, { iframe }: PageEmbed): ConsoleEntry {
    const recent = (taken.get(iframe) ?? []).filter(({ time }) => time > Date.now() - MINUTE);
    const own = recent.find(({ text, isMatched }) => !isMatched && String(text).startsWith(prompt.text.trim()));
    if (own) own.isMatched = true;
    const why =
      prompt.detail ??
      (recent.length >= MOST_PROMPTS
        ? 'it is the eleventh in a minute'
        : 'the page did not take it, as when the widget has no focus');
    return own ? prompt : { ...prompt, type: 'dropped-prompt', detail: why };
  }

  function follow(embed: PageEmbed, sender: Window, port: MessagePort): void {
    const load = Math.random().toString(36).slice(2, 10);
    const pass = (said: Partial<EventOf<'widget'>>) =>
      report(compact({ kind: 'widget', time: Date.now(), embed: embed.key, runId: embed.runId, load, ...said }));
    let count = 0;
    let looks = 0;
    pass({ expectsLook: true });
    lookReporters.set(sender, (look) => ++looks <= MOST_LOOKS && pass({ look }));
    emit(CHANNEL.look);
    port.onmessage = ({ data }) =>
      quietly(() => {
        if (data?.fromHost) return reportAppMessage(embed, 'host', data.fromHost);
        if (++count > MOST_REPORTS) return port.close();
        const said = widgetReport.safeParse(data).data;
        const { entry } = said ?? {};
        if (entry?.line && !entry.source) entry.line = Math.max(0, entry.line - linesBefore(embed.key, fieldsOf(data).scripts));
        if (entry?.type === 'prompt') setTimeout(() => pass({ entry: fateOf(entry, embed) }), PROMPT_LAG);
        else if (said) pass(said);
      });
  }

  function onHello(event: MessageEvent): void {
    event.stopImmediatePropagation();
    const sender = event.source as Window;
    // Only the sandbox puts a document one level down.
    const nested = embedOf(sender.parent);
    const embed = nested && routeOf(nested.iframe.src).name === 'sandbox' ? nested : embedOf(sender);
    const [port] = event.ports;
    if (!embed || !port) return;
    loads.set(embed.iframe, (loads.get(embed.iframe) ?? 0) + 1);
    if ((loads.get(embed.iframe) ?? 0) <= MOST_LOADS) follow(embed, sender, port);
  }

  function onLook(event: MessageEvent): void {
    event.stopImmediatePropagation();
    const look = lookSchema.safeParse(event.data.look).data;
    if (look && event.source) lookReporters.get(event.source)?.(look);
  }

  function onMessage(event: MessageEvent): void {
    const { type, method, jsonrpc } = fieldsOf(event.data);
    if (type === HELLO) onHello(event);
    if (type === CHANNEL.looking) onLook(event);
    if (!jsonrpc && !method) return;
    // Any frame can post a message; only one that the page pointed at the sandbox speaks for it.
    const embed = embedOf(event.source);
    if (!embed || routeOf(embed.iframe.src).name !== 'sandbox' || new URL(embed.iframe.src).origin !== event.origin) return;
    if (typeof method === 'string' && SANDBOX_MESSAGES.includes(method))
      report({
        kind: 'proxy',
        time: Date.now(),
        origin: event.origin,
        message: method,
        embed: embed.key,
        ...(embed.isApp && { ofApp: true }),
      });
    if (method !== SANDBOX_READY && method !== SANDBOX_LOADED) reportAppMessage(embed, 'app', event.data);
  }

  window.addEventListener('message', (event) => quietly(() => onMessage(event)), true);
  document.addEventListener(
    PROMPT_TAKEN,
    (event) => {
      const [iframe = document] = event.composedPath();
      taken.set(iframe, [
        ...(taken.get(iframe) ?? []).slice(-MOST_PROMPTS),
        { text: fieldsOf((event as CustomEvent).detail).text, time: Date.now() },
      ]);
    },
    true,
  );
}
