import { fieldsOf, listOf, stringsOf } from '../../../general/fields.ts';
import { PHRASES } from '../../../openclaw/phrases.ts';
import { quote } from '../../../problems/problem.ts';
import type { Said } from '../../assemble/evidence.ts';
import { type Finding, observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { AppCall } from './embed.ts';

/** The list of calls has them all. */
const MOST_FINDINGS = 3;
const LONGEST_ERROR = 300;

/** For the gateway's refusal of an App's view, or of anything that the view asks. */
export function adviceForView(error: string): string | undefined {
  if (PHRASES.appsOff.test(error)) return 'Set mcp.apps.enabled to true, and restart the gateway.';
  if (PHRASES.appRateLimit.test(error))
    return 'Poll less often: the gateway allows an App 30 tool calls and 120 requests a minute, and 4 requests at once.';
  const isOutdated = PHRASES.expired.test(error) || PHRASES.readOnlyView.test(error);
  return isOutdated ? 'Have the model call the tool again, which makes a new view.' : undefined;
}

function adviceFor(error: string, tool: string): string | undefined {
  if (PHRASES.notAppCallable.test(error))
    return `Call a tool that this server has, by its own name and with "app" in its _meta.ui.visibility if it sets one, in place of ${quote(tool)}.`;
  return adviceForView(error);
}

function callFailureFinding(answer: Said<'app-result'>, asked: Said<'app-call'> | undefined, appName: string): Finding {
  const { error, result, key } = answer;
  const words = error ?? stringsOf(listOf(result?.content).map((block) => fieldsOf(block).text)).join(' ');
  return observed('widget/app-call-failed', {
    what: `${appName} called ${asked?.name ?? 'a tool'}, which failed${words ? `: “${words.slice(0, LONGEST_ERROR)}”` : '.'}`,
    advice: adviceFor(error ?? '', asked?.name ?? ''),
    events: [key, asked?.key],
  });
}

/** The calls that an MCP App made of its server's tools, and a finding for each way in which they failed. */
export function callsOfApp(viewId: string, appName: string, turn: ObservedTurn): { calls: AppCall[]; findings: Finding[] } {
  const asked = turn.evidence({ name: 'app-call', id: viewId });
  const answers = turn.evidence({ name: 'app-result', id: viewId });
  const calls = asked.map(({ call, name, args, time }) => {
    const answer = answers.find((each) => each.call === call);
    const { result, error, failed } = answer ?? {};
    return { name, args, result, error, failed, time, took: answer && answer.time - time };
  });
  const failures = answers
    .filter(({ failed }) => failed)
    .map((answer) =>
      callFailureFinding(
        answer,
        asked.find(({ call }) => call === answer.call),
        appName,
      ),
    );
  const distinct = new Map(failures.map((finding) => [finding.message, finding]));
  return { calls, findings: [...distinct.values()].slice(-MOST_FINDINGS) };
}
