import type { EventOf, Logged } from '../../../events/event.ts';
import { fieldsOf, stringOf } from '../../../general/fields.ts';
import { PHRASES } from '../../../openclaw/phrases.ts';
import { quote } from '../../../problems/problem.ts';
import { cardResource } from '../../assemble/evidence.ts';
import { type WidgetLoad, widgetResource } from '../../assemble/widget-loads.ts';
import { unseen } from '../../readers/page/view.ts';
import type { Finding } from '../../receipts/finding.ts';
import { inferred, observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Output, Trace } from '../../receipts/output.ts';
import type { Stage } from '../../receipts/trail.ts';
import { failedAt, seenAt, step, unknownAt } from '../../receipts/trail.ts';
import { entryFindings } from '../embed/behaviour.ts';
import { withoutEchoes } from '../embed/console.ts';
import { awaitLook, lookFindings } from '../embed/look.ts';

type Card = Logged<EventOf<'card'>>;

/** A later turn can pin another widget under the same name, and what that one does says nothing of this one. */
function isOfThisPin({ name }: Output, turn: ObservedTurn): (seen: { key: number }) => boolean {
  const { sessionKey, firstEvent, run } = turn.record;
  const changes = turn.evidence({ name: 'pinned-again', id: `${sessionKey} ${name}` });
  const end = Math.max(firstEvent, run.lastEvent);
  const change = changes.findLast(({ key }) => key > firstEvent && key <= end);
  // The page shows the earlier widget until it has fetched the dashboard again.
  const fetches = turn.evidence({ name: 'pinned', id: `${sessionKey} ${name}` });
  const from = change ? (fetches.find(({ key }) => key > change.key)?.key ?? Infinity) : firstEvent;
  const until = changes.find(({ key }) => key > end)?.key ?? Infinity;
  return ({ key }) => key > from && key < until;
}

function cardFailure({ name, call }: Output, { state, alert, key }: Card): Finding | undefined {
  const { pluginKind } = fieldsOf(call?.args);
  const events = [key];
  if (state === 'unknown-kind')
    return observed('dashboard/unknown-kind', {
      what: `No enabled plugin draws ${quote(name)}, whose kind is ${quote(String(pluginKind))}.`,
      events,
    });
  if (state !== 'error') return undefined;
  const advice =
    pluginKind === 'session:website' ? 'Give it the https address of a site other than the gateway itself.' : undefined;
  return observed('dashboard/not-drawn', {
    what: `In place of ${quote(name)}, the dashboard says ${quote(alert ?? '')}.`,
    advice,
    events,
  });
}

/** A refusal names what was read, and not who read it. So it is given to the widget whose code names that. */
function refusedReads({ name, call }: Output, isOwn: (seen: { key: number }) => boolean, turn: ObservedTurn): Finding[] {
  const code = stringOf(fieldsOf(call?.args).widget_code) ?? '';
  const lacksCode = turn.gateway.file?.prose === false;
  const refusals = turn
    .evidence({ name: 'read-refused', id: '' })
    .filter((refusal) => isOwn(refusal) && (lacksCode || code.includes(refusal.binding)));
  return [...new Map(refusals.map((refusal) => [refusal.binding, refusal])).values()].map(({ binding, key }) =>
    (lacksCode ? inferred : observed)('dashboard/read-refused', {
      what: `The gateway refused to let ${quote(name)} read ${quote(binding)}.`,
      advice: `Add capabilities: { tools: ["${binding}"] } to the call of show_widget, and allow it if the dashboard asks.`,
      events: [key],
    }),
  );
}

/** An open dashboard goes on drawing whether or not the turn's bubble is on screen. */
const stillLoading = (name: string, turn: ObservedTurn): Stage =>
  turn.mayStillLoad ? step('shown', 'waiting', 'The dashboard is still loading it.') : unseenOnDashboard(name, turn);

