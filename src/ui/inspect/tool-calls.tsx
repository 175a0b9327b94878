import { reportedResult } from '../../openclaw/tools.ts';
import type { ToolCall } from '../../turns/calls/remarks.ts';
import { Limited } from '../parts/limited.tsx';
import { Call } from './call.tsx';

const LEFT_OUT = 'The call’s arguments and result were not recorded. An export leaves out what the agent read or ran.';

function ModelsCall({ call: { name, args, result, failed, note, bearsOnOutput } }: { call: ToolCall }) {
  const fate = result ? (failed ? 'failed' : 'returned') : 'no result seen';
  if (!bearsOnOutput && args === undefined && !result?.text) return <Call name={name} fate={fate} note={LEFT_OUT} />;
  return (
    <Call
      name={name}
      fate={fate}
      args={args}
      result={result && reportedResult(result)}
      note={note}
      startsOpen={note !== undefined}
    />
  );
}

export function ToolCalls({ calls }: { calls: ToolCall[] }) {
  if (!calls.length) return null;
  return (
    <section class="tools" aria-label="Tool calls">
      <p class="faint">Tool calls</p>
      <Limited items={calls} page={20}>
        {(call) => <ModelsCall key={call.id} call={call} />}
      </Limited>
    </section>
  );
}
