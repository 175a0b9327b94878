import { catalogue } from '../../problems/catalogue.ts';
import type { Finding } from '../../turns/receipts/finding.ts';
import { CopyButton } from '../parts/buttons.tsx';
import { Prose } from '../parts/prose.tsx';
import { StatusIcon } from '../parts/status-icon.tsx';
import { useStore } from '../parts/use-store.ts';
import type { PaneProps } from './pane.tsx';

const BASES = { observed: 'Reported by the gateway or the browser', inferred: 'Predicted from OpenClaw’s rules' };

/** `brief` names the finding only, where another pane explains it. */
export function FindingView({
  finding,
  onFix,
  onLine,
  brief,
}: {
  finding: Finding;
  onFix?: PaneProps['onFix'];
  onLine?(line: number): void;
  brief?: boolean;
}) {
  const { showEvent } = useStore();
  const { code, severity, message, advice, basis, events, fix, line } = finding;
  const { title } = catalogue[code];
  if (brief) {
    return (
      <div class="finding-title">
        <StatusIcon status={severity} /> {title}
      </div>
    );
  }

  return (
    <div class="finding" data-code={code}>
      <div class="finding-title">
        <StatusIcon status={severity} />
        <strong>{title}</strong>
        <CopyButton what="finding" value={`${code}: ${message} ${advice}`} />
      </div>
      <p>
        <Prose value={message} />
      </p>
      <p class="advice">
        <Prose value={advice} />
      </p>
      <p class="meta">
        <a href={`/problems.html#${code}`} target="_blank" title="Why this matters" rel="noreferrer">
          <code>{code}</code>
        </a>
        <span title={BASES[basis]}>{basis}</span>
        {events.length > 0 && (
          <button type="button" class="link" onClick={() => showEvent(events.at(-1))}>
            Show evidence
          </button>
        )}
        {line && onLine ? (
          <button type="button" class="link" onClick={() => onLine(line)}>
            Go to line {line}
          </button>
        ) : null}
        {fix && onFix && (
          <button type="button" class="link" onClick={() => onFix(fix)}>
            Apply fix
          </button>
        )}
      </p>
    </div>
  );
}
