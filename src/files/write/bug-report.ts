import { describeEvent } from '../../events/describe-event.ts';
import type { TraceEvent } from '../../events/event.ts';
import { escapedLines } from '../../general/inert.ts';
import { catalogue } from '../../problems/catalogue.ts';
import type { Turn } from '../../turns/checks/turn.ts';
import { replay } from '../../turns/turn-log.ts';
import type { Capture } from '../capture-format.ts';
import { eventsOf } from '../capture-format.ts';

const LONGEST_EVIDENCE = 1500;

/** A fence longer than any run of backticks inside, so that nothing can close it early. */
function fenced(written: string): string {
  const text = escapedLines(written);
  let longest = 2;
  for (const [run] of text.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${text}\n${fence}`;
}

function turnSections(turn: Turn, events: TraceEvent[]): string[] {
  const trails = [...turn.attachments, ...turn.embeds].map((item) => {
    const name = 'source' in item ? item.source : (item.preview?.url ?? 'embed');
    return `${name}: ${item.outcome} (${item.trail.map((step) => `${step.name} ${step.status}`).join(', ')})`;
  });
  const findings = turn.findings.flatMap(({ code, severity, basis: evidence, message, events: keys }) => {
    const shown = keys
      .flatMap((key) => events[key] ?? [])
      .map(
        (event) =>
          `${describeEvent(event)}\n${(event.kind === 'frame' ? event.text : JSON.stringify(event)).slice(0, LONGEST_EVIDENCE)}`,
      );
    return [
      `**${catalogue[code].title}** (\`${code}\`, ${severity}, ${evidence})`,
      fenced([message, ...(evidence === 'observed' ? shown : [])].join('\n\n')),
    ];
  });
  return [
    `### Text (${turn.raw.source})`,
    turn.raw.note,
    fenced(turn.raw.text),
    ...(trails.length ? ['### Attachments and embeds', fenced(trails.join('\n'))] : []),
    '### Findings',
    ...(findings.length ? findings : ['None.']),
  ];
}

/** Markdown for OpenClaw's tracker. It is built from a capture, so it holds nothing that a capture may not. */
export function bugReport(capture: Capture, environment: { inspector: string; browser: string }): string {
  const events = eventsOf(capture);
  const turns = replay(events).turns();
  const { version, config } = turns[0]?.settings ?? {};
  const facts = {
    OpenClaw: version,
    'Rules applied': turns[0]?.rules,
    Browser: environment.browser,
    'Rich Output Inspector': environment.inspector,
    embedSandbox: config?.embedSandbox,
    allowExternalEmbedUrls: config?.allowExternalEmbedUrls,
    basePath: config && (config.basePath || 'none'),
  };
  const table = Object.entries(facts).map(([name, value]) => `${name}: ${value ?? 'unknown'}`);
  return `${['### Versions and settings', fenced(table.join('\n')), ...turns.flatMap((turn) => turnSections(turn, events))].join('\n\n')}\n`;
}
