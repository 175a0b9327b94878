import { APPS } from './apps.ts';
import { CHANNEL } from './channel.ts';
import { DELIVERY } from './delivery.ts';
import { titleOf, wereFollowed } from './followed.ts';
import { KINDS } from './kinds.ts';
import { LOADS } from './loads.ts';
import { WIDGETS } from './widgets.ts';

/**
 * One row for each cause. `break` gives a turn with the finding, whose advice `says` something and whose message `shows`
 * something. `fix` does what that advice says, and gives a turn that has to be ok. A row with `untried` says why that
 * cannot be done on loopback. One with `config` gets a gateway of its own.
 */
export const REMEDIES = [...DELIVERY, ...LOADS, ...WIDGETS, ...APPS, ...KINDS, ...CHANNEL];

/** Whether the test of each of a code's remedies passed when it last ran. */
export function isProved(code) {
  const [rows, followed] = [REMEDIES.filter((row) => row.code === code && !row.untried), wereFollowed()];
  return rows.length > 0 && rows.every((row) => followed.includes(titleOf(row)));
}
