import { useMemo } from 'preact/hooks';
import type { TargetOf } from '../../../openclaw/embed-target.ts';
import { useStore } from '../../parts/use-store.ts';
import { Gate } from './gate.tsx';
import { HtmlPreview } from './html-preview.tsx';
import type { PreviewProps } from './previewer.ts';

export function ByIdPreview(props: PreviewProps<TargetOf<'by-id'>>) {
  const { log, canAsk, ask, ofGateway } = useStore();
  const { docId } = props.target;
  const resource = { name: 'document', id: docId } as const;
  const asked = useMemo(() => ofGateway(() => log.value.derived.evidence.asked(resource)), [docId]).value;
  const newest = useMemo(() => ofGateway(() => log.value.derived.evidence.newest(resource)), [docId]).value;
  const own = props.embed.html;
  const hosted = asked && asked.key > (own?.event ?? -1) ? asked.hosted : (own ?? newest?.hosted);
  const load = () => canAsk.value && ask({ ask: 'document', docId });
  if (hosted) return <HtmlPreview {...props} hosted={hosted} onReload={load} />;
  const why = canAsk.value
    ? 'The page has not fetched this document.'
    : 'This document was not captured, and no connected Control UI can fetch it.';
  return (
    <Gate action={canAsk.value ? 'Load from the gateway' : undefined} onClick={load}>
      {(asked ?? newest)?.error ?? why}
    </Gate>
  );
}
