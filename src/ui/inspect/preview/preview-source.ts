import { parseUrl } from '../../../general/fields.ts';
import { frameAddress, resolveFrame } from '../../../normalizer/frame.ts';
import type { Preview } from '../../../normalizer/types.ts';
import type { EmbedTarget } from '../../../openclaw/embed-target.ts';
import type { EventLog } from '../../../store/event-log.ts';
import type { Inspection } from '../../../turns/checks/turn.ts';

export type PreviewSource =
  | { route: 'document'; html: string; sandboxUrl?: string }
  /** `trusted`: it is the inspected page's own gateway, so it loads without a click. */
  | { route: 'url'; url: string; trusted: boolean }
  | { route: 'unasked'; docId: string; error?: string }
  | { route: 'none'; why: string };

function documentSource(docId: string, { derived: { evidence } }: EventLog): PreviewSource {
  const resource = { name: 'document', id: docId } as const;
  const response = evidence.asked(resource) ?? evidence.newest(resource);
  return response?.hosted ? { route: 'document', ...response.hosted } : { route: 'unasked', docId, error: response?.error };
}

/** Where a preview's document comes from, by the same route as in the Control UI. `origin` is the live page's. */
export function previewSource(
  preview: Preview,
  target: EmbedTarget,
  { rules, settings }: Inspection,
  log: EventLog,
  origin: string | undefined,
): PreviewSource {
  if (target.kind === 'by-id') return documentSource(target.docId, log);
  const { surfaceUrl } = log.derived.gateway;
  const { url } = resolveFrame(preview, {
    release: rules,
    surfaceUrl,
    allowExternalEmbedUrls: settings.config?.allowExternalEmbedUrls,
  });
  const address = frameAddress(preview.url, true);
  if (!url || typeof address === 'string') return { route: 'none', why: 'The Control UI gives it no address.' };
  const resolved = parseUrl(url);
  if (!resolved || !/^https?:$/.test(resolved.protocol) || (address.own && !origin)) {
    return { route: 'none', why: 'This document is loaded by URL, which needs a connected Control UI.' };
  }
  return { route: 'url', url, trusted: address.own && resolved.origin === origin };
}
