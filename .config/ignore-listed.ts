import type { Plugin } from 'vite';

/**
 * Puts one built script on DevTools' ignore list, through an inline source map. A script that wraps `fetch` is on top of
 * every request's stack, so the Console would otherwise blame it for the page's own failed requests.
 */
export function ignoreListed(file: string): Plugin {
  const map = { version: 3, sources: [file], names: [], mappings: 'AAAA', ignoreList: [0] };
  return {
    name: 'ignore-listed',
    generateBundle(_options, bundle) {
      const chunk = bundle[file];
      if (chunk?.type === 'chunk')
        chunk.code += `\n//# sourceMappingURL=data:application/json;base64,${btoa(JSON.stringify(map))}`;
    },
  };
}
