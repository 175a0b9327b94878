import { groupBy } from '../../../general/group-by.ts';
import { oncePer } from '../../../general/memoized.ts';
import { AUDIO_BLOCK, IMAGE_BLOCK } from '../../../openclaw/returned-files.ts';
import { isOwnTool, resultMedia } from '../../../openclaw/tools.ts';
import { quote } from '../../../problems/problem.ts';
import { callsOf } from '../../calls/calls.ts';
import { failureStage } from '../../calls/tool-failure.ts';
import { partsOf, replyOf } from '../../parts.ts';
import { inferred } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { isStopped } from '../../receipts/predictions.ts';
import { failedAt } from '../../receipts/trail.ts';
import { ofKind } from '../../receipts/written.ts';
import type { FileOutput } from './file.ts';
import { distinctFiles, fileOutputOf, identityOf } from './file.ts';
import { withBlocks } from './pairing.ts';

/** A file that was sent again, or in the reply, has the fate of that attempt. */
function lastAttempts(ofCalls: FileOutput[], inReply: FileOutput[]): FileOutput[] {
  const attempts = new Map<string, FileOutput>();
  for (const file of ofCalls) {
    const earlier = attempts.get(identityOf(file.source));
    if (!isStopped(file) || !earlier || isStopped(earlier)) attempts.set(identityOf(file.source), file);
  }
  const sent = [...inReply, ...[...attempts.values()].filter((file) => !isStopped(file))];
  const isSent = (file: FileOutput) => {
    const path = identityOf(file.source);
    const isSame = ({ source }: FileOutput) =>
      path === identityOf(source) || (isStopped(file) && path.endsWith(`/${identityOf(source)}`));
    return sent.some((other) => other !== file && (path === AUDIO_BLOCK || path === IMAGE_BLOCK || isSame(other)));
  };
  return [...attempts.values()].filter((file) => !isSent(file));
}

/** The gateway's own list comes from the channel parser and can misread a line, so it only stands in for missing lines. */
function unlisted(announced: FileOutput[], listed: FileOutput[], turn: ObservedTurn): FileOutput[] {
  if (turn.raw.hasAllLines && listed.length && !turn.record.tools.size) return [];
  const named = [...listed, ...ofKind(replyOf(turn).examples, 'media').map(fileOutputOf)];
  const identities = new Set(named.map(({ source }) => identityOf(source)));
  return announced.filter(({ source }) => !identities.has(identityOf(source)));
}

/** On a channel, a Markdown image of a local file sends nothing by itself, but picks among the files that the gateway's own tools returned. */
function withPicks(files: FileOutput[], turn: ObservedTurn): FileOutput[] {
  const returned = callsOf(turn).flatMap(({ name, result }) => (result && isOwnTool(name) ? resultMedia(result).read : []));
  const isReturned = ({ source }: FileOutput) => returned.some((file) => identityOf(file.source) === identityOf(source));
  const picks = files.filter((file) => file.directive.form === 'image' && !file.accepted && isReturned(file));
  return files.map((file) => {
    if (picks.includes(file)) return { ...file, accepted: true, predictions: [] };
    if (!picks.length || file.span || !isReturned(file)) return file;
    const what = `${quote(file.source)} is not among the pictures that the reply names.`;
    return { ...file, stoppedAt: failedAt('gateway', inferred('media/not-picked', { what, events: turn.raw.events })) };
  });
}

/** Each file of a turn once, whether a reference or only a stored block names it. */
export const filesOf = oncePer((turn: ObservedTurn): FileOutput[] => {
  const byOrigin = groupBy(ofKind(partsOf(turn), 'media'), ({ origin }) => origin);
  const inReply = distinctFiles(byOrigin.get('reply') ?? []);
  const ofCalls = (byOrigin.get('call') ?? [])
    .map(fileOutputOf)
    .map((file) => ({ ...file, stoppedAt: failureStage(file.call, turn, file.source) }));
  const listed = [...inReply, ...lastAttempts(ofCalls, inReply)];
  const files = [...listed, ...unlisted(distinctFiles(byOrigin.get('gateway') ?? []), listed, turn)];
  return turn.reader === 'channel' ? withPicks(files, turn) : withBlocks(files, turn);
});
