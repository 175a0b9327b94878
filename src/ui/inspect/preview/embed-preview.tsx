import { useSignal } from '@preact/signals';
import { Braces } from 'lucide-preact';
import type { FunctionComponent } from 'preact';
import { type EmbedTarget, embedTitleOf, type TargetOf } from '../../../openclaw/embed-target.ts';
import { catalogue } from '../../../problems/catalogue.ts';
import type { Embed } from '../../../turns/views.ts';
import { AskFailure } from '../../parts/ask-failure.tsx';
import { IconButton } from '../../parts/buttons.tsx';
import { JsonTree } from '../../parts/json-tree.tsx';
import { Limited } from '../../parts/limited.tsx';
import { Text } from '../../parts/text.tsx';
import { useStore } from '../../parts/use-store.ts';
import { AppTraffic } from '../app-traffic.tsx';
import { FindingView } from '../finding.tsx';
import { PageLook } from '../page-look.tsx';
import { type PaneProps, pointing } from '../pane.tsx';
import { PageConsole } from '../widget-console.tsx';
import { ByIdPreview } from './by-id.tsx';
import { ByUrlPreview } from './by-url.tsx';
import { Gate } from './gate.tsx';
import { McpAppPreview } from './mcp-app.tsx';
import type { PreviewProps } from './previewer.ts';

const PREVIEWS: { [Kind in EmbedTarget['kind']]: FunctionComponent<PreviewProps<TargetOf<Kind>>> } = {
  'by-id': ByIdPreview,
  'by-url': ByUrlPreview,
  'mcp-app': McpAppPreview,
  youtube: () => <Gate>The page draws a YouTube card for this address. The preview does not load it.</Gate>,
};

export function EmbedPreview({ embed, ...props }: PaneProps & { embed: Embed }) {
  const { preview, target, outcome, findings, span } = embed;
  const { ask, canAsk } = useStore();
  const showsJson = useSignal(false);
  const tried = useSignal(false);
  // What failed in the page's own frame may still load here, which tells the document from its route.
  const mayLoad = target !== undefined && !findings.some(({ code }) => catalogue[code].fatal) && outcome === 'failed';
  const Preview = target && (PREVIEWS[target.kind] as FunctionComponent<PreviewProps<EmbedTarget>>);
  return (
    <div class="item" {...pointing(props.pointed, span)}>
      <div class="item-head">
        <strong class="grow">
          <Text value={embedTitleOf(preview) ?? 'Embed'} />
        </strong>
        {preview && (
          <IconButton
            icon={Braces}
            label="Canvas JSON"
            pressed={showsJson.value}
            onClick={() => (showsJson.value = !showsJson.value)}
          />
        )}
      </div>
      {showsJson.value && (
        <div class="json">
          <JsonTree value={{ type: 'canvas', preview }} />
        </div>
      )}
      {outcome === 'failed' && (
        <Limited items={findings}>
          {(finding, index) => <FindingView key={index} finding={finding} onFix={props.onFix} />}
        </Limited>
      )}
      {embed.checkable && target?.kind === 'by-id' && canAsk.value && (
        <button type="button" class="link" onClick={() => ask({ ask: 'check-document', docId: target.docId })}>
          Ask the gateway whether the file is there
        </button>
      )}
      <AskFailure isOwn={(asked) => 'docId' in asked && target?.kind === 'by-id' && asked.docId === target.docId} />
      {mayLoad && !tried.value && (
        <button type="button" class="link" onClick={() => (tried.value = true)}>
          Try it in the preview
        </button>
      )}
      {props.turn && <PageLook embed={embed} turn={props.turn} />}
      {props.turn && <PageConsole embed={embed} turn={props.turn} />}
      {preview && target && Preview && (outcome !== 'failed' || (mayLoad && tried.value)) && (
        <Preview key={props.turn?.id} {...props} embed={embed} preview={preview} target={target} />
      )}
      <AppTraffic embed={embed} />
    </div>
  );
}
