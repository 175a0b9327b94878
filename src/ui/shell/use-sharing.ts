import { bugReport } from '../../files/write/bug-report.ts';
import { captureText, exportCapture } from '../../files/write/export-capture.ts';
import type { Turn } from '../../turns/checks/turn.ts';
import { copyText } from '../parts/copy-text.ts';
import { useStore } from '../parts/use-store.ts';

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Makes what may leave the panel, for the dialog and for the one-click bug report. */
export function useSharing() {
  const { log, host, tell } = useStore();
  const capture = (turns: Turn[], prose: boolean) => exportCapture(log.value.events, log.value.derived, turns, { prose });
  return {
    save(turns: Turn[], prose: boolean): void {
      const made = capture(turns, prose);
      download(`rich-output-${made.createdAt.slice(0, 19).replaceAll(':', '-')}.json`, captureText(made));
    },
    copyReport(turn: Turn, prose: boolean): void {
      const copied = copyText(bugReport(capture([turn], prose), { inspector: host.version, browser: navigator.userAgent }));
      if (!copied) tell('The browser refused to copy.', true);
      else
        tell(
          `Bug report copied, without secrets. ${prose ? 'It includes chat text; Export can leave the prose out.' : 'The prose is left out.'}`,
        );
    },
  };
}
