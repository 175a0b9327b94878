import { useSignal } from '@preact/signals';
import { Code, Pencil } from 'lucide-preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { ConsoleEntry } from '../../../events/widget.ts';
import { A2UI_BUNDLE, a2uiBundleUrl, withA2uiBundle } from '../../../openclaw/a2ui.ts';
import type { EmbedTarget } from '../../../openclaw/embed-target.ts';
import { appNameOf, embedKeyOf } from '../../../openclaw/embed-target.ts';
import type { HostedHtml } from '../../../openclaw/facts.ts';
import { allowedHosts } from '../../../openclaw/sandbox-policy.ts';
import { authorsPart, readDocument } from '../../../openclaw/widget-document.ts';
import type { PreviewEdit } from '../../../store/preview-edits.ts';
import { CopyButton, IconButton } from '../../parts/buttons.tsx';
import { Prose } from '../../parts/prose.tsx';
import { Text } from '../../parts/text.tsx';
import { useStore } from '../../parts/use-store.ts';
import { DocumentFrame } from './document-frame.tsx';
import { useFraming } from './framing.tsx';
import { Gate } from './gate.tsx';
import type { Showing } from './host.ts';
import { allows, documentPolicy, hostsInPreview } from './policy.ts';
import type { PreviewProps } from './previewer.ts';
import { SourcePane } from './source-pane.tsx';

/** Long enough that a script is not run at every key. */
const TYPING_PAUSE = 250;

type Props = PreviewProps<EmbedTarget> & { hosted: HostedHtml; call?: Showing['call']; onReload?(): void };

/** The author's own code, which the user can change, and the whole document with that in it. */
function useSource(original: string, typed: PreviewEdit['source']) {
  const { start, end } = useMemo(() => authorsPart(original), [original]);
  const shown = useSignal(typed.value);
  useEffect(() => {
    const timer = setTimeout(() => (shown.value = typed.value), TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [typed.value]);

  const withCode = (code: string) => original.slice(0, start) + code + original.slice(end);
  const own = original.slice(start, end);
  return { html: withCode(shown.value ?? own), own, code: typed.value ?? own, withCode, isWrapped: start > 0 };
}

function homeOf({ target, preview }: Props, isWrapped: boolean): string {
  if (target.kind !== 'by-id') return `This is the ui:// resource of the tool ${appNameOf(preview) ?? ''}, in its MCP server.`;
  const file = `canvas/documents/${target.docId}/index.html in the gateway’s state folder`;
  return isWrapped
    ? `This is the widget_code of a show_widget call. With OpenClaw’s wrapper, it is saved as ${file}.`
    : `This is ${file}.`;
}

/** A document whose HTML is at hand. */
export function HtmlPreview(props: Props) {
  const { hosted, preview, target, turn, embed, call, onReload } = props;
  const { file, liveOrigin, log, notice, openEditor, pickedTurn } = useStore();
  const isAltered = useMemo(() => log.value.derived.gateway.wasAltered(hosted.html), [hosted.html]);
  const framing = useFraming(props);
  const { source: typed, view, revert } = framing.edit;
  const { html, own, code, withCode, isWrapped } = useSource(hosted.html, typed);
  const allowed = useSignal<string | undefined>(undefined);
  const { refused } = useMemo(() => readDocument(html), [html]);

  if (file.current.value && allowed.value !== hosted.html) {
    return (
      <Gate action="Show the document" onClick={() => (allowed.value = hosted.html)}>
        This document comes from a file, and may run scripts.
      </Gate>
    );
  }
  const isEditing = view.value === 'editor';
  const toggleSource = () => (view.value = view.value === 'source' ? 'result' : 'source');
  const toggleEditor = () => (isEditing ? (view.value = 'result') : openEditor(turn?.id, embedKeyOf(target)));
  const hosts = hostsInPreview(hosted.sandboxUrl, file.current.value !== undefined);
  const isA2ui = A2UI_BUNDLE.test(html);
  // A2UI is drawn by a script that the gateway's sandbox serves.
  const bundle = isA2ui && liveOrigin.value ? a2uiBundleUrl(html, hosted, liveOrigin.value) : undefined;
  const isOurBlock = (entry: ConsoleEntry) => allows(allowedHosts(hosted.sandboxUrl), entry) && !allows(hosts, entry);
  const { scripts, theme } = framing;
  const showing = {
    html: bundle ? withA2uiBundle(html, bundle) : html,
    policy: documentPolicy(bundle ? { ...hosts, resources: [...hosts.resources, bundle] } : hosts, scripts),
    scripts,
    theme,
    call,
    title: preview.title ?? preview.viewId ?? 'Canvas',
  };
  return (
    <>
      {framing.tools(
        onReload,
        <>
          <IconButton icon={Code} label="View source" pressed={view.value === 'source'} onClick={toggleSource} />
          <IconButton icon={Pencil} label="Edit source" pressed={isEditing} onClick={toggleEditor} />
          {(view.value !== 'result' || typed.value !== undefined) && <CopyButton what="source" value={code} />}
          {(view.value !== 'result' || typed.value !== undefined) && isWrapped && (
            <CopyButton what="whole file" value={() => withCode(code)} isLink />
          )}
        </>,
      )}
      {view.value !== 'result' && (
        <p class="faint">
          <Prose value={`${homeOf(props, isWrapped)}${isWrapped ? ' To paste over that file, use “Copy whole file”.' : ''}`} />
        </p>
      )}
      {isAltered && (
        <p class="faint">
          The export altered this document: each run of x’s replaces a possible secret, so it may not work as it did.
        </p>
      )}
      <div class={isEditing ? 'editing' : undefined} onFocusIn={() => isEditing && turn && (pickedTurn.value = turn.id)}>
        {isEditing && <SourcePane original={own} edit={framing.edit} findings={embed.findings} />}
        <div>
          {view.value === 'source' ? (
            <pre class="document-source">
              <Text value={code} />
            </pre>
          ) : isA2ui && !bundle ? (
            <Gate>A2UI is drawn by a script from the gateway, which a file does not hold. “View source” shows its messages.</Gate>
          ) : refused && scripts && !call ? (
            <Gate>{`The widget sandbox refuses this document for its <${refused}> element, and so does the preview.`}</Gate>
          ) : (
            <DocumentFrame key={`${framing.key} ${html}`} showing={showing} framing={framing} isOurBlock={isOurBlock} />
          )}
        </div>
      </div>
      <p class="faint">
        {call ? 'MCP App' : 'Sent to the page as HTML'} · {framing.facts}
        {typed.value !== undefined && (
          <>
            {' · edited here only '}
            <button
              type="button"
              class="link"
              onClick={() => (notice.value = { text: 'Your edits are reverted.', action: ['Undo', revert()] })}
            >
              Revert
            </button>
          </>
        )}
      </p>
    </>
  );
}
