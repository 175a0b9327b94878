import type { Agreement } from '../../store/playground/compare-releases.ts';
import { Diff } from '../parts/diff.tsx';
import { useStore } from '../parts/use-store.ts';

export const nameOfStretch = (first: string, last: string): string => (first === last ? first : `${first} to ${last}`);

const nameOf = ({ stretches }: Agreement) => stretches.map((stretch) => nameOfStretch(...stretch)).join(', ');

/** A long value would hide where it differs, so it is shown as a change from the chosen release's. */
const SHOWN_WHOLE = 120;

function Cell({ aspect, value, chosen, other }: { aspect: string; value: string; chosen: string; other: string }) {
  const isShort = aspect !== 'Text' && value.length <= SHOWN_WHOLE;
  if (isShort) return <Diff before={value} after={value} inline />;
  return value === chosen ? (
    <Diff before={other} after={value} side="after" inline />
  ) : (
    <Diff before={chosen} after={value} inline />
  );
}

export function ReleasesCompared() {
  const { agreements, options } = useStore().playground;
  const groups = agreements.value;
  if (!groups) return <p class="empty">Comparing releases…</p>;
  const [first, second] = groups;
  if (!first) return <p class="empty">Differences between releases appear here.</p>;
  if (!second)
    return <p class="empty">All releases agree on this input, from {nameOf(first)}. Spacing outside code is not compared.</p>;
  const chosen = groups.find(({ versions }) => versions.includes(options.value.release)) ?? first;
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">Differs in</th>
          {groups.map((group) => (
            <th key={nameOf(group)} scope="col" aria-current={group === chosen || undefined}>
              {nameOf(group)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {Object.entries(chosen.aspects).map(([aspect, own]) => {
          const other = groups.find(({ aspects }) => aspects[aspect] !== own)?.aspects[aspect] ?? '';
          return (
            <tr key={aspect}>
              <th scope="row">{aspect}</th>
              {groups.map((group) => (
                <td key={nameOf(group)}>
                  <Cell aspect={aspect} value={group.aspects[aspect] ?? ''} chosen={own} other={other} />
                </td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
