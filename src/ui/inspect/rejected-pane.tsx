import { reaches } from '../../turns/receipts/trail.ts';
import { CopyButton } from '../parts/buttons.tsx';
import { Limited } from '../parts/limited.tsx';
import { Value } from '../parts/text.tsx';
import { CheckFileButton } from './check-file-button.tsx';
import { FindingView } from './finding.tsx';
import { Pane, type PaneProps, pointing } from './pane.tsx';

export function RejectedPane({ inspection: { attachments }, turn, pointed, onFix }: PaneProps) {
  const rejected = attachments.filter(({ outcome }) => outcome === 'rejected');
  const waiting = attachments.some(({ trail }) => reaches(trail, 'waiting'));

  return (
    <Pane name="Rejected attachments" count={rejected.length}>
      <Limited items={rejected}>
        {(attachment) => (
          <div key={attachment.source} class="item" {...pointing(pointed, attachment.span)}>
            <div class="item-head">
              <Value value={attachment.source || 'MEDIA:'} />
              <CopyButton what="reference" value={attachment.source} />
            </div>
            <Limited items={attachment.findings}>
              {(finding, index) => <FindingView key={index} finding={finding} onFix={onFix} />}
            </Limited>
            <CheckFileButton attachment={attachment} turn={turn} />
          </div>
        )}
      </Limited>
      {!rejected.length && <p class="empty">{waiting ? 'None so far; waiting for the gateway.' : 'None.'}</p>}
    </Pane>
  );
}
