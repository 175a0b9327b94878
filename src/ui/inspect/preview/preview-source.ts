import { parseJson, parseUrl } from '../../../general/fields.ts';
import { frameAddress, resolveFrame, widgetId } from '../../../normalizer/frame.ts';
import type { Preview } from '../../../normalizer/types.ts';
import { envelopeSchema, payloads } from '../../../openclaw/gateway-frames.ts';
import type { EventLog } from '../../../store/event-log.ts';
import type { Inspection, Turn } from '../../../turns/checks/model.ts';

export type PreviewSource =
  | { route: 'document'; key: number; html: string; sandboxUrl?: string }
  /** `trusted`: it is the inspected page's own gateway, so it loads without a click. */
  | { route: 'url'; url: string; trusted: boolean }
  | { route: 'unasked'; docId: string; error?: string }
  | { route: 'none'; why: string };

function documentSource(docId: string, log: EventLog, turn?: Turn): PreviewSource {
  const answers = log.derived.evidence.all(`document ${docId}`);
  const own = answers.findLast(({ key }) => turn?.evidence.includes(key));
  const newest = answers.at(-1);
  const answer = own && !(newest?.kind === 'answer' && newest.asked) ? own : newest;
  const event = answer && log.event(answer.key);
  const payload = event?.kind === 'frame' ? envelopeSchema.safeParse(parseJson(event.text)).data?.payload : undefined;
  const document = payloads.document.safeParse(payload).data;
  if (event && document) return { route: 'document', key: event.key, ...document };
  return { route: 'unasked', docId, error: answer?.kind === 'answer' ? answer.error : undefined };
}

/** Where a preview's document comes from, by the same route as in the Control UI. `origin` is the live page's. */
export function previewSource(
  preview: Preview,
  { rules, settings }: Inspection,
  log: EventLog,
  origin: string | undefined,
  turn?: Turn,
): PreviewSource {
  const docId = widgetId(preview, rules);
  if (docId) return documentSource(docId, log, turn);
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
