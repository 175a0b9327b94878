import { captureText } from '../../files/write/export-capture.ts';
import type { Turn } from '../../turns/turn.ts';
import { copyText } from '../parts/copy-text.ts';
import { useStore } from '../parts/use-store.ts';

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Saves and copies, for the dialog and for the one-click bug report. */
export function useSharing() {
  const { sharing, tell } = useStore();
  return {
    save(turns: Turn[], prose: boolean): void {
      const made = sharing.capture(turns, prose);
      download(`rich-output-${made.createdAt.slice(0, 19).replaceAll(':', '-')}.json`, captureText(made));
    },
    copySpec(turn: Turn): void {
      const copied = copyText(sharing.spec(turn));
      tell(
        copied
          ? 'Test copied. Save it as a .spec.ts file, and fill in each place marked SUPPLY.'
          : 'The browser refused to copy.',
      );
    },
    copyReport(turn: Turn, prose: boolean): void {
      const copied = copyText(sharing.report(turn, prose));
      if (!copied) tell('The browser refused to copy. Use Export, and “Read what will be shared”.');
      else
        tell(
          prose
            ? 'Bug report copied. It holds chat text, so read it before you post it.'
            : 'Bug report copied, without chat text. To include that, use Export.',
        );
    },
  };
}
