import { useSignal } from '@preact/signals';
import { Braces, Code, RotateCw } from 'lucide-preact';
import { useMemo } from 'preact/hooks';
import { parseUrl } from '../../../general/fields.ts';
import { resolveFrame } from '../../../normalizer/frame.ts';
import type { Preview } from '../../../normalizer/types.ts';
import type { EmbedTarget } from '../../../openclaw/embed-target.ts';
import { catalogue } from '../../../problems/catalogue.ts';
import { statusOf } from '../../../turns/checks/trail.ts';
import type { Embed } from '../../../turns/checks/turn.ts';
import { CopyButton, IconButton } from '../../parts/buttons.tsx';
import { SANDBOX_MODES, Select } from '../../parts/fields.tsx';
import { JsonTree } from '../../parts/json-tree.tsx';
import { Limited } from '../../parts/limited.tsx';
import { Text } from '../../parts/text.tsx';
import { useStore } from '../../parts/use-store.ts';
import { FindingView } from '../finding.tsx';
import { type PaneProps, pointing } from '../pane.tsx';
import { DocumentFrame } from './document-frame.tsx';
import { documentPolicy } from './policy.ts';
import { previewSource } from './preview-source.ts';

const DEFAULT_HEIGHT = 420;
const TALLEST = 1200;
const WIDTHS = [
  ['100%', 'Fit'],
  ['360px', '360 px'],
  ['768px', '768 px'],
  ['1200px', '1200 px'],
] as const;

function Gate({ children, action, onClick }: { children: string; action?: string; onClick?(): void }) {
  return (
    <div class="gate">
      <p>
        <Text value={children} />
      </p>
      {action && (
        <button type="button" onClick={onClick}>
          {action}
        </button>
      )}
    </div>
  );
}

function LivePreview({ preview, target, inspection, turn }: PaneProps & { preview: Preview; target: EmbedTarget }) {
  const { log, liveOrigin, file, canAsk, ask, ofGateway, playground } = useStore();
  const pickedMode = useSignal<string | undefined>(undefined);
  const width = useSignal<(typeof WIDTHS)[number][0]>('100%');
  const loads = useSignal(0);
  const allowed = useSignal<string | undefined>(undefined);
  const showsSource = useSignal(false);

  const origin = liveOrigin.value;
  // Only a new capability or a new answer can change the source, so other traffic does not redraw it.
  const news = useMemo(
    () =>
      ofGateway(({ surfaceUrl }) => {
        const resource = { name: 'document', id: preview.viewId ?? '' } as const;
        return `${surfaceUrl} ${log.value.derived.evidence.newest(resource)?.key} ${log.value.derived.evidence.asked(resource)?.key}`;
      }),
    [preview.viewId],
  ).value;
  const { allowExternalEmbedUrls, embedSandbox = 'scripts' } = inspection.settings.config ?? {};
  const source = useMemo(
    () => previewSource(preview, target, inspection, log.value, origin),
    [news, origin, preview.url, inspection.rules, allowExternalEmbedUrls],
  );
  const mode = pickedMode.value ?? embedSandbox;
  const { sandbox } = resolveFrame(preview, { release: inspection.rules, embedSandbox: mode });
  const scripts = sandbox !== '';
  const title = preview.title ?? preview.viewId ?? 'Canvas';
  const height = Math.max(0, Math.min(preview.preferredHeight ?? DEFAULT_HEIGHT, TALLEST));
  const size = { width: width.value, height: `${height}px` };

  if (source.route === 'none') return <Gate>{source.why}</Gate>;
  if (source.route === 'unasked') {
    const why =
      source.error ??
      (canAsk.value
        ? 'The page has not fetched this document.'
        : 'This document was not captured, and no connected Control UI can fetch it.');
    return (
      <Gate
        action={canAsk.value ? 'Load from the gateway' : undefined}
        onClick={() => ask({ ask: 'document', docId: source.docId })}
      >
        {why}
      </Gate>
    );
  }
  const identity = source.route === 'url' ? source.url : source.html;
  const mayBeFromFile = file.current.value !== undefined || (!turn && playground.hadFileText.value);
  const needsClick = source.route === 'url' ? !source.trusted || mayBeFromFile : file.current.value !== undefined;
  if (needsClick && allowed.value !== identity) {
    return (
      <Gate action={source.route === 'url' ? 'Load it' : 'Show the document'} onClick={() => (allowed.value = identity)}>
        {source.route === 'url'
          ? `This embed loads from ${parseUrl(source.url)?.host}.`
          : 'This document comes from a file, and may run scripts.'}
      </Gate>
    );
  }

  const reload = () => {
    loads.value++;
    if (source.route === 'document' && preview.viewId && canAsk.value) ask({ ask: 'document', docId: preview.viewId });
  };
  const key = `${loads.value} ${sandbox} ${identity}`;
  return (
    <>
      <div class="preview-tools">
        <Select label="Sandbox mode" value={mode} options={SANDBOX_MODES} onChange={(value) => (pickedMode.value = value)} />
        <Select label="Width" value={width.value} options={[...WIDTHS]} onChange={(value) => (width.value = value)} />
        <IconButton icon={RotateCw} label="Reload preview" onClick={reload} />
        {source.route === 'document' && (
          <IconButton
            icon={Code}
            label="View source"
            pressed={showsSource.value}
            onClick={() => (showsSource.value = !showsSource.value)}
          />
        )}
        {source.route === 'document' && showsSource.value && <CopyButton what="source" value={source.html} />}
      </div>
      {source.route === 'url' ? (
        <div class="stage">
          <iframe
            key={key}
            title={title}
            src={source.url}
            sandbox={scripts ? 'allow-scripts' : ''}
            referrerpolicy="no-referrer"
            style={size}
          />
        </div>
      ) : showsSource.value ? (
        <pre class="document-source">
          <Text value={source.html} />
        </pre>
      ) : (
        <DocumentFrame
          key={key}
          showing={{ html: source.html, policy: documentPolicy(source.sandboxUrl, scripts), scripts, title }}
          size={size}
        />
      )}
      <p class="faint">
        {source.route === 'url' ? 'By URL' : 'By id'} · {height} px{preview.preferredHeight === undefined && ' (default)'} ·
        sandbox: {scripts ? 'allow-scripts' : 'none allowed'}
        {source.route === 'url' &&
          sandbox.includes('same-origin') &&
          '. The page adds allow-same-origin; the preview never does.'}
      </p>
    </>
  );
}

export function EmbedPreview({ embed, ...props }: PaneProps & { embed: Embed }) {
  const { preview, target, outcome, findings, span, trail } = embed;
  const showsJson = useSignal(false);
  const tried = useSignal(false);
  const { ask, canAsk } = useStore();
  // What failed in the page's own frame may still load here, which tells the document from its route.
  const mayLoad =
    statusOf(trail, 'parsed') === 'ok' && !findings.some(({ code }) => catalogue[code].fatal) && outcome === 'failed';
  return (
    <div class="item" {...pointing(props.pointed, span)}>
      <div class="item-head">
        <strong class="grow">
          <Text value={preview?.title ?? preview?.viewId ?? preview?.url ?? 'Embed'} />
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
      {mayLoad && !tried.value && (
        <button type="button" class="link" onClick={() => (tried.value = true)}>
          Try it in the preview
        </button>
      )}
      {preview && target && (outcome !== 'failed' || (mayLoad && tried.value)) && (
        <LivePreview {...props} preview={preview} target={target} />
      )}
    </div>
  );
}
