import path from 'node:path';
import { fieldsOf, stringOf, stringsOf } from '../general/fields.ts';
import { MOST_RUNS_ASKED, PLUGIN_ID, RECEIPT_LINE, RECEIPTS_METHOD } from '../openclaw/receipts.ts';
import { ReceiptFile } from './receipt-file.ts';
import { receiptOfSend } from './receipt-of.ts';
import { Runs } from './runs.ts';
import { RefusedUploads } from './uploads.ts';

/** The part of OpenClaw's plugin API that is used. Both hooks only observe: one that can change a send turns off streamed drafts. */
interface PluginApi {
  on(hook: 'model_call_ended' | 'message_sent', handler: (event: unknown, context: unknown) => Promise<void>): void;
  registerGatewayMethod(
    name: string,
    handler: (request: { params: unknown; respond(ok: boolean, payload: object): void }) => Promise<void>,
    options: { scope: string },
  ): void;
  logger: { info(line: string): void; warn(line: string): void };
  runtime: { state: { resolveStateDir(): string } };
}

const HOST_DIAGNOSTICS = 'openclaw/plugin-sdk/diagnostic-runtime';

/** Resolves to a function that gives the id of the trace in which it is called. A release may lack that. */
async function traceReader(): Promise<() => string | undefined> {
  const host = await import(/* @vite-ignore */ HOST_DIAGNOSTICS).catch(() => undefined);
  return () => {
    try {
      return host.createDiagnosticTraceContextFromActiveScope().traceId;
    } catch {
      return undefined;
    }
  };
}

function createState() {
  const state = {
    runs: new Runs(),
    uploads: new RefusedUploads(),
    files: new Map<string, ReceiptFile>(),
    activeTrace: traceReader(),
  };
  void state.activeTrace.then((activeTrace) => state.uploads.watch(activeTrace));
  return state;
}

/** The gateway loads a plugin more than once, and any copy may get an event. */
const shared = globalThis as { richOutputPlugin?: ReturnType<typeof createState> };

function register(api: PluginApi): void {
  shared.richOutputPlugin ??= createState();
  const { runs, uploads, files, activeTrace } = shared.richOutputPlugin;
  const file = () => {
    const folder = path.join(api.runtime.state.resolveStateDir(), PLUGIN_ID);
    const known = files.get(folder) ?? new ReceiptFile(folder);
    files.set(folder, known);
    return known;
  };
  const observe: PluginApi['on'] = (hook, handler) =>
    api.on(hook, (event, context) =>
      handler(event, context).catch((error) => api.logger.warn(`${PLUGIN_ID} could not record ${hook}: ${error}`)),
    );

  observe('model_call_ended', async (_, context) => {
    const { trace, sessionKey, runId } = fieldsOf(context);
    const traceId = stringOf(fieldsOf(trace).traceId);
    if (traceId && typeof runId === 'string') runs.note(traceId, stringOf(sessionKey), runId);
  });

  observe('message_sent', async (given, context) => {
    const [event, time] = [fieldsOf(given), Date.now()];
    const traceId = stringOf(event.traceId) ?? (await activeTrace)();
    const runId = stringOf(event.runId) ?? runs.find(traceId, stringOf(event.sessionKey));
    if (!runId) return;
    const receipt = receiptOfSend(event, {
      time,
      runId,
      channel: stringOf(fieldsOf(context).channelId),
      uploadRefused: uploads.take(traceId) || undefined,
    });
    api.logger.info(RECEIPT_LINE + JSON.stringify(receipt));
    await file().add(receipt);
  });

  api.registerGatewayMethod(
    RECEIPTS_METHOD,
    async ({ params, respond }) => {
      const runIds = stringsOf(fieldsOf(params).runIds).slice(0, MOST_RUNS_ASKED);
      respond(true, { runIds, receipts: await file().ofRuns(runIds) });
    },
    { scope: 'operator.read' },
  );
}

export default { id: PLUGIN_ID, name: 'Rich Output receipts', register };
