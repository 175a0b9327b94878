import { AppWindow, type LucideIcon, Mic, Paperclip, Reply } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { fileName } from '../../normalizer/media/file-name.ts';
import type { Span } from '../../problems/problem.ts';
import type { Attachment, Embed, Step, Tag } from '../../turns/checks/model.ts';
import { CopyButton } from '../parts/buttons.tsx';
import { Limited } from '../parts/limited.tsx';
import { Text, Value } from '../parts/text.tsx';
import { CheckFileButton } from './check-file-button.tsx';
import { FindingView } from './finding.tsx';
import { MediaPlayer } from './media-player.tsx';
import { Pane, type PaneProps, pointing } from './pane.tsx';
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
  return trail.at(-1)?.status === 'waiting' ? 'waiting' : live ? 'unknown' : 'accepted';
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
      {fateOf(attachment, true) === 'unknown' && <CheckFileButton attachment={attachment} turn={turn} />}
    </Item>
  );
}

function EmbedItem({ embed, turn, pointed, onFix }: PaneProps & { embed: Embed }) {
  const { preview, span, findings, trail, outcome } = embed;
  const facts = [preview?.title && `“${preview.title}”`, preview?.preferredHeight && `${preview.preferredHeight} px`]
    .filter(Boolean)
    .join(' · ');
  return (
    <Item
      icon={AppWindow}
      value={preview?.viewId ?? preview?.url ?? 'embed'}
      fate={fateOf(embed, turn !== undefined)}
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
        {(finding, index) => <FindingView key={index} finding={finding} onFix={onFix} brief={outcome === 'failed'} />}
      </Limited>
    </Item>
  );
}

function TagItem({ tag: { name, id, accepted, span, findings, metadataOnly }, pointed, onFix }: PaneProps & { tag: Tag }) {
  return (
    <Item
      icon={name === 'audio_as_voice' ? Mic : Reply}
      value={`[[${name}${id === undefined ? '' : `:${id}`}]]`}
      fate={accepted ? 'applied' : 'ignored'}
      span={span}
      pointed={pointed}
    >
      {metadataOnly && <p class="faint">Only in openclawDelivery: the gateway removed it from the text.</p>}
      {findings.map((finding, index) => (
        <FindingView key={index} finding={finding} onFix={onFix} />
      ))}
    </Item>
  );
}

export function DirectivesPane(props: PaneProps) {
  const { attachments, embeds, tags } = props.inspection;
  const position = (item: Attachment | Embed | Tag) => item.span?.start ?? ('name' in item ? -1 : Number.MAX_SAFE_INTEGER);
  const items = [...tags, ...attachments, ...embeds].sort((a, b) => position(a) - position(b));
  return (
    <Pane name="Directives" count={items.length}>
      <Limited items={items}>
        {(item, index) =>
          'source' in item ? (
            <AttachmentItem key={index} {...props} attachment={item} />
          ) : 'name' in item ? (
            <TagItem key={index} {...props} tag={item} />
          ) : (
            <EmbedItem key={index} {...props} embed={item} />
          )
        }
      </Limited>
      {!items.length && <p class="empty">No attachments, embeds or tags.</p>}
    </Pane>
  );
}
