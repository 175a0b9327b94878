import type { TargetOf } from '../../../openclaw/embed-target.ts';
import { Gate } from './gate.tsx';
import { HtmlPreview } from './html-preview.tsx';
import type { PreviewProps } from './previewer.ts';

export function McpAppPreview(props: PreviewProps<TargetOf<'mcp-app'>>) {
  const hosted = props.embed.html;
  if (!hosted)
    return <Gate>An MCP App is previewed from what the page received, and the page was not seen to get this one.</Gate>;
  return (
    <HtmlPreview
      {...props}
      hosted={hosted}
      call={{
        input: hosted.toolInput,
        result: hosted.toolResult,
        recorded: props.embed.calls ?? [],
        traffic: props.embed.traffic ?? [],
      }}
    />
  );
}
