import type { TraceEvent } from '../../events/event.ts';
import { compact, fieldsOf } from '../../general/fields.ts';
import { isTooDeep } from '../../general/json.ts';
import { withoutSecretFields } from '../../redact/secret-fields.ts';

const LONGEST_BODY = 4000;
const LONGEST_NAME = 200;
/** An App that polls or resizes in a loop would otherwise fill the log. */
const MOST_PER_MINUTE = 300;

function bodyOf(value: unknown): unknown {
  if (value === undefined || isTooDeep(value)) return undefined;
  const json = JSON.stringify(withoutSecretFields(value, { text: String }));
  return json.length > LONGEST_BODY ? `${json.slice(0, LONGEST_BODY)}…` : JSON.parse(json);
}

/** Returns a function that reports one MCP App's messages, in either direction. */
export function appMessageReporter(embed: string, report: (event: TraceEvent) => void) {
  let [minute, count, skipped] = [0, 0, 0];
  return (from: 'app' | 'host', message: unknown): void => {
    const { id, method, params, result, error } = fieldsOf(message);
    const time = Date.now();
    if (time > minute + 60_000) [minute, count] = [time, 0];
    const refusal = error
      ? String(fieldsOf(error).message).slice(0, LONGEST_BODY)
      : fieldsOf(result).isError === true
        ? ''
        : undefined;
    if (++count > MOST_PER_MINUTE * (refusal === undefined ? 1 : 2)) return void skipped++;
    const [call, name] = [id, method].map((value) => (value === undefined ? undefined : String(value).slice(0, LONGEST_NAME)));
    report(
      compact({
        kind: 'app-message',
        time,
        embed,
        from,
        id: call,
        method: name,
        body: bodyOf(params ?? result),
        error: refusal,
        skipped: skipped || undefined,
      }),
    );
    skipped = 0;
  };
}
