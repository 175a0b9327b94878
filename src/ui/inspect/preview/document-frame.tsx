import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type ConsoleEntry, widgetReport } from '../../../events/widget.ts';
import { fieldsOf } from '../../../general/fields.ts';
import { MOST_ENTRIES } from '../../../page/widget/watch-document.ts';
import { inAuthorsCode, withoutEchoes } from '../../../turns/outputs/embed/console.ts';
import { ConsoleList } from '../widget-console.tsx';
import type { Framing } from './framing.tsx';
import type { Showing } from './host.ts';

let tap: Promise<string> | undefined;

/** The script that reports what a document does. It goes into the document as text, since the widget policy allows only that. */
function tapSource(): Promise<string> {
  tap ??= fetch('/preview-tap.js').then((response) => response.text());
  return tap;
}

/** Shows a document's HTML with none of the extension's rights. Give it a new key to show another. */
export function DocumentFrame({
  showing,
  framing,
  isOurBlock,
}: {
  showing: Showing;
  framing: Framing;
  isOurBlock(entry: ConsoleEntry): boolean;
}) {
  const frame = useRef<HTMLIFrameElement>(null);
  const hasBegun = useRef(false);
  const latest = useRef(showing);
  const entries = useSignal<ConsoleEntry[]>([]);
  const dropped = useSignal(0);
  const post = (message: object) => frame.current?.contentWindow?.postMessage(message, '*');
  latest.current = showing;

  useLayoutEffect(() => {
    const receive = ({ source, data }: MessageEvent) => {
      if (source !== frame.current?.contentWindow) return;
      const { report, height } = fieldsOf(data);
      const { entry, dropped: count = dropped.value } = widgetReport.safeParse(report).data ?? {};
      framing.resize(height);
      dropped.value = count;
      if (entry && entries.value.length < 2 * MOST_ENTRIES)
        entries.value = [...entries.value, inAuthorsCode(entry, showing.html)];
    };
    addEventListener('message', receive);
    return () => removeEventListener('message', receive);
  }, []);
  useLayoutEffect(() => {
    if (hasBegun.current) post({ theme: showing.theme, call: showing.call });
  }, [JSON.stringify(showing.theme), showing.call?.recorded, showing.call?.traffic]);

  const begin = async () => {
    const source = await tapSource();
    post({ ...latest.current, tap: source });
    hasBegun.current = true;
  };
  return (
    <>
      <div class="stage">
        <iframe
          ref={frame}
          title={showing.title}
          src="/preview.html"
          sandbox="allow-scripts allow-forms"
          style={framing.style}
          onLoad={begin}
        />
      </div>
      {entries.value.length > 0 && (
        <ConsoleList place="preview" entries={withoutEchoes(entries.value)} dropped={dropped.value} isOurBlock={isOurBlock} />
      )}
    </>
  );
}
