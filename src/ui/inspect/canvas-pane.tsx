import { Limited } from '../parts/limited.tsx';
import { Pane, type PaneProps } from './pane.tsx';
import { EmbedPreview } from './preview/embed-preview.tsx';
import { Sends } from './sends.tsx';

export function CanvasPane(props: PaneProps) {
  const { embeds, prediction, channel } = props.inspection;
  return (
    <Pane name="Canvas preview" count={embeds.length}>
      {prediction && <Sends prediction={prediction} fate={channel} />}
      <Limited items={embeds} page={8}>
        {(embed, index) => <EmbedPreview key={`${index} ${embed.preview?.url}`} {...props} embed={embed} />}
      </Limited>
      {!embeds.length && !prediction && <p class="empty">No embeds.</p>}
    </Pane>
  );
}
