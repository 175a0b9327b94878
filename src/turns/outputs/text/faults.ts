import { PHRASES } from '../../../openclaw/phrases.ts';
import { counted, quote } from '../../../problems/problem.ts';
import { latest } from '../../assemble/record.ts';
import { type Finding, inferred, observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Link } from './chain.ts';
import type { Change } from './compare.ts';
import { nameOfCopy, titleOfCopy } from './names.ts';

/** Both copies came over the socket, so nothing tells these apart. */
const ON_THE_WAY = 'by the gateway or by a proxy before it';
const REPORT_IT = 'Reload the page. If it stays, report it to OpenClaw with “Copy bug report”.';

/** The page fetches the rest of a cut message within this time. */
const FETCH_LAG = 3000;

const lengthOf = ({ texts }: Link) => texts.join('\n').length;

export function doubled(once: Link, twice: Link, words: string, { record, raw }: ObservedTurn): Finding {
  const events = [once.event, twice.event];
  if (twice.name === 'page') {
    const running = record.state === 'running';
    return observed('turn/doubled', {
      what: `The page shows ${quote(words)} twice.`,
      effect: running
        ? 'The stored copy overtook its stream, and the page draws both.'
        : 'The gateway sent it once, so the fault is the page’s.',
      advice:
        record.run.mediaLost === undefined
          ? REPORT_IT
          : 'Put the words in the message tool’s call, and have the model end with NO_REPLY.',
      severity: running ? 'info' : undefined,
      events,
    });
  }
  if (twice.repeatedBy) {
    const kind = twice.repeatedBy === 'mirror' ? 'delivery record' : 'media copy';
    const byTool = twice.repeatedBy === 'mirror' && record.tools.size > 0;
    return observed('turn/doubled', {
      what: `History has two rows for one reply: the model’s, and the gateway’s ${kind} of it.`,
      effect: byTool ? 'The model sent it with a tool, and said it again.' : 'The model wrote it once.',
      advice: byTool
        ? 'Have the model end with NO_REPLY after it has sent the message.'
        : 'Upgrade OpenClaw; the reply itself is right.',
      events,
    });
  }
  if (once.name === twice.name)
    return inferred('turn/doubled', { what: `${titleOfCopy(twice.name)} holds ${quote(words)} twice.`, events });
  const what = `${titleOfCopy(twice.name)} holds ${quote(words)} twice, and ${nameOfCopy(once.name)} once.`;
  const token = raw.reading.attachments.length ? PHRASES.silence.exec(raw.reading.text)?.[0] : undefined;
  if (!token) return observed('turn/doubled', { what, effect: `It was doubled between the two, ${ON_THE_WAY}.`, events });
  const effect = `Beside a file, the gateway stores the text both as written and without ${token}.`;
  return observed('turn/doubled', { what, effect, advice: `Leave ${token} out of a reply that has a file.`, events });
}

function vanished(before: Link, after: Link, { record, bubbles }: ObservedTurn): Finding {
  const events = [before.event, after.event];
  if (after.name === 'page') {
    const what = `${titleOfCopy(before.name)} holds this reply, but the page shows nothing between its question and the next.`;
    return observed('turn/vanished', { what, effect: 'The page lost it, not the gateway.', advice: REPORT_IT, events });
  }
  const how = record.omittedBy
    ? `a history response lacks it${record.omittedBy.promptToo ? ' and its question' : ''}`
    : `it is empty in ${nameOfCopy(after.name)}`;
  const isStoredWhole = [...record.rows.values()].some(({ disk, full }) => (disk ?? full)?.text);
  const effect = [
    bubbles?.length === 0 ? 'The page removed its bubble.' : 'The page draws what history says.',
    isStoredWhole && 'The stored text is complete.',
    `It was lost ${ON_THE_WAY}.`,
  ];
  const advice =
    'Open the Control UI without any proxy. If the reply is missing there too, report it to OpenClaw with “Copy bug report”.';
  return observed('turn/vanished', {
    what: `The page received this reply, but then ${how}.`,
    effect: effect.filter(Boolean).join(' '),
    advice,
    events,
  });
}

/** A cut that the gateway marked as one. */
export function markedCut(link: Link, whole: Link | undefined, { record }: ObservedTurn): Finding {
  const full = [...record.rows.values()].find((row) => row.full)?.full;
  const listedAt = Math.max(...[...record.rows.values()].map((row) => latest(row)?.time ?? 0));
  const wholeLength = full?.text.length ?? (whole && lengthOf(whole));
  const ofWhole = wholeLength ? ` of ${wholeLength.toLocaleString('en')}` : '';
  return observed('turn/text-cut', {
    what:
      link.cut === 'placeholder'
        ? 'History put a placeholder in place of the whole message, whose row is over 128 KiB.'
        : `History cut this message to ${counted(lengthOf(link), 'character')}${ofWhole}.`,
    effect: full ? 'The whole message was then fetched.' : 'The page was not seen to fetch the rest.',
    events: [link.event],
    severity: full ? 'info' : 'warning',
    absence: full ? undefined : { of: 'frames', until: listedAt + FETCH_LAG },
  });
}

function stoppedEarly(before: Link, after: Link): Finding {
  const isAtBracket = after.texts.join('\n').slice(before.texts.join('\n').trimEnd().length).trimStart().startsWith('[[');
  return observed('turn/text-cut', {
    what: `The live reply stops ${isAtBracket ? 'at an unclosed double bracket' : `after ${counted(lengthOf(before), 'character')}`}; ${nameOfCopy(after.name)} goes on to ${counted(lengthOf(after), 'character')}.`,
    effect: 'The rest appears only from history.',
    advice: isAtBracket ? 'Close the brackets, or put them in code.' : undefined,
    events: [before.event, after.event],
  });
}

/** The finding for one step's change, if that change is a fault. */
export function faultOf(change: Change, before: Link, after: Link, turn: ObservedTurn): Finding | undefined {
  switch (change.kind) {
    case 'repeated':
      return doubled(before, after, change.words, turn);
    case 'unrepeated':
      return doubled(after, before, change.words, turn);
    case 'extended':
      return before.name === 'final' ? stoppedEarly(before, after) : undefined;
    case 'cut':
    case 'lost': {
      if (!after.texts.join('').trim()) return vanished(before, after, turn);
      const how = change.kind === 'cut' ? 'ends before' : 'lacks';
      const what = `${titleOfCopy(after.name)} ${how} ${quote(change.words)}, which ${nameOfCopy(before.name)} has.`;
      const [effect, advice] =
        after.name === 'page'
          ? ['The page cut it.', REPORT_IT]
          : [
              `It was cut between the two, ${ON_THE_WAY}. History marks its own cuts, and this one has no mark.`,
              'Open the Control UI without any proxy. If it is cut there too, report it to OpenClaw with “Copy bug report”.',
            ];
      return observed('turn/text-cut', { what, effect, advice, events: [before.event, after.event] });
    }
    default:
      return undefined;
  }
}
