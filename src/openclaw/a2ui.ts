import type { Fields } from '../general/fields.ts';
import { isFields, parseJson, parseUrl } from '../general/fields.ts';
import type { HostedHtml } from './facts.ts';

/** The catalogue of version 0.8, where 0.9 has ChoicePicker for MultipleChoice. */
export const A2UI_COMPONENTS =
  'AudioPlayer Button Card CheckBox ChoicePicker Column DateTimeInput Divider Icon Image List Modal MultipleChoice Row Slider Tabs Text TextField Video'.split(
    ' ',
  );

/** The script that draws it, which the gateway serves. */
export const A2UI_BUNDLE = /"(\/__openclaw__\/a2ui\/a2ui[\w.-]*\.bundle\.js)"/;

/** The messages of a widget's code, if that is A2UI's JSON lines. */
export function a2uiMessages(code: unknown): Fields[] | undefined {
  if (
    typeof code !== 'string' ||
    !/^\s*\{/.test(code) ||
    !/"(?:surfaceUpdate|beginRendering|createSurface|updateComponents)"/.test(code)
  )
    return undefined;
  return code.split('\n').map(parseJson).filter(isFields);
}

export function a2uiBundleUrl(html: string, { sandboxOrigin, sandboxPort }: HostedHtml, pageOrigin: string): string | undefined {
  const url = parseUrl(A2UI_BUNDLE.exec(html)?.[1] ?? '', sandboxOrigin ?? pageOrigin);
  if (url && !sandboxOrigin && sandboxPort) url.port = String(sandboxPort);
  return url?.href;
}

/** The document names its script by a path, and its own policy allows only its own origin. Neither works in a preview. */
export const withA2uiBundle = (html: string, url: string): string =>
  html.replace(new RegExp(A2UI_BUNDLE, 'g'), () => JSON.stringify(url)).replace('script-src ', () => `script-src ${url} `);
