import type { Logged, TraceEvent } from '../../events/event.ts';
import { fieldsOf } from '../../general/fields.ts';
import { inertJson } from '../../general/inert.ts';
import { unsentPathsOf } from '../../normalizer/tool-use.ts';
import { rulesFor } from '../../openclaw/releases.ts';
import { messageToolMedia, namesOfTool } from '../../openclaw/tools.ts';
import { type Filler, plainFiller, tellingFiller } from '../../redact/prose/blank.ts';
import { Blanker } from '../../redact/prose/blanker.ts';
import { References } from '../../redact/prose/references.ts';
import { closed, type OpenEvent, rewriteEvents } from '../../redact/rewrite-events.ts';
import { withoutSecrets } from '../../redact/without-secrets.ts';
import type { ToolCall } from '../../turns/calls/remarks.ts';
import { messageIdOf } from '../../turns/readers/channel/message-calls.ts';
import type { Turn } from '../../turns/turn.ts';
import { replay, type TurnLog } from '../../turns/turn-log.ts';
import { CAPTURE_FORMAT, CAPTURE_VERSION, type Capture } from '../capture-format.ts';
import { assumedOf } from '../read/own-file.ts';
import { scrubberOf } from './log-scrubber.ts';
import { selectEvents } from './select-events.ts';

/** Random filler can make two short words alike by chance. */
const MOST_TRIES = 4;

/** A call can spell a file otherwise than the attachment that stands for it. */
const filesSentBy = ({ name, args }: ToolCall) =>
  name === 'message' ? messageToolMedia(fieldsOf(args)).read.map(({ source }) => source) : [];

function referencesOf(log: TurnLog): References {
  const turns = log.turns();
  const previews = turns.flatMap(({ embeds }) => embeds.flatMap(({ preview }) => preview ?? []));
  const tools = turns.flatMap(({ id }) => [...(log.record(id)?.tools.values() ?? [])]);
  return new References(
    [
      ...turns.flatMap(({ attachments }) => attachments.flatMap(({ source, spellings = [] }) => [source, ...spellings])),
      ...previews.flatMap(({ url }) => url ?? []),
      ...turns.flatMap(({ tools }) => tools.flatMap(filesSentBy)),
      ...turns.flatMap(({ tools, rules }) =>
        tools.flatMap((use) => unsentPathsOf(use, rulesFor(rules)).map(({ source }) => source)),
      ),
    ],
    [
      ...previews.flatMap(({ viewId, mcpApp }) => [viewId ?? [], mcpApp?.viewId ?? []].flat()),
      ...tools.flatMap(namesOfTool),
      ...tools.flatMap((use) => messageIdOf(use) ?? []),
      ...turns.flatMap(({ channel }) => channel?.name ?? []),
    ],
  );
}

const verdictsOf = (log: TurnLog) =>
  log
    .turns()
    .map(({ status, findings }) => [status, findings.map(({ code }) => code)])
    .join('\n');

/** Plain filler makes any two texts of one length alike. Where that changes a finding or a status, one that tells them apart is used. */
function withoutProse(events: OpenEvent[]): TraceEvent[] {
  const log = replay(events.map(closed));
  const references = referencesOf(log);
  const blanked = (filler: Filler) =>
    Array.from(rewriteEvents(events, new Blanker(references, log.gateway.settings.version, filler).rewrite), closed);
  const keepsVerdicts = (result: TraceEvent[]) => verdictsOf(replay(result)) === verdictsOf(log);
  const plain = blanked(plainFiller);
  if (keepsVerdicts(plain)) return plain;
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const telling = blanked(tellingFiller());
    if (keepsVerdicts(telling)) return telling;
  }
  return plain;
}

/** A capture of some turns that is safe to share: no secret, and no frame of any other turn. */
export function exportCapture(
  events: readonly Logged[],
  log: TurnLog,
  turns: Turn[],
  { prose = true, everyTool = false } = {},
): Capture {
  const now = Date.now();
  const { file } = log.gateway;
  const altered = new Set(file?.altered);
  const safe = [...withoutSecrets(selectEvents(events, log, turns, everyTool), scrubberOf(events, log), altered)];
  return {
    format: CAPTURE_FORMAT,
    version: CAPTURE_VERSION,
    createdAt: new Date(now).toISOString(),
    prose: prose && file?.prose !== false,
    source: file?.form ?? 'page',
    ...assumedOf(file),
    until: file ? file.until : now,
    altered: prose && altered.size ? [...altered] : undefined,
    events: prose ? safe.map(closed) : withoutProse(safe),
  };
}

export function exportAll(events: readonly TraceEvent[], options: { prose?: boolean } = {}): Capture {
  const log = replay(events);
  return exportCapture(
    events.map((event, key) => ({ ...event, key })),
    log,
    log.turns(),
    options,
  );
}

/** One event a line, so that the file can be read and compared. */
export function captureText({ events, ...head }: Capture): string {
  return inertJson(
    `${JSON.stringify(head).slice(0, -1)},"events":[\n${events.map((event) => JSON.stringify(event)).join(',\n')}\n]}\n`,
  );
}
