import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { fieldsOf, parseUrl } from '../../../general/fields.ts';
import { frameAddress, resolveFrame } from '../../../normalizer/frame.ts';
import type { TargetOf } from '../../../openclaw/embed-target.ts';
import { WIDGET } from '../../../openclaw/widget-protocol.ts';
import { useStore } from '../../parts/use-store.ts';
import { type Framing, useFraming } from './framing.tsx';
import { Gate } from './gate.tsx';
import type { PreviewProps } from './previewer.ts';

function UrlFrame({ url, title, framing }: { url: string; title: string; framing: Framing }) {
  const frame = useRef<HTMLIFrameElement>(null);
  const sendTheme = () => frame.current?.contentWindow?.postMessage({ type: WIDGET.theme, ...framing.theme }, '*');
  useLayoutEffect(sendTheme, [JSON.stringify(framing.theme)]);
  useLayoutEffect(() => {
    const receive = ({ source, data }: MessageEvent) => {
      const { type, height } = fieldsOf(data);
      if (source === frame.current?.contentWindow && type === WIDGET.size) framing.resize(height);
    };
    addEventListener('message', receive);
    return () => removeEventListener('message', receive);
  }, []);
  return (
    <div class="stage">
      <iframe
        ref={frame}
        title={title}
        src={url}
        sandbox={framing.scripts ? 'allow-scripts' : ''}
        referrerpolicy="no-referrer"
        style={framing.style}
        onLoad={sendTheme}
      />
    </div>
  );
}

export function ByUrlPreview(props: PreviewProps<TargetOf<'by-url'>>) {
  const { preview, inspection, turn } = props;
  const { liveOrigin, file, playground, surfaceUrl } = useStore();
  const framing = useFraming(props);
  const allowed = useSignal<string | undefined>(undefined);
  const { allowExternalEmbedUrls } = inspection.settings.config ?? {};
  const { url } = resolveFrame(preview, { release: inspection.rules, surfaceUrl: surfaceUrl.value, allowExternalEmbedUrls });
  const address = frameAddress(preview.url, true);
  if (!url || typeof address === 'string') return <Gate>The Control UI gives this embed no URL.</Gate>;
  const resolved = parseUrl(url);
  if (!resolved || !/^https?:$/.test(resolved.protocol) || (address.own && !liveOrigin.value))
    return <Gate>This document is loaded by URL, which needs a connected Control UI.</Gate>;

  // Only what the inspected page's own gateway said loads from it without a click.
  const mayBeFromFile = file.current.value !== undefined || (!turn && playground.hadFileText.value);
  const isTrusted = address.own && resolved.origin === liveOrigin.value && !mayBeFromFile;
  if (!isTrusted && allowed.value !== url)
    return <Gate action="Load it" onClick={() => (allowed.value = url)}>{`This embed loads from ${resolved.host}.`}</Gate>;
  return (
    <>
      {framing.tools()}
      <UrlFrame key={`${framing.key} ${url}`} url={url} title={preview.title ?? preview.viewId ?? 'Canvas'} framing={framing} />
      <p class="faint">
        Loaded from its address · {framing.facts}
        {framing.sandbox.includes('same-origin') && '. The page adds allow-same-origin; the preview never does.'}
      </p>
    </>
  );
}
