import type { EventOf, Logged } from '../../../events/event.ts';
import { fieldsOf, listOf, stringOf, stringsOf } from '../../../general/fields.ts';
import { PHRASES } from '../../../openclaw/phrases.ts';
import { APP, promptFault } from '../../../openclaw/widget-protocol.ts';
import type { WidgetLoad } from '../../assemble/widget-loads.ts';
import type { Finding } from '../../receipts/finding.ts';
import { observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Stage } from '../../receipts/trail.ts';
import { step, unknownAt } from '../../receipts/trail.ts';
import { adviceForView } from './app-calls.ts';
import { WITHOUT_EVAL } from './blocked.ts';
import type { AppMessage } from './embed.ts';

type Message = Logged<EventOf<'app-message'>>;

const MOST_FINDINGS = 3;
const LONGEST_QUOTE = 400;
/** An answer that takes this long has waited for the reader's click in the page's confirm dialog. */
const HUMAN_DELAY = 500;

/** What an App was trying to say: the text of its blocks, or else its parameters. */
function gistOf(params: unknown): string {
  const { content, structuredContent, uri, url } = fieldsOf(params);
  const parts = [
    ...listOf(content).map((block) => fieldsOf(block).text),
    structuredContent && JSON.stringify(structuredContent),
    uri,
    url,
  ];
  return (stringsOf(parts).join(' ') || (stringOf(params) ?? JSON.stringify(params ?? {})))
    .replace(/\s+/g, ' ')
    .slice(0, LONGEST_QUOTE);
}

function adviceFor({ method, params, error = '' }: AppMessage): string | undefined {
  const gist = gistOf(params);
  if (PHRASES.evalError.test(gist)) return WITHOUT_EVAL;
  if (PHRASES.modelContext.test(error))
    return 'Pass updateModelContext one text block in content, and no structuredContent. If the App was reporting a fault, fix that too.';
  if (PHRASES.noSuchMethod.test(error))
    return `OpenClaw does not offer ${method}. Check app.getHostCapabilities() first${method === APP.download ? ', and have the model send the file on a MEDIA: line' : ''}.`;
  if (method === APP.read && PHRASES.noSuchResource.test(error))
    return 'Register that resource in the MCP server, or correct its URI.';
  if (method !== APP.message) return adviceForView(error);
  const fault = promptFault(gist);
  return `Send one text block of plain words from a click handler${fault ? `: the page drops this one because ${fault}` : ', and accept the page’s confirm dialog'}.`;
}

function refusalOf(message: AppMessage, events: number[], appName: string): Finding {
  const { method, params, error, took = 0 } = message;
  return observed('widget/app-request-refused', {
    what: `${appName} sent ${method} with “${gistOf(params)}”, and the page refused it${error ? `: “${error.slice(0, LONGEST_QUOTE)}”` : '.'}`,
    advice: adviceFor(message),
    severity: method === APP.message && took > HUMAN_DELAY ? 'info' : undefined,
    events,
  });
}

/** Each message with its answer. An App that loads again numbers its requests from the start. */
function paired(messages: Message[]): { first: Message; answer?: Message }[] {
  const open = new Map<string, { first: Message; answer?: Message }>();
  return messages.flatMap((message) => {
    const { from, id, method } = message;
    const pair = { first: message };
    if (method !== undefined && id !== undefined) open.set(`${from} ${id}`, pair);
    if (method !== undefined) return pair;
    const request = open.get(`${from === 'app' ? 'host' : 'app'} ${id}`);
    if (request) request.answer ??= message;
    return [];
  });
}

/** All that an MCP App and the page said to each other, and a finding for each way in which the page refused. */
export function trafficOfApp(
  viewId: string,
  appName: string,
  turn: ObservedTurn,
): { traffic: AppMessage[]; findings: Finding[] } {
  const refusals = new Map<string, Finding>();
  const traffic = paired(turn.evidence({ name: 'app-message', id: viewId })).map(({ first, answer }) => {
    const { from, id, method = '', body: params, time, skipped = answer?.skipped } = first;
    const outcome = id === undefined ? undefined : !answer ? 'unanswered' : answer.error === undefined ? 'answered' : 'refused';
    const message: AppMessage = {
      from,
      method,
      params,
      outcome,
      result: answer?.body,
      error: answer?.error,
      time,
      took: answer && answer.time - time,
      skipped,
    };
    // A tool call's failure is reported from the socket, which has the whole result.
    if (answer && outcome === 'refused' && from === 'app' && method !== APP.call)
      refusals.set(`${method} ${answer.error}`, refusalOf(message, [first.key, answer.key], appName));
    return message;
  });
  return { traffic, findings: [...refusals.values()].slice(-MOST_FINDINGS) };
}

/** An App draws after it has been given its tool's result, and can fail only then. */
const DRAWING_TIME = 300;
const ANSWER_TIME = 5000;

/** The `shown` step, while a connected App has yet to get its result or an answer. Older captures list no traffic. */
export function awaitApp(traffic: AppMessage[], appName: string, { now }: ObservedTurn): Stage | undefined {
  const latest = (method: string) => traffic.findLast((message) => message.method === method)?.time ?? 0;
  const [connected, given] = [latest(APP.initialized), latest(APP.result)];
  const isOpening = ({ from, outcome, time }: AppMessage) =>
    from === 'app' && outcome === 'unanswered' && time >= connected && time < given + DRAWING_TIME;
  const until = given < connected || traffic.some(isOpening) ? Math.max(connected, given) + ANSWER_TIME : given + DRAWING_TIME;
  if (now < until)
    return { ...step('shown', 'waiting', 'The App is still drawing its tool’s result.'), until, reason: 'unknown/not-loaded' };
  return connected && !given
    ? unknownAt('shown', 'unknown/widget-data', `The page was not seen to send ${appName} its tool’s result.`)
    : undefined;
}

/** A look from before an App got its tool's result shows only its placeholder, so it counts as unsettled. */
export function withLookAfterResult(load: WidgetLoad, viewId: string, turn: ObservedTurn): WidgetLoad {
  const given = turn
    .evidence({ name: 'app-message', id: viewId })
    .find(({ key, method }) => key > load.key && method === APP.result);
  return given && load.look && load.look.event < given.key ? { ...load, look: { ...load.look, pending: true } } : load;
}
