import { useSignal } from '@preact/signals';
import { RotateCw } from 'lucide-preact';
import type { ComponentChildren, CSSProperties } from 'preact';
import { HIGHEST_HEIGHT } from '../../../normalizer/embeds/attributes.ts';
import { resolveFrame } from '../../../normalizer/frame.ts';
import { type EmbedTarget, embedKeyOf } from '../../../openclaw/embed-target.ts';
import { APP_HEIGHTS, HEIGHTS } from '../../../openclaw/widget-protocol.ts';
import { FULL_WIDTH } from '../../../store/preview-edits.ts';
import { IconButton } from '../../parts/buttons.tsx';
import { SANDBOX_MODES, Select } from '../../parts/fields.tsx';
import { useStore } from '../../parts/use-store.ts';
import type { Theme } from './host.ts';
import type { PreviewProps } from './previewer.ts';

const WIDTHS: [string, string][] = [
  [FULL_WIDTH, 'Fit'],
  ['360px', '360 px'],
  ['768px', '768 px'],
  ['1200px', '1200 px'],
];
const PLAIN = { light: '#fff', dark: '#16181d' };

/** How a preview is framed: what the page would do, less what the user has changed. */
export function useFraming({ embed, preview, target, turn, inspection }: PreviewProps<EmbedTarget>) {
  const isApp = target.kind === 'mcp-app';
  const heights = isApp ? APP_HEIGHTS : HEIGHTS;
  const store = useStore();
  const pageTheme = store.theme.value;
  const edit = store.previewEdit(turn?.id, embedKeyOf(target));
  const pickedMode = useSignal<string | undefined>(undefined);
  const pickedTheme = useSignal<Theme['mode'] | undefined>(undefined);
  const { width } = edit;
  const ownHeight = useSignal<number | undefined>(undefined);
  const loads = useSignal(0);

  // The setting does not apply to an MCP App.
  const mode = isApp ? 'scripts' : (pickedMode.value ?? inspection.settings.config?.embedSandbox ?? 'scripts');
  const { sandbox } = resolveFrame(preview, { release: inspection.rules, embedSandbox: mode });
  const themeMode = pickedTheme.value ?? pageTheme?.mode ?? 'light';
  // Only the page's present colours are known. For the other mode, a widget falls back on its own.
  const known = themeMode === pageTheme?.mode ? pageTheme : undefined;
  const tokens = Object.fromEntries((known?.[isApp ? 'appTokens' : 'tokens'] ?? []).map(({ name, value }) => [name, value]));
  const written = Math.max(0, Math.min(preview.preferredHeight ?? heights.usual, HIGHEST_HEIGHT));
  const height = (sandbox && ownHeight.value) || written;
  const pageWidth = embed.console?.size?.width;
  const widths: [string, string][] = pageWidth ? [...WIDTHS, [`${pageWidth}.0px`, 'As in the page']] : WIDTHS;
  const origin = height !== written ? ' (its own)' : preview.preferredHeight === undefined ? ' (default)' : '';

  return {
    edit,
    sandbox,
    scripts: sandbox !== '',
    theme: { mode: themeMode, tokens } satisfies Theme,
    style: {
      width: width.value,
      height: `${height}px`,
      colorScheme: themeMode,
      backgroundColor: tokens.surface ?? PLAIN[themeMode],
    } satisfies CSSProperties,
    /** Changes when the iframe has to start afresh. */
    key: `${loads.value} ${sandbox}`,
    facts: `${height} px${origin} · sandbox: ${sandbox ? 'allow-scripts' : 'none allowed'}`,
    /** Takes the height that the document asks for, as the page does. */
    resize(asked: unknown): void {
      if (typeof asked === 'number' && Number.isFinite(asked))
        ownHeight.value = Math.min(heights.most, Math.max(heights.least, Math.trunc(asked)));
    },
    tools: (onReload?: () => void, more?: ComponentChildren) => (
      <div class="preview-tools">
        {!isApp && (
          <Select label="Sandbox mode" value={mode} options={SANDBOX_MODES} onChange={(value) => (pickedMode.value = value)} />
        )}
        <Select label="Width" value={width.value} options={widths} onChange={(value) => (width.value = value)} />
        <Select
          label="Theme"
          value={themeMode}
          options={[
            ['light', 'Light'],
            ['dark', 'Dark'],
          ]}
          onChange={(value) => (pickedTheme.value = value)}
        />
        <IconButton
          icon={RotateCw}
          label="Reload preview"
          onClick={() => {
            loads.value++;
            onReload?.();
          }}
        />
        {more}
      </div>
    ),
  };
}

export type Framing = ReturnType<typeof useFraming>;
