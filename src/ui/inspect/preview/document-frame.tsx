import { useSignal } from '@preact/signals';
import type { CSSProperties } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { fieldsOf, stringOf } from '../../../general/fields.ts';
import { StatusIcon } from '../../parts/status-icon.tsx';
import { Text } from '../../parts/text.tsx';
import type { Showing } from './host.ts';

const MOST_TROUBLES = 20;

/** Shows a document's HTML with none of the extension's rights. Give it a new key to show another. */
export function DocumentFrame({ showing, size }: { showing: Showing; size: CSSProperties }) {
  const frame = useRef<HTMLIFrameElement>(null);
  const troubles = useSignal<string[]>([]);
  useLayoutEffect(() => {
    const receive = ({ source, data }: MessageEvent) => {
      const trouble = source === frame.current?.contentWindow ? stringOf(fieldsOf(data).trouble) : undefined;
      if (trouble && troubles.value.length <= MOST_TROUBLES && !troubles.value.includes(trouble))
        troubles.value = [...troubles.value, trouble];
    };
    addEventListener('message', receive);
    return () => removeEventListener('message', receive);
  }, []);
  return (
    <>
      <div class="stage">
        <iframe
          ref={frame}
          title={showing.title}
          src="/preview.html"
          sandbox="allow-scripts"
          style={size}
          onLoad={() => frame.current?.contentWindow?.postMessage(showing, '*')}
        />
      </div>
      {troubles.value.map((trouble, index) => (
        <p key={trouble} class="trouble">
          <StatusIcon status="warning" /> <Text value={index < MOST_TROUBLES ? trouble : 'Later errors are not listed.'} />
        </p>
      ))}
    </>
  );
}
