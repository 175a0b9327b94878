import { normalize } from '../../normalizer/normalize.ts';
import type { Normalized } from '../../normalizer/types.ts';
import { rulesFor } from '../../openclaw/releases.ts';
import type { Evidence } from '../assemble/evidence.ts';
import type { Gateway } from '../assemble/gateway.ts';
import type { TurnRecord } from '../assemble/record.ts';
import { traceAttachments } from './attachments.ts';
import type { Case } from './case.ts';
import { traceEmbeds } from './embeds.ts';
import { integrityFindings, STORAGE_LAG } from './integrity.ts';
import type { Turn } from './model.ts';
import { rawTextOf } from './raw-text.ts';
import { traceTags } from './tags.ts';
import { readTools } from './tools.ts';
import { allFindings, lastLineOf, writtenIn } from './written.ts';

/** How long after a run's end an outcome is awaited. The slowest seen took more than six seconds. */
const PATIENCE = 15_000;

/** The page's own reading serves when it was made under the same rules and settings. */
function readingOf({ raw, rules, turn }: Case): Normalized {
  const allowExternalEmbedUrls = turn.settings.config?.allowExternalEmbedUrls === true;
  const { reading } = raw;
  if (reading?.result.rules === rules.release && reading.allowExternalEmbedUrls === allowExternalEmbedUrls) return reading.result;
  return normalize(raw.text, { release: rules.release, allowExternalEmbedUrls });
}

/** Judges one turn: what was written, what became of it, and why. */
export function analyze(turn: TurnRecord, { gateway, evidence }: { gateway: Gateway; evidence: Evidence }, now: number): Turn {
  const rules = rulesFor(turn.settings.version);
  const raw = rawTextOf(turn, rules);
  const used = new Set<number>();
  const running = turn.state === 'running';
  const context: Case = {
    turn,
    rules,
    raw,
    gateway,
    now,
    recent: now < (running ? Infinity : (turn.endedAt ?? 0) + PATIENCE),
    bubbles: gateway.markupKnown ? turn.view?.bubbles : undefined,
    facts(subject, options) {
      const facts = evidence.about(subject, turn, options);
      for (const { key } of facts) used.add(key);
      return facts;
    },
  };

  const result = readingOf(context);
  const unfinishedFrom = raw.unfinished ? lastLineOf(raw.text).start : Infinity;
  const written = writtenIn(
    result,
    raw.events,
    'In the reply.',
    ({ accepted, span }) => !accepted && (span?.end ?? 0) > unfinishedFrom,
  );
  const tools = readTools(context);
  const inText = new Set(written.attachments.map(({ source }) => source));
  const attachments = traceAttachments(
    [...written.attachments, ...tools.attachments.filter(({ source }) => !inText.has(source))],
    context,
  );
  const embeds = traceEmbeds([...written.embeds, ...tools.embeds], tools.previews, context);
  const tags = traceTags(written.tags, attachments, context);
  const general = [...written.general, ...integrityFindings(context, attachments, embeds), ...tools.general];
  const items = { attachments, embeds, tags, general };

  const storageMayLag = turn.omittedBy !== undefined && now - turn.omittedBy.time < STORAGE_LAG;
  const awaited = attachments.length + embeds.length + tags.length > 0 || turn.view?.bubbles.length === 0;
  return {
    ...items,
    id: turn.id,
    sessionKey: turn.sessionKey,
    runId: turn.runId,
    time: turn.time,
    prompt: turn.prompt ?? '',
    state: turn.state,
    waitsUntil: storageMayLag
      ? (turn.omittedBy?.time ?? 0) + STORAGE_LAG
      : !running && context.recent && awaited
        ? (turn.endedAt ?? 0) + PATIENCE
        : undefined,
    raw: { text: raw.text, source: raw.source, note: raw.note },
    visibleText: result.text,
    rules: rules.release,
    settings: turn.settings,
    findings: allFindings(items),
    evidence: [...used],
  };
}