function unseenOnDashboard(name: string, turn: ObservedTurn): Stage {
  const stage = unseen(turn);
  if (stage.status === 'waiting' || stage.reason) return stage;
  return unknownAt('shown', 'unknown/dashboard', `The dashboard was not seen to draw ${quote(name)}.`);
}

const OPENING_TIME = 2000;
const ANSWER_TIME = 10_000;

/** The reads with which a widget starts can still be refused after it has been drawn. */
function awaitReads({ key: loaded, loadedAt = 0 }: WidgetLoad, name: string, turn: ObservedTurn): Stage | undefined {
  const frames = turn.evidence({ name: 'read', id: '' }).filter(({ key }) => key > loaded);
  const opening = frames.filter(({ isAnswer, time }) => !isAnswer && time < loadedAt + OPENING_TIME);
  if (frames.filter(({ isAnswer }) => isAnswer).length >= opening.length) return undefined;
  const until = loadedAt + ANSWER_TIME;
  return turn.now < until
    ? { ...step('shown', 'waiting', 'The widget is waiting for its data.'), until, reason: 'unknown/widget-data' }
    : unknownAt('shown', 'unknown/widget-data', `${name} asked the gateway for data, and no answer was seen.`);
}

function framedTrace(output: Output, embed: string, isOwn: (seen: { key: number }) => boolean, turn: ObservedTurn): Trace {
  const load = turn.evidence(widgetResource(embed)).findLast(isOwn);
  if (!load?.isFromStart || load.loadedAt === undefined) return { stages: [stillLoading(output.name, turn)] };
  const name = `${quote(output.name)} on the dashboard`;
  const refused = refusedReads(output, isOwn, turn);
  // The lines count in the dashboard's own wrapper, and a refused read is also thrown in the widget.
  const entries = load.entries
    .filter(({ text }) => !(refused.length && PHRASES.refusedRead.test(text)))
    .map((entry) => ({ ...entry, line: undefined }));
  const target = { kind: 'by-id', docId: embed } as const;
  const facts = [
    ...(load.look ? [`Visible, ${load.look.width} × ${load.look.height} px: ${quote(load.look.text)}`] : []),
    ...withoutEchoes(entries)
      .slice(0, 10)
      .map(({ type, text }) => `Console ${type}: ${quote(text)}`),
  ];
  const shown = {
    ...seenAt('shown', 'The dashboard drew it.', (load.look ?? load.size)?.event),
    needs: [{ embed, after: load.key }],
  };
  return {
    stages: [awaitLook(load, name, turn) ?? awaitReads(load, name, turn) ?? shown],
    findings: [
      ...refused,
      ...entryFindings(entries, false, name, target, undefined),
      ...(refused.length ? [] : lookFindings(load, name, undefined)),
    ],
    details: { facts },
  };
}

/** The dashboard's copy decides, since only it has the widget's grants. */
export function onDashboard(output: Output, turn: ObservedTurn): Trace {
  const isOwn = isOfThisPin(output, turn);
  const card = turn.evidence(cardResource(turn.record.sessionKey, 'dashboard', output.name)).findLast(isOwn);
  if (!card) return { stages: [unseenOnDashboard(output.name, turn)] };
  if (card.state === 'loading') return { stages: [stillLoading(output.name, turn)] };
  const failure = cardFailure(output, card);
  if (failure) return { stages: [failedAt('shown', failure)] };
  if (card.state === 'awaits-grant')
    return {
      stages: [
        unknownAt('shown', 'unknown/dashboard', `${quote(output.name)} is waiting for the reader to allow what it asks for.`),
      ],
    };
  if (fieldsOf(output.call?.args).pluginKind === 'session:website') {
    const note = `The dashboard has a frame for ${quote(output.name)}, and what the site shows in it is not recorded.`;
    return { stages: [unknownAt('shown', 'unknown/unrecognised', note)] };
  }
  return card.embed
    ? framedTrace(output, card.embed, isOwn, turn)
    : { stages: [seenAt('shown', 'The dashboard drew it.', card.key)] };
}
