import { APP } from '../../openclaw/widget-protocol.ts';
import { counted } from '../../problems/problem.ts';
import { MOST_APP_CALLS, MOST_APP_MESSAGES } from '../../turns/assemble/evidence.ts';
import type { AppMessage } from '../../turns/outputs/embed/embed.ts';
import type { Embed } from '../../turns/views.ts';
import { clock } from '../parts/clock.ts';
import { Limited } from '../parts/limited.tsx';
import { Call } from './call.tsx';

interface Line extends Omit<AppMessage, 'method'> {
  name: string;
}

function fateOf({ from, time, took, outcome, skipped }: Line): string {
  const ending = outcome && { unanswered: 'no answer seen', refused: 'failed', answered: 'returned' }[outcome];
  return [
    from === 'app' ? 'from the App' : 'to the App',
    clock(time),
    ending && (took === undefined ? ending : `${ending} after ${Math.round(took)} ms`),
    skipped && `${counted(skipped, 'earlier message')} not kept`,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** Tool calls are taken from the socket, which has their whole results. An older capture has only those and the handshake. */
function linesOf({ handshake = [], calls = [], traffic = [] }: Embed): Line[] {
  const ofCalls = calls.map(
    ({ args, failed, ...call }): Line => ({
      ...call,
      from: 'app',
      params: args,
      outcome: failed === undefined ? 'unanswered' : failed ? 'refused' : 'answered',
    }),
  );
  const others = traffic.length
    ? traffic.flatMap(({ method, ...message }) =>
        method === APP.call && message.from === 'app' ? [] : { ...message, name: method },
      )
    : handshake.map(({ message, time }): Line => ({ name: message, time, from: 'app' }));
  return [...others, ...ofCalls].sort((a, b) => a.time - b.time);
}

/** What an MCP App and the page have said to each other. */
export function AppTraffic({ embed }: { embed: Embed }) {
  const lines = linesOf(embed);
  if (!lines.length) return null;
  const isCut = (embed.calls?.length ?? 0) >= MOST_APP_CALLS || lines.length >= MOST_APP_MESSAGES / 2;
  return (
    <section class="console" aria-label="App traffic">
      <p class="faint">App traffic{isCut && ' · only the newest messages are kept'}</p>
      <Limited items={lines} page={40}>
        {(line, index) => (
          <div key={`${line.time} ${index}`} class="entry" data-level={line.outcome === 'refused' ? 'error' : undefined}>
            <Call name={line.name} fate={fateOf(line)} args={line.params} result={line.result} note={line.error} />
          </div>
        )}
      </Limited>
    </section>
  );
}
