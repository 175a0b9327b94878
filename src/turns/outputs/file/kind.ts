import { groupBy } from '../../../general/group-by.ts';
import { codeFor } from '../../../openclaw/file-codes.ts';
import { quote } from '../../../problems/problem.ts';
import { namelessFailure } from '../../readers/older-page/nameless-failure.ts';
import type { Finding } from '../../receipts/finding.ts';
import { observed } from '../../receipts/finding.ts';
import type { OutputKind } from '../../receipts/output.ts';
import type { FileOutput } from './file.ts';
import { filesOf } from './find.ts';
import { fileOnChannel } from './on-channel.ts';
import { fileOnOlderPage } from './on-older-page.ts';
import { fileOnPage } from './on-page.ts';

/** Says that some of several files failed, where the gateway's blocks cannot say which. */
function undecidedFailures(files: readonly FileOutput[]): Finding[] {
  return [...groupBy(files, ({ oneOf }) => oneOf)].flatMap(([blocks = [], namesakes]) => {
    const names = namesakes.map(({ source }) => quote(source)).join(', ');
    return blocks.flatMap(({ error, name, event }) => {
      if (!error) return [];
      const what = `The gateway refused one of ${names} (${error}), and names it only as ${quote(name)}.`;
      return observed(codeFor(error), {
        what,
        advice: 'Click “Ask the gateway to check this file” on either file, to learn which one failed.',
        events: [event],
      });
    });
  });
}

export const fileKind: OutputKind<FileOutput> = {
  name: 'file',
  noun: 'file',
  find: (parts, turn) => ({
    outputs: filesOf(turn),
    claims: parts.filter(({ type, name }) => (type === 'directive' && name === 'media') || (type === 'block' && name === 'file')),
  }),
  trace: {
    // A page whose release was missed may be an older one.
    page: (file, turn) => (!turn.record.settings.version && file.file?.url ? fileOnOlderPage : fileOnPage)(file, turn),
    olderPage: fileOnOlderPage,
    channel: fileOnChannel,
  },
  remarks: (turn, files) => ({ findings: [...undecidedFailures(files), namelessFailure(files, turn)] }),
};
