import { compact, type Fields, fieldsOf, isFields, parseJson, stringOf } from '../../general/fields.ts';
import type { Rules } from '../../openclaw/releases.ts';
import { quote } from '../../problems/problem.ts';
import type { Fault } from '../report.ts';
import type { Preview } from '../types.ts';
import { boundedHeight } from './attributes.ts';

const BASE = { kind: 'canvas', surface: 'assistant_message', render: 'url' } as const;

const sandboxOf = (value: unknown, rules: Rules) =>
  rules.richBlocks && (value === 'strict' || value === 'scripts') ? value : undefined;

function mcpAppOf(value: unknown, rules: Rules): Preview['mcpApp'] {
  const app = fieldsOf(value);
  if (!rules.richBlocks || !stringOf(app.viewId)?.trim()) return undefined;
  const names = ['viewId', 'serverName', 'toolName', 'uiResourceUri', 'toolCallId', 'originSessionKey'];
  return Object.fromEntries(names.flatMap((name) => (typeof app[name] === 'string' ? [[name, app[name]]] : [])));
}

function invalidity(preview: unknown): string | undefined {
  if (!isFields(preview)) return 'has no preview';
  const field = (name: string) => `has the ${name} ${quote(stringOf(preview[name]) ?? 'none')}`;
  if (preview.kind !== 'canvas') return field('kind');
  if (preview.render !== 'url') return field('render');
  return preview.surface === 'tool_card' ? field('surface') : undefined;
}

/** The preview of a stored `canvas` block, or why the Control UI drops it. */
export function readCanvasBlock(block: Fields, rules: Rules): { preview?: Preview; faults: Fault[] } {
  const invalid = invalidity(block.preview);
  if (invalid)
    return { faults: [{ code: 'canvas/invalid-block', what: `A canvas block ${invalid}.`, effect: 'It is dropped.' }] };
  const written = fieldsOf(block.preview);
  const preview = compact<Preview>({
    ...BASE,
    url: stringOf(written.url),
    viewId: stringOf(written.viewId),
    title: stringOf(written.title),
    preferredHeight: typeof written.preferredHeight === 'number' ? written.preferredHeight : undefined,
    className: stringOf(written.className),
    style: stringOf(written.style),
    sandbox: sandboxOf(written.sandbox, rules),
    boardWidgetName: rules.richBlocks ? stringOf(written.boardWidgetName) : undefined,
    mcpApp: mcpAppOf(written.mcpApp, rules),
  });
  if (preview.url?.trim() || preview.mcpApp) return { preview, faults: [] };
  return {
    preview,
    faults: [{ code: 'canvas/invalid-block', what: 'A canvas block has no url.', effect: 'The page shows an empty frame.' }],
  };
}

/** The preview that the gateway takes from a tool result's JSON and adds to the reply. */
export function toolResultPreview(text: string, rules: Rules): Preview | undefined {
  const result = fieldsOf(text.trimStart().startsWith('{') ? parseJson(text) : undefined);
  if (stringOf(result.kind)?.trim().toLowerCase() !== 'canvas') return undefined;
  const view = fieldsOf(result.view);
  const source = fieldsOf(result.source);
  const presentation = fieldsOf(result.presentation);
  const url = stringOf(view.url) ?? stringOf(view.entryUrl) ?? (source.type === 'url' ? stringOf(source.url) : undefined);
  const mcpApp = mcpAppOf(result.mcpApp, rules);
  if ((!url && !mcpApp) || (presentation.target ?? result.target ?? 'assistant_message') !== 'assistant_message')
    return undefined;
  const heights = [presentation, view].flatMap((holder) => [holder.preferred_height, holder.preferredHeight]);
  return compact<Preview>({
    ...BASE,
    url,
    viewId: stringOf(view.id) ?? stringOf(view.docId),
    title: stringOf(presentation.title) ?? stringOf(view.title),
    preferredHeight: boundedHeight(heights.find((height) => typeof height === 'number')),
    sandbox: sandboxOf(presentation.sandbox, rules),
    boardWidgetName: rules.richBlocks ? stringOf(view.boardWidgetName) : undefined,
    mcpApp,
  });
}
