import { slice } from '../../../normalizer/scan.ts';
import { isNewerThanTested } from '../../../openclaw/releases.ts';
import { quote } from '../../../problems/problem.ts';
import { drawnOf } from '../../outputs/file/drawn.ts';
import { nameOf } from '../../outputs/file/pairing.ts';
import { type Finding, observed } from '../../receipts/finding.ts';
import type { Check, ObservedTurn } from '../../receipts/observed-turn.ts';
import { type Step, statusOf, step } from '../../receipts/trail.ts';
import type { Attachment, Embed, Results } from '../../turn.ts';
import { viewHasStood } from './view.ts';

function differs(what: string, { record, release }: ObservedTurn): Finding {
  const effect = `The rules of ${record.settings.version} differ here from those of ${release.version}.`;
  return observed('turn/rules-differ', { what, effect, events: [record.view?.key] });
}

/** An item whose fate the page has decided against our rules. */
function overruled<Item extends Attachment | Embed>(item: Item, outcome: Item['outcome'], finding: Finding, shown: Step): Item {
  const trail = [...item.trail.slice(0, 1), step('parsed', 'unknown', finding.message), shown];
  return { ...item, outcome, trail, findings: [{ ...finding, span: item.span }] };
}

function printedAnyway<Item extends Attachment | Embed>(item: Item, turn: ObservedTurn): Item {
  const written = item.span && item.outcome === 'unknown' && slice(turn.raw.text, item.span);
  const isPrinted = written && viewHasStood(turn) && !turn.recent && turn.bubbles?.some(({ text }) => text.includes(written));
  if (!isPrinted) return item;
  return overruled(item, 'unknown', differs(`The page prints ${quote(written)}.`, turn), step('shown', 'unknown', 'As text.'));
}

function judgeAttachments(attachments: Attachment[], turn: ObservedTurn): Attachment[] {
  const isAttachedAnyway = (attachment: Attachment) => {
    const { image, card } = drawnOf({ attachment }, turn);
    const hasNamesake = attachments.some((other) => other !== attachment && other.span && nameOf(other) === nameOf(attachment));
    return statusOf(attachment.trail, 'parsed') === 'failed' && (image || card) && !hasNamesake;
  };
  const attached = attachments.filter(isAttachedAnyway);
  return attachments.flatMap((attachment) => {
    if (attached.includes(attachment)) {
      const finding = differs(`The page attached ${quote(attachment.source)}.`, turn);
      return overruled(attachment, 'delivered', finding, step('shown', 'ok', 'The page draws it.'));
    }
    // Its stored block was listed as a file of its own.
    if (!attachment.span && attached.some((other) => nameOf(other) === nameOf(attachment))) return [];
    return printedAnyway(attachment, turn);
  });
}

function judgeEmbeds(embeds: Embed[], turn: ObservedTurn): Embed[] {
  const framed = (turn.bubbles ?? []).flatMap(({ frames }) => frames).filter(({ id, src }) => id ?? src);
  const isRefused = ({ outcome, findings }: Embed) =>
    outcome === 'failed' && findings.every(({ code }) => code.startsWith('embed/'));
  const expected = embeds.filter((embed) => !isRefused(embed)).length;
  return embeds.map((embed) => {
    if (embed.findings.some(({ code }) => code === 'canvas/invalid-block')) {
      const finding = differs('The gateway made a canvas block that our rules cannot read.', turn);
      return overruled(embed, 'unknown', finding, step('shown', 'unknown', 'Not followed.'));
    }
    if (!isRefused(embed)) return printedAnyway(embed, turn);
    const written = embed.span ? slice(turn.raw.text, embed.span) : '';
    const isFramed = framed.length > expected && !turn.bubbles?.some(({ text }) => text.includes(written));
    const shown = step('shown', 'unknown', 'The page has a frame for it, whose loading was not followed.');
    return isFramed ? overruled(embed, 'unknown', differs(`The page frames ${quote(written)}.`, turn), shown) : embed;
  });
}

/** Texts are compared less their directives, so a new directive looks like lost or added words. */
function judgeText({ general, tags, verdict }: Readonly<Results>, turn: ObservedTurn) {
  const restsOnRules = ({ code, events }: Finding) =>
    code === 'tag/leaked' ||
    ((code === 'turn/text-cut' || code === 'turn/vanished') && events.includes(turn.record.view?.key ?? -1));
  const reworded = (finding: Finding) =>
    restsOnRules(finding) ? differs('The page shows other text than our rules predict.', turn) : finding;
  const difference = general.filter(restsOnRules).map(reworded)[0];
  return {
    general: general.map(reworded),
    tags: tags.map((tag) => ({ ...tag, findings: tag.findings.map(reworded) })),
    verdict: difference ? ({ status: 'unknown', text: difference.message } as const) : verdict,
  };
}

/** Known releases can leave these out, but from a newer one that may mean that they have moved. */
function lacking({ record }: ObservedTurn): string[] {
  const { endsRun, live, state, tools, rows } = record;
  const lacksLastMessage = live && state === 'done' && endsRun?.executed && !endsRun.lastMessage && rows.size > 0;
  const lacksResult = state === 'done' && [...tools.values()].some(({ args, result }) => !args || !result?.tellsOutcome);
  return [
    ...(lacksLastMessage ? ['The model’s last message did not come as known releases send it.'] : []),
    ...(state === 'done' && endsRun?.awaitsHistory ? ['The page was not seen to fetch history after the run.'] : []),
    ...(lacksResult ? ['A tool’s call or result did not come as known releases send it.'] : []),
  ];
}

/** On a gateway newer than any that is known, the page is the judge. */
export const newerRules: Check = {
  name: 'The rules of a newer release',
  only: 'page',
  run(turn, results) {
    if (!isNewerThanTested(turn.record.settings.version)) return {};
    return {
      ...judgeText(results, turn),
      attachments: judgeAttachments(results.attachments, turn),
      embeds: judgeEmbeds(results.embeds, turn),
      reservations: lacking(turn).map((unseen) => ({ unseen })),
    };
  },
};
