import { isRooted } from '../../../normalizer/media/reference.ts';
import { quote } from '../../../problems/problem.ts';
import { judgeLoad } from '../../readers/page/loads/judge-load.ts';
import { noRedraw } from '../../readers/page/view.ts';
import { type Finding, inferred, observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { FileOutput } from './file.ts';
import { spellingsOf } from './file.ts';

const comparable = (path: string) => path.replaceAll('\\', '/').toLowerCase();
/** The only places where the page looks for a home folder. */
const HOME = /^(?:\/home|(?:[a-z]:)?\/Users)\/[^/]+/i;

function settingsRefused(turn: ObservedTurn): Finding | undefined {
  const config = judgeLoad(turn.evidence({ name: 'config' }), { what: 'the page’s settings', expects: 'json' }, turn);
  if (config.state !== 'failed') return undefined;
  const { finding } = config;
  return {
    ...finding,
    message: `${finding.message} The page has not loaded its list of allowed folders, so its “Outside allowed folders” is misleading.`,
  };
}

function outsideFolders(source: string, roots: string[], seenIn: number | undefined): Finding | undefined {
  const home = roots.map((root) => HOME.exec(root.replaceAll('\\', '/'))?.[0]).find(Boolean);
  const path = comparable(home ? source.replace(/^~(?=\/)/, home) : source);
  if (roots.some((root) => path.startsWith(`${comparable(root)}/`))) return undefined;
  const unexpanded = path.startsWith('~');
  return (seenIn === undefined ? inferred : observed)('delivery/outside-allowed-folders', {
    what: unexpanded
      ? `This page expands ~ only when its folders lie under /home or /Users, so it cannot place ${quote(source)}.`
      : `${quote(source)} is in none of the folders that the page previews: ${roots.join(', ')}.`,
    advice: unexpanded ? 'Write the absolute path.' : 'Move the file into one of those folders, such as the workspace.',
    events: [seenIn],
  });
}

/** Older Control UIs compare a path with a list of folders themselves, and ask the gateway nothing if it is outside. */
export function pageRefusal(attachment: FileOutput, showsErrorCard: boolean, turn: ObservedTurn): Finding | undefined {
  const { source } = attachment;
  const { record, release } = turn;
  if (!release.page.checksFolders || !isRooted(source) || source.startsWith('.')) return undefined;
  if (spellingsOf(attachment).some((spelling) => turn.evidence({ name: 'check', source: spelling }).length)) return undefined;
  const roots = record.settings.config?.localMediaPreviewRoots;
  if (!roots) return settingsRefused(turn);
  const seenIn = showsErrorCard ? record.view?.key : undefined;
  const outside = outsideFolders(source, roots, seenIn);
  if (outside || seenIn === undefined || turn.recent) return outside;
  return observed('delivery/failed', {
    what: `The page refused ${quote(source)} without asking the gateway, although it is in an allowed folder.`,
    effect: 'It was probably drawn before the page had its settings.',
    advice: 'Reload the page.',
    events: [seenIn],
    absence: { of: 'page', until: noRedraw(turn).until },
  });
}
