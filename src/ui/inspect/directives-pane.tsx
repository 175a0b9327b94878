import { AppWindow, Code, type LucideIcon, Mic, Paperclip, Reply, Shapes } from 'lucide-preact';
import { type ComponentChildren, Fragment } from 'preact';
import { fileName } from '../../normalizer/media/file-name.ts';
import { embedKeyOf, embedNameOf, embedTitleOf } from '../../openclaw/embed-target.ts';
import type { Span } from '../../problems/problem.ts';
import { isError } from '../../problems/problem.ts';
import type { Judged } from '../../turns/receipts/output.ts';
import type { Step } from '../../turns/receipts/trail.ts';
import { reaches } from '../../turns/receipts/trail.ts';
import type { Attachment, Embed, Example, Tag } from '../../turns/views.ts';
import { CopyButton } from '../parts/buttons.tsx';
import { Limited } from '../parts/limited.tsx';
import { Text, Value } from '../parts/text.tsx';
import { useStore } from '../parts/use-store.ts';
import { CheckFileButton } from './check-file-button.tsx';
import { FindingView } from './finding.tsx';
import { MediaPlayer } from './media-player.tsx';
import { Pane, type PaneProps, pointing } from './pane.tsx';
import { ToolCalls } from './tool-calls.tsx';
import { Trail } from './trail.tsx';

function Item({
  icon: Icon,
  value,
  fate,
  span,
  pointed,
  children,
}: {
  icon: LucideIcon;
  value: string;
  fate: string;
  span?: Span;
  pointed: PaneProps['pointed'];
  children: ComponentChildren;
}) {
  return (
    <div class="item" {...pointing(pointed, span)}>
      <div class="item-head">
        <Icon size={13} aria-hidden />
        <Value value={value} />
        <CopyButton what={fileName(value).slice(0, 40) || 'value'} value={value} />
        <span class={`fate ${fate}`}>{fate}</span>
      </div>
      {children}
    </div>
  );
}

/** The playground has no gateway, so there the parser has the last word. */
function fateOf({ outcome, trail }: { outcome: string; trail: Step[] }, live: boolean): string {
  if (outcome !== 'unknown') return outcome;
  return reaches(trail, 'waiting') ? 'waiting' : live ? 'unknown' : 'accepted';
}

function AttachmentItem({ attachment, turn, pointed, onFix }: PaneProps & { attachment: Attachment }) {
  const { source, span, findings, trail, media, outcome } = attachment;
  return (
    <Item icon={Paperclip} value={source || 'MEDIA:'} fate={fateOf(attachment, turn !== undefined)} span={span} pointed={pointed}>
      {turn && <Trail steps={trail} />}
      {media && <MediaPlayer media={media} name={fileName(source)} />}
      <Limited items={findings}>
        {(finding, index) => <FindingView key={index} finding={finding} onFix={onFix} brief={outcome === 'rejected'} />}
      </Limited>
      {outcome !== 'rejected' && fateOf(attachment, true) !== 'waiting' && (
        <CheckFileButton attachment={attachment} turn={turn} />
      )}
    </Item>
  );
}

function EmbedItem({ embed, turn, pointed, onFix }: PaneProps & { embed: Embed }) {
  const { preview, span, findings, outcome, target, html } = embed;
  const { openEditor } = useStore();
  const onLine = target && html && ((line: number) => openEditor(turn?.id, embedKeyOf(target), line));
  const [title = 'embed', name] = [embedTitleOf(preview), embedNameOf(preview)];
  const fault = embed.broken && findings.find(isError);
  const trail = embed.trail.map(
    (at, index): Step =>
      fault && index === embed.trail.length - 1
        ? { ...at, status: 'failed', note: `The widget was drawn, but does not work. ${fault.message}` }
        : at,
  );
  const facts = [
    name !== title && name,
    preview?.preferredHeight && `${preview.preferredHeight} px`,
    preview?.mcpApp && 'MCP App',
    preview?.boardWidgetName && `pinned as ${preview.boardWidgetName}`,
  ]
    .filter(Boolean)
    .join(' · ');
  return (
    <Item
      icon={AppWindow}
      value={title}
      fate={fault ? 'broken' : fateOf(embed, turn !== undefined)}
      span={span}
      pointed={pointed}
    >
      {facts && (
        <p class="faint">
          <Text value={facts} />
        </p>
      )}
      {turn && <Trail steps={trail} />}
      <Limited items={findings}>
        {(finding, index) => (
          <FindingView key={index} finding={finding} onFix={onFix} onLine={onLine} brief={outcome === 'failed'} />
        )}
      </Limited>
    </Item>
  );
}

function TagItem({ tag, pointed, onFix }: PaneProps & { tag: Tag }) {
  const { name, directive, span, findings, origin, isApplied } = tag;
  return (
    <Item
      icon={directive.name === 'audio_as_voice' ? Mic : Reply}
      value={name}
      fate={isApplied ? 'applied' : 'ignored'}
      span={span}
      pointed={pointed}
    >
      {origin === 'gateway' && <p class="faint">The gateway removed this tag from the text, and stored it with the reply.</p>}
      {findings.map((finding, index) => (
        <FindingView key={index} finding={finding} onFix={onFix} />
      ))}
    </Item>
  );
}

/** An output of any other kind. */
function OutputItem({ output, turn, pointed, onFix }: PaneProps & { output: Judged }) {
  const { name, span, trail, findings, facts = [] } = output;
  return (
    <Item icon={Shapes} value={name} fate={fateOf(output, turn !== undefined)} span={span} pointed={pointed}>
      {facts.map((fact, index) => (
        <p key={index} class="faint">
          <Text value={fact} />
        </p>
      ))}
      {turn && <Trail steps={trail} />}
      <Limited items={findings}>{(finding, index) => <FindingView key={index} finding={finding} onFix={onFix} />}</Limited>
    </Item>
  );
}

function ExampleItem({ example: { label, span, findings }, pointed }: PaneProps & { example: Example }) {
  return (
    <Item icon={Code} value={label} fate="example" span={span} pointed={pointed}>
      {findings.map((finding, index) => (
        <FindingView key={index} finding={finding} />
      ))}
    </Item>
  );
}

export function DirectivesPane(props: PaneProps) {
  const { attachments, embeds, tags, others, examples } = props.inspection;
  const at = ({ span }: { span?: Span }, otherwise = Number.MAX_SAFE_INTEGER) => span?.start ?? otherwise;
  const items = [
    ...tags.map((tag) => ({ at: at(tag, -1), view: <TagItem {...props} tag={tag} /> })),
    ...attachments.map((attachment) => ({ at: at(attachment), view: <AttachmentItem {...props} attachment={attachment} /> })),
    ...embeds.map((embed) => ({ at: at(embed), view: <EmbedItem {...props} embed={embed} /> })),
    ...others.map((output) => ({ at: at(output), view: <OutputItem {...props} output={output} /> })),
    ...examples.map((example) => ({ at: at(example), view: <ExampleItem {...props} example={example} /> })),
  ].sort((a, b) => a.at - b.at);
  return (
    <Pane name="Directives" count={items.length}>
      <Limited items={items}>{({ view }, index) => <Fragment key={index}>{view}</Fragment>}</Limited>
      {!items.length && !props.inspection.tools.length && <p class="empty">None.</p>}
      <ToolCalls calls={props.inspection.tools} />
    </Pane>
  );
}
