import type { Preview } from '../../../normalizer/types.ts';
import type { EmbedTarget } from '../../../openclaw/embed-target.ts';
import type { Embed } from '../../../turns/views.ts';
import type { PaneProps } from '../pane.tsx';

/** What the preview of one kind of embed is given. */
export interface PreviewProps<Target extends EmbedTarget> extends PaneProps {
  embed: Embed;
  preview: Preview;
  target: Target;
}
