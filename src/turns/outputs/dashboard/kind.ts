import { fieldsOf, stringOf } from '../../../general/fields.ts';
import type { Call } from '../../calls/calls.ts';
import { callsOf } from '../../calls/calls.ts';
import type { OutputKind } from '../../receipts/output.ts';
import { onDashboard } from './on-dashboard.ts';

const slugOf = (title: unknown) =>
  String(title)
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .replace(/^-|-$/g, '');

/** The name under which a call has put a widget, a report or a plugin's card on the dashboard. */
function pinnedBy({ name, args, result, failed }: Call): string | undefined {
  const [given, details] = [fieldsOf(args), fieldsOf(result?.fields.details)];
  const pins = name === 'dashboard' ? given.action === 'widget_put' : name === 'show_widget' && given.pin === true;
  if (!pins || failed !== false) return undefined;
  return stringOf(fieldsOf(details.view).boardWidgetName ?? details.boardWidgetName ?? given.name) ?? slugOf(given.title);
}

export const dashboardKind: OutputKind = {
  name: 'dashboard',
  noun: 'dashboard widget',
  find(parts, turn) {
    const pins = new Map(callsOf(turn).flatMap((call) => (pinnedBy(call) ? [[pinnedBy(call) ?? '', call]] : [])));
    return {
      // The tool's other actions only read or arrange what is there.
      claims: parts.filter(({ type, name, call }) => type === 'call' && (name === 'dashboard' || (call && pinnedBy(call)))),
      outputs: [...pins].map(([name, call]) => ({ name, where: `Pinned by a call of ${call.name}.`, predictions: [], call })),
    };
  },
  trace: { page: onDashboard, channel: onDashboard },
};
