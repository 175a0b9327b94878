// The lists of attachments, embeds and tags that the panel and the reports have always had, as views of a turn's outputs.

import { groupBy } from '../general/group-by.ts';
import { isWebUrl } from '../normalizer/media/file-name.ts';
import type { UnknownCode } from '../problems/catalogue.ts';
import type { Span } from '../problems/problem.ts';
import type { EmbedDetails, EmbedOutput } from './outputs/embed/embed.ts';
import type { FileDetails, FileOutput } from './outputs/file/file.ts';
import type { TagOutput } from './outputs/tag/find.ts';
import type { Finding } from './receipts/finding.ts';
import type { Judged } from './receipts/output.ts';
import { isStopped } from './receipts/predictions.ts';
import { reasonOf } from './receipts/receipt.ts';
import type { Stage } from './receipts/trail.ts';
import { reaches, statusAt } from './receipts/trail.ts';
import type { Written } from './receipts/written.ts';

type View<O, Outcome> = Omit<Judged<O>, 'outcome'> & { outcome: Outcome };

/** `checkable`: the gateway's check of the file could add to what is known. */
export type Attachment = View<FileOutput & FileDetails, 'delivered' | 'rejected' | 'unknown'> & { checkable: boolean };
/** `broken`: it was drawn, and then failed, as when its script throws. */
export type Embed = View<EmbedOutput & EmbedDetails, 'shown' | 'failed' | 'unknown'> & { broken: boolean };
export type Tag = Judged<TagOutput> & { isApplied: boolean };

/** A directive inside code, which is not meant to act. */
export interface Example {
  label: string;
  span?: Span;
  findings: Finding[];
}

export interface Views {
  attachments: Attachment[];
  embeds: Embed[];
  tags: Tag[];
  /** The outputs of every other kind, but for text. */
  others: Judged[];
  examples: Example[];
  /** Findings about the text, or the turn as a whole. */
  general: Finding[];
  /** Every finding, once. */
  findings: Finding[];
}

/** These leave only the last look at the page in doubt. */
const AFTER_LOADING = new Set<UnknownCode>([
  'unknown/not-drawn',
  'unknown/no-page-state',
  'unknown/console',
  'unknown/look',
  'unknown/widget-data',
  'turn/frames-missing',
]);

/** The older lists count an output once the page has loaded it, or for a file without the page, once the gateway has served it. */
function loadOutcome({ stages, outcome }: Judged): 'loaded' | 'failed' | 'unknown' {
  if (reaches(stages, 'failed')) return 'failed';
  const isServed = statusAt(stages, 'gateway') === 'ok' || statusAt(stages, 'loaded') === 'ok';
  const leavesNoDoubt = (stage: Stage) =>
    stage.status === 'ok' ||
    (AFTER_LOADING.has(reasonOf(stage)) && (stage.reason !== 'turn/frames-missing' || stage.proof !== undefined));
  return outcome === 'delivered' || (isServed && stages.every(leavesNoDoubt)) ? 'loaded' : 'unknown';
}

function attachmentOf(file: Judged<FileOutput>): Attachment {
  const outcome = ({ loaded: 'delivered', failed: 'rejected', unknown: 'unknown' } as const)[loadOutcome(file)];
  return { ...file, outcome, checkable: outcome !== 'delivered' && !isStopped(file) && !isWebUrl(file.source) };
}

function embedOf(embed: Judged<EmbedOutput>): Embed {
  const outcome = ({ loaded: 'shown', failed: 'failed', unknown: 'unknown' } as const)[loadOutcome(embed)];
  return { ...embed, outcome, broken: outcome === 'shown' && embed.outcome === 'failed' };
}

function exampleOf({ directive, span, predictions }: Written): Example {
  return {
    label: directive.kind === 'media' ? directive.source : directive.kind === 'tag' ? `[[${directive.name}]]` : 'embed',
    span,
    findings: predictions,
  };
}

export function viewsOf(outputs: Judged[], inCode: Written[], remarks: Finding[]): Views {
  const { file = [], embed = [], tag = [], text = [], ...others } = Object.fromEntries(groupBy(outputs, ({ kind }) => kind));
  const examples = inCode.map(exampleOf);
  const listed = new Set(
    [...file, ...embed, ...tag, ...Object.values(others).flat(), ...examples].flatMap(({ findings }) => findings),
  );
  const general = [...new Set([...remarks, ...text.flatMap(({ findings }) => findings)])].filter(
    (finding) => !listed.has(finding),
  );
  return {
    attachments: (file as Judged<FileOutput>[]).map(attachmentOf),
    embeds: (embed as Judged<EmbedOutput>[]).map(embedOf),
    tags: (tag as Judged<TagOutput>[]).map((each) => ({
      ...each,
      isApplied: statusAt(each.trail, 'parsed') === 'ok' && statusAt(each.trail, 'gateway') !== 'failed',
    })),
    others: Object.values(others).flat(),
    examples,
    general,
    findings: [...general, ...listed],
  };
}
