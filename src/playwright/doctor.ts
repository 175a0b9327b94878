import path from 'node:path';
import type { Page } from '@playwright/test';
import type { ReportedTurn } from '../files/write/report.ts';
import { fileName } from '../normalizer/media/file-name.ts';
import { normalize } from '../normalizer/normalize.ts';
import { INVALID_REFERENCE } from '../openclaw/file-codes.ts';
import { releaseFor } from '../openclaw/releases.ts';
import type { ReadonlyRecord } from '../turns/assemble/record.ts';
import { latest } from '../turns/assemble/record.ts';
import { wordingOf } from '../turns/outputs/text/wording.ts';
import { awaitChat } from './composer.ts';
import type { KnownReply } from './demo/known-replies.ts';
import { knownReplies } from './demo/known-replies.ts';
import { samples } from './demo/samples.ts';
import { writeContents } from './gateway/contents.ts';
import type { Stage } from './stage.ts';
import { judgeLatest } from './visit.ts';
import type { PageLog } from './watch.ts';

/** One known reply, and how our verdict or our parser was wrong about it. */
export interface Trial {
  name: string;
  /** Empty if all was right. Absent if the release lacks the feature. */
  faults?: string[];
}

export interface Diagnosis {
  version: string;
  trials: Trial[];
  /** A capture of the run, if anything was wrong. It holds only our own replies. */
  capture?: string;
}

const differs = (what: string, got: unknown, expected: unknown) =>
  JSON.stringify(got) === JSON.stringify(expected) ? [] : [`${what} ${JSON.stringify(got)}, not ${JSON.stringify(expected)}`];

function verdictFaults({ status, arrives }: KnownReply, turn: ReportedTurn): string[] {
  const outcomes = [...turn.attachments, ...turn.embeds].map(({ outcome }) =>
    outcome === 'unknown' ? outcome : outcome === 'delivered' || outcome === 'shown',
  );
  return [
    ...differs('The status was', turn.status, status),
    ...differs('What reached the reader was judged as', outcomes, arrives),
  ];
}

/** Compares the parser's reading with the files that the gateway took, and with the frames and the words that the page drew. */
function parserFaults({ replies }: KnownReply, { rows, run, view, settings }: ReadonlyRecord): string[] {
  const [reply] = replies;
  if (typeof reply !== 'string') return [];
  const { attachments, canvases, text } = normalize(reply, { release: settings.version });
  const blocks = [...rows.values()].flatMap((row) => latest(row)?.files ?? []).filter(({ error }) => error !== INVALID_REFERENCE);
  const taken = [...blocks.flatMap(({ label }) => label ?? []), ...run.announced.map(({ source }) => fileName(source))];
  const bubbles = view?.bubbles ?? [];
  // An older gateway repeats the words beside its copy of a file.
  const drawn = wordingOf(
    bubbles.slice(0, 1).map((bubble) => bubble.text),
    String(settings.version),
  ).words;
  return [
    ...differs(
      'The gateway took the files',
      [...new Set(taken)].sort(),
      attachments.map(({ source }) => fileName(source)).sort(),
    ),
    ...differs('The page drew this many embeds:', bubbles.flatMap(({ frames }) => frames).length, canvases.length),
    ...differs('The page drew the words', drawn, wordingOf([text], String(settings.version)).words),
  ];
}

async function afterReload(page: Page, log: PageLog): Promise<ReportedTurn | undefined> {
  await page.reload();
  await awaitChat(page);
  return (await judgeLatest(page, log, 1)).turns[0];
}

/** Plays the known replies on the user's release. */
export async function diagnose(stage: Stage, version: string | undefined): Promise<Diagnosis> {
  const { gateway, page, log, play } = await stage.open({ release: version, offline: true });
  writeContents(gateway, samples());
  const release = releaseFor(gateway.release);
  const trials: Trial[] = [];
  // Older pages show a file only by its absolute path.
  for (const known of Object.values<KnownReply>(knownReplies(path.join(gateway.workspace, 'out')))) {
    const name = known.prompt;
    if (known.needs?.(release) === false) {
      trials.push({ name });
      continue;
    }
    stage.progress(`Playing “${name}”…`);
    try {
      const played = await play(known);
      // The oldest pages can leave a reply's files undrawn until they next fetch history.
      const turn =
        played.status === 'unknown' && !release.wire.storesOutcomes ? ((await afterReload(page, log)) ?? played) : played;
      const record = log.log.record(log.shownTurns().findLast(({ prompt }) => prompt === name)?.id ?? '');
      trials.push({ name, faults: [...verdictFaults(known, turn), ...(record ? parserFaults(known, record) : [])] });
    } catch (error) {
      // The page cannot be driven, so every later reply would wait as long.
      trials.push({ name, faults: [`It could not be played, so the rest were not tried: ${String(error).split('\n')[0]}`] });
      break;
    }
  }
  const isRight = trials.every(({ faults }) => !faults?.length);
  return { version: gateway.release, trials, capture: isRight ? undefined : await log.capture() };
}
