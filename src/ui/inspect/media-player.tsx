import { useSignal } from '@preact/signals';
import { parseUrl } from '../../general/fields.ts';
import { routeOf } from '../../openclaw/routes.ts';
import type { Attachment } from '../../turns/views.ts';
import { useStore } from '../parts/use-store.ts';

/** Shows or plays a delivered file, from the inspected page's own origin and media routes only. */
export function MediaPlayer({ media, name }: { media: NonNullable<Attachment['media']>; name: string }) {
  const origin = useStore().liveOrigin.value;
  const failedUrl = useSignal('');
  const url = parseUrl(media.url, origin);
  if (!url || url.origin !== origin || !/^(?:artifact|file)$/.test(routeOf(url.href).name)) return null;
  if (failedUrl.value === url.href)
    return (
      <p class="faint">
        The file cannot be loaded now. Its access ticket expires after five minutes; reload the page for a new one.
      </p>
    );
  const onError = () => (failedUrl.value = url.href);
  return media.kind === 'image' ? (
    <img class="thumbnail" src={url.href} alt={name} referrerpolicy="no-referrer" onError={onError} />
  ) : (
    // biome-ignore lint/a11y/useMediaCaption: the gateway has no captions to give
    <audio controls preload="metadata" src={url.href} aria-label={name} onError={onError} />
  );
}
