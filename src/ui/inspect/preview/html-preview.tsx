import { useSignal } from '@preact/signals';
import { Code, Pencil } from 'lucide-preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { EmbedTarget } from '../../../openclaw/embed-target.ts';
import type { HostedHtml } from '../../../openclaw/facts.ts';
import { authorsPart, readDocument } from '../../../openclaw/widget-document.ts';
import { HEIGHTS } from '../../../openclaw/widget-protocol.ts';
import type { PreviewEdit } from '../../../store/preview-edits.ts';
import { CopyButton, IconButton } from '../../parts/buttons.tsx';
import { Text } from '../../parts/text.tsx';
import { useStore } from '../../parts/use-store.ts';
import { DocumentFrame } from './document-frame.tsx';
import { Gate } from './gate.tsx';
import type { Showing } from './host.ts';
import { useLook } from './look.tsx';
import { documentPolicy } from './policy.ts';
import type { PreviewProps } from './previewer.ts';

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
  const html = shown.value === undefined ? original : original.slice(0, start) + shown.value + original.slice(end);
  return { html, code: typed.value ?? original.slice(start, end) };
}

/** A document whose HTML is at hand. */
export function HtmlPreview(props: Props) {
  const { hosted, preview, call, onReload } = props;
  const { file, log } = useStore();
  const isAltered = useMemo(() => log.value.derived.gateway.wasAltered(hosted.html), [hosted.html]);
  const look = useLook(props, call ? HEIGHTS.app : HEIGHTS.usual);
  const { source: typed, view, revert } = look.edit;
  const { html, code } = useSource(hosted.html, typed);
  const allowed = useSignal<string | undefined>(undefined);
  const { refused } = useMemo(() => readDocument(html), [html]);

  if (file.current.value && allowed.value !== hosted.html) {
    return (
      <Gate action="Show the document" onClick={() => (allowed.value = hosted.html)}>
        This document comes from a file, and may run scripts.
      </Gate>
    );
  }
  const toggle = (name: 'source' | 'editor') => () => (view.value = view.value === name ? 'result' : name);
  const { scripts, theme } = look;
  const showing = {
    html,
    policy: documentPolicy(hosted.sandboxUrl, scripts),
    scripts,
    theme,
    call,
    title: preview.title ?? preview.viewId ?? 'Canvas',
  };
  return (
    <>
      {look.tools(
        onReload,
        <>
          <IconButton icon={Code} label="View source" pressed={view.value === 'source'} onClick={toggle('source')} />
          <IconButton icon={Pencil} label="Edit source" pressed={view.value === 'editor'} onClick={toggle('editor')} />
          {(view.value !== 'result' || typed.value !== undefined) && <CopyButton what="source" value={code} />}
        </>,
      )}
      {isAltered && (
        <p class="faint">
          The export altered this document: each run of x’s replaces a possible secret, so it may not work as it did.
        </p>
      )}
      {view.value === 'editor' && (
        <textarea
          class="document-source"
          aria-label="Source"
          rows={8}
          spellcheck={false}
          value={code}
          onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
        />
      )}
      {view.value === 'source' ? (
        <pre class="document-source">
          <Text value={code} />
        </pre>
      ) : refused && scripts && !call ? (
        <Gate>{`The widget sandbox refuses this document for its <${refused}> element, and so does the preview.`}</Gate>
      ) : (
        <DocumentFrame key={`${look.key} ${html}`} showing={showing} look={look} />
      )}
      <p class="faint">
        {call ? 'MCP App' : 'Sent to the page as HTML'} · {look.facts}
        {typed.value !== undefined && (
          <>
            {' · edited here only '}
            <button type="button" class="link" onClick={revert}>
              Revert
            </button>
          </>
        )}
      </p>
    </>
  );
}
