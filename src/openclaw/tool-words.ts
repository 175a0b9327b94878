import { A2UI_COMPONENTS } from './a2ui.ts';
import { SEND_ARGUMENTS } from './tools.ts';

const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

/** The names and values in a tool's arguments and result that OpenClaw reads, or that an author hopes it does. */
export const TOOL_WORDS = {
  fields:
    words(`${SEND_ARGUMENTS.join(' ')} messageId deliveryStatus sourceReplySink pluginView media mediaUrl mediaUrls path url filePath fileUrl attachments attachment file files image buffer command structuredContent outbound trustedLocalMedia
    message caption dryRun asDocument forceDocument audioAsVoice sourceReplyRoute
    asVoice replyTo channel id args action title name widget_code pin error status ok details content type text mcpServer mcpAppPreview mcpApp viewId
    kind view source presentation target surface render entryUrl docId sandbox preferred_height preferredHeight boardWidgetName
    taskId voiceText after report pluginKind capabilities tools markdown plan blocks buttons options label value caption headers rows
    surfaceUpdate beginRendering createSurface updateComponents components component ${A2UI_COMPONENTS.join(' ')}`),
  values: words(
    `canvas url assistant_message tool_card node_panel strict scripts send current-source webchat suppressed read search error image text [removed]
    a2ui pinned answered list status widget_put context divider buttons select table chart ${A2UI_COMPONENTS.join(' ')}`,
  ),
};
