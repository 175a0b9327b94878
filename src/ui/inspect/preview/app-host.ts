import type { Fields } from '../../../general/fields.ts';
import { fieldsOf, isFields } from '../../../general/fields.ts';
import { APP, APP_PROTOCOL } from '../../../openclaw/widget-protocol.ts';
import { FIXED_APP_TOKENS } from '../../../openclaw/widget-theme.ts';
import type { Showing } from './host.ts';

type Post = (message: Fields) => void;

/** The same text for the same parameters, in whatever order their fields stand. The SDK adds a `_meta` of its own to each. */
const spelling = (params: unknown) =>
  JSON.stringify(params ?? {}, (name, value) =>
    name === '_meta' ? undefined : isFields(value) ? Object.fromEntries(Object.entries(value).sort()) : value,
  );

/** What the page got for the same request. */
function recordedAnswer(method: string, params: Fields, { call }: Showing): Fields | undefined {
  const same =
    method === APP.call
      ? call?.recorded.findLast(
          ({ failed, name, args }) =>
            failed !== undefined && name === params.name && spelling(args) === spelling(params.arguments),
        )
      : call?.traffic.findLast(
          (known) => known.took !== undefined && known.method === method && spelling(known.params) === spelling(params),
        );
  if (!same || typeof same.result === 'string') return undefined;
  return same.error ? { error: { code: -32603, message: same.error } } : { result: same.result ?? {} };
}

/** Plays the Control UI's part for one MCP App. It answers from what the page was seen to get, and sends nothing on. */
export function hostApp(showing: Showing, post: Post, toPanel: Post): { receive: Post; update(): void } {
  const rpc: Post = (message) => post({ jsonrpc: '2.0', ...message });
  const log = (type: 'log' | 'warn', text: string) => toPanel({ report: { entry: { type, text: text.slice(0, 500) } } });
  /** The page may make the same request a moment later. */
  let waiting: { id: unknown; method: string; params: Fields }[] = [];
  let told: string | undefined;

  const context = () => ({
    theme: showing.theme.mode,
    displayMode: 'inline',
    availableDisplayModes: ['inline'],
    containerDimensions: { width: innerWidth, height: innerHeight },
    locale: navigator.language,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    platform: 'web',
    styles: { variables: { ...FIXED_APP_TOKENS, ...showing.theme.tokens } },
  });

  function replay({ id, method, params }: (typeof waiting)[number]): boolean {
    const answer = recordedAnswer(method, params, showing);
    if (!answer) return false;
    rpc({ id, ...answer });
    log(
      'log',
      `Replayed the result that the page got for ${method === APP.call ? `${params.name} ${spelling(params.arguments)}` : method}`,
    );
    return true;
  }

  function answer(id: unknown, method: string, params: Fields): void {
    if (method === APP.initialize) {
      const { hostCapabilities = { serverTools: {} } } = fieldsOf(
        showing.call?.traffic.findLast((known) => known.method === method)?.result,
      );
      told = JSON.stringify(context());
      rpc({
        id,
        result: {
          protocolVersion: APP_PROTOCOL,
          hostInfo: { name: 'Rich Output Inspector', version: '1' },
          hostCapabilities,
          hostContext: context(),
        },
      });
    } else if (method === APP.ping) rpc({ id, result: {} });
    else if (method === APP.displayMode) rpc({ id, result: { mode: 'inline' } });
    else if (!replay({ id, method, params })) {
      waiting = [...waiting.slice(-50), { id, method, params }];
      log('warn', `The preview leaves ${method} unanswered until the page gets an answer to it: ${JSON.stringify(params)}`);
    }
  }

  return {
    receive({ id, method, params }) {
      if (method === APP.initialized) {
        rpc({ method: APP.input, params: { arguments: showing.call?.input ?? {} } });
        rpc({ method: APP.result, params: showing.call?.result });
      } else if (method === APP.size) toPanel({ height: fieldsOf(params).height });
      else if (id !== undefined && typeof method === 'string') answer(id, method, fieldsOf(params));
    },
    update() {
      waiting = waiting.filter((request) => !replay(request));
      if (told === undefined || told === JSON.stringify(context())) return;
      told = JSON.stringify(context());
      rpc({ method: APP.contextChanged, params: context() });
    },
  };
}
