import { MOST_APP_CALLS } from '../../turns/assemble/evidence.ts';
import type { AppCall } from '../../turns/outputs/embed/embed.ts';
import type { Embed } from '../../turns/views.ts';
import { clock } from '../parts/clock.ts';
import { Limited } from '../parts/limited.tsx';
import { Text } from '../parts/text.tsx';
import { Call } from './call.tsx';

function fateOf({ time, took, failed }: AppCall): string {
  const ending = took === undefined ? 'no answer seen' : `${failed ? 'failed' : 'returned'} after ${Math.round(took)} ms`;
  return `${clock(time)} · ${ending}`;
}

/** What an MCP App has said to its host. */
export function AppTraffic({ embed: { handshake = [], calls = [] } }: { embed: Embed }) {
  if (!handshake.length && !calls.length) return null;
  return (
    <section class="console" aria-label="App traffic">
      <p class="faint">App traffic{calls.length >= MOST_APP_CALLS && ` · its last ${MOST_APP_CALLS} calls`}</p>
      {handshake.map(({ message, time }, index) => (
        <p key={index} class="entry">
          <Text value={message} /> <span class="faint">{clock(time)}</span>
        </p>
      ))}
      <Limited items={calls} page={20}>
        {(call, index) => (
          <div key={`${call.time} ${index}`} class="entry" data-level={call.failed ? 'error' : undefined}>
            <Call name={call.name} fate={fateOf(call)} args={call.args} result={call.result} note={call.error} />
          </div>
        )}
      </Limited>
    </section>
  );
}
