import type { TargetOf } from '../../../openclaw/embed-target.ts';
import { documentPath, routeOf } from '../../../openclaw/routes.ts';
import { counted, quote } from '../../../problems/problem.ts';
import type { Said } from '../../assemble/evidence.ts';
import { inferred, observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { failedAt, type Stage, step } from '../../receipts/trail.ts';
import { byUrl } from './by-url.ts';
import { documentFindings } from './document.ts';
import { sandboxStage } from './sandbox.ts';
import { givenBy, pending, type Tracer } from './tracer.ts';

const fileRoute = (docId: string) => routeOf(documentPath(docId));

export const NO_SUCH_FILE = 'it has no such file';
const LARGEST_DOCUMENT = 2 * 1024 * 1024;

/** The gateway refuses alike for five causes. Its HTTP route needs no manifest and no sandbox, so one request there tells most apart. */
function whyUnavailable(docId: string, turn: ObservedTurn): { note: string; advice: string; event?: number } {
  const folder = `canvas/documents/${docId}`;
  const manifest = `give ${folder}/manifest.json "id": "${docId}", "localEntrypoint": "index.html" and "cspSandbox": "scripts"`;
  const port = 'free the sandbox’s port (the gateway’s plus one) or name another in mcp.apps.sandboxPort';
  if (turn.record.settings.lacksCanvasHost)
    return {
      note: ', and its canvas host is off',
      advice: 'Allow the canvas plugin, and set plugins.entries.canvas.config.host.enabled to true.',
    };
  const probe = turn.asked(fileRoute(docId));
  const { status, length = 0, key: event } = probe?.kind === 'http' ? probe : { status: undefined, key: undefined };
  if (status === 404)
    return {
      note: `: asked by the panel, ${NO_SUCH_FILE}`,
      advice: `Save the page as ${folder}/index.html in the state folder, and ${manifest}.`,
      event,
    };
  if (status === 200 && length > LARGEST_DOCUMENT)
    return {
      note: `, which has ${counted(length, 'byte')}`,
      advice: 'Keep the document under 2 MiB, or embed it by its url and without a ref.',
      event,
    };
  if (status === 200)
    return {
      note: ', although it has the file',
      advice: `In the state folder, ${manifest}; if it has those and no widget shows at all, ${port}.`,
      event,
    };
  return {
    note: '',
    advice: `Check that ${folder}/index.html is in the state folder and under 2 MiB, ${manifest}, and if no widget shows at all, ${port}.`,
  };
}

function refusedStage({ id, key, asked }: Said<'document'>, turn: ObservedTurn): Stage {
  const { note, advice, event } = whyUnavailable(id, turn);
  const finding = (asked ? inferred : observed)('load/document-unavailable', {
    what: `The gateway refused ${asked ? 'the panel' : 'the page'} the document ${quote(id)}${note}.`,
    advice,
    events: [key, event],
    questions: note ? [] : [{ ask: 'check-document', docId: id }],
  });
  return failedAt('gateway', finding);
}

function unaskedStage(docId: string, turn: ObservedTurn): Stage {
  const asked = turn.asked({ name: 'document', id: docId });
  if (!asked)
    return pending('gateway', turn, 'The page has not requested the document. It requests only embeds that are on screen.');
  return asked.error ? refusedStage(asked, turn) : step('gateway', 'ok', 'The gateway sent the document when the panel asked.');
}

export const byId: Tracer<TargetOf<'by-id'>> = {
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
