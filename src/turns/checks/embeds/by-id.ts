import type { TargetOf } from '../../../openclaw/embed-target.ts';
import { documentPath, routeOf } from '../../../openclaw/routes.ts';
import { quote } from '../../../problems/problem.ts';
import type { Said } from '../../assemble/evidence.ts';
import { MAY_HAVE_HEALED, type ObservedTurn } from '../check.ts';
import { inferred, observed } from '../finding.ts';
import { failedAt, type Stage, step } from '../trail.ts';
import { byUrl } from './by-url.ts';
import { documentFindings } from './document.ts';
import { sandboxNeeds, sandboxStage } from './sandbox.ts';
import { givenBy, pending, type Tracer } from './tracer.ts';

const fileRoute = (docId: string) => routeOf(documentPath(docId));

/** The gateway refuses alike for several causes. Its HTTP route needs no manifest, so one request there tells them apart. */
function causeOf(docId: string, turn: ObservedTurn): { note: string; advice: string; event?: number } {
  const folder = `canvas/documents/${docId}`;
  const manifest = `give ${folder}/manifest.json "id": "${docId}", "localEntrypoint": "index.html" and "cspSandbox": "scripts"`;
  const probe = turn.asked(fileRoute(docId));
  const status = probe?.kind === 'http' ? probe.status : undefined;
  if (status === 404)
    return {
      note: ' Asked by the panel, it has no such file.',
      advice: `Save the page as ${folder}/index.html in the state folder, and ${manifest}.`,
      event: probe?.key,
    };
  if (status === 200)
    return {
      note: ' Asked by the panel, it does have the file.',
      advice: `In the state folder, ${manifest}. If it has those, keep the file under 2 MiB.`,
      event: probe?.key,
    };
  return { note: '', advice: `Check that ${folder}/index.html is in the state folder. If it is, ${manifest}.` };
}

function refusedStage({ id, error = '', key, asked }: Said<'document'>, turn: ObservedTurn): Stage {
  const what = `The gateway has no usable document ${quote(id)}: “${error}”`;
  if (!asked && turn.mayHaveHealed(key)) return step('gateway', 'unknown', `${what} ${MAY_HAVE_HEALED}`);
  const { note, advice, event } = causeOf(id, turn);
  const effect = asked ? 'The panel asked for it; the page has not.' : 'The page shows an error in place of the widget.';
  return failedAt(
    'gateway',
    (asked ? inferred : observed)('load/document-unavailable', { what: what + note, effect, advice, events: [key, event] }),
  );
}

function unaskedStage(docId: string, turn: ObservedTurn): Stage {
  const asked = turn.asked({ name: 'document', id: docId });
  if (!asked) return pending('gateway', turn, 'The page has not asked for it; it asks only for embeds on screen.');
  return asked.error ? refusedStage(asked, turn) : step('gateway', 'ok', 'The gateway sent the document when the panel asked.');
}

export const byId: Tracer<TargetOf<'by-id'>> = {
  needs: ({ docId }) => [{ name: 'document', id: docId }, fileRoute(docId), ...sandboxNeeds(docId)],
  trace(embed, turn) {
    const { docId } = embed.target;
    const responses = turn.evidence({ name: 'document', id: docId });
    const response = responses.at(-1);
    if (!response) {
      // What the page did counts for more than what its release was expected to do.
      if (!turn.evidence(fileRoute(docId)).length) return { stages: [unaskedStage(docId, turn)] };
      return byUrl.trace({ ...embed, target: { kind: 'by-url', url: documentPath(docId) } }, turn);
    }
    if (!response.hosted) return { stages: [refusedStage(response, turn)], checkable: true };
    const html = givenBy(response.hosted, responses);
    const { refused, relative } = documentFindings(response.hosted, response.key, embed.name);
    const isStrict = turn.record.settings.config?.embedSandbox === 'strict';
    const sandboxed = () => (refused && !embed.hasRun ? failedAt('loaded', refused) : sandboxStage(embed, html, turn));
    const loaded = isStrict ? step('loaded', 'ok', 'Shown directly, without scripts.') : sandboxed();
    return { stages: [{ ...step('gateway', 'ok', 'The gateway sent the document.'), findings: relative }, loaded], html };
  },
};
