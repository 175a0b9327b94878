import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { fieldsOf, parseUrl } from '../../../general/fields.ts';
import { frameAddress, resolveFrame } from '../../../normalizer/frame.ts';
import type { TargetOf } from '../../../openclaw/embed-target.ts';
import { HEIGHTS, WIDGET } from '../../../openclaw/widget-protocol.ts';
import { useStore } from '../../parts/use-store.ts';
import { Gate } from './gate.tsx';
import { type Look, useLook } from './look.tsx';
import type { PreviewProps } from './previewer.ts';

function UrlFrame({ url, title, look }: { url: string; title: string; look: Look }) {
  const frame = useRef<HTMLIFrameElement>(null);
  const sendTheme = () => frame.current?.contentWindow?.postMessage({ type: WIDGET.theme, ...look.theme }, '*');
  useLayoutEffect(sendTheme, [JSON.stringify(look.theme)]);
  useLayoutEffect(() => {
    const receive = ({ source, data }: MessageEvent) => {
      const { type, height } = fieldsOf(data);
      if (source === frame.current?.contentWindow && type === WIDGET.size) look.resize(height);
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
        sandbox={look.scripts ? 'allow-scripts' : ''}
        referrerpolicy="no-referrer"
        style={look.style}
        onLoad={sendTheme}
      />
    </div>
  );
}

export function ByUrlPreview(props: PreviewProps<TargetOf<'by-url'>>) {
  const { preview, inspection, turn } = props;
  const { liveOrigin, file, playground, surfaceUrl } = useStore();
  const look = useLook(props, HEIGHTS.usual);
  const allowed = useSignal<string | undefined>(undefined);
  const { allowExternalEmbedUrls } = inspection.settings.config ?? {};
  const { url } = resolveFrame(preview, { release: inspection.rules, surfaceUrl: surfaceUrl.value, allowExternalEmbedUrls });
  const address = frameAddress(preview.url, true);
  if (!url || typeof address === 'string') return <Gate>The Control UI gives it no address.</Gate>;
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
      {look.tools()}
      <UrlFrame key={`${look.key} ${url}`} url={url} title={preview.title ?? preview.viewId ?? 'Canvas'} look={look} />
      <p class="faint">
        Loaded from its address · {look.facts}
        {look.sandbox.includes('same-origin') && '. The page adds allow-same-origin; the preview never does.'}
      </p>
    </>
  );
}
