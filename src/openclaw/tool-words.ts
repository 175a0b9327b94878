import { SEND_ARGUMENTS } from './tools.ts';

const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

/** The names and values in a tool's arguments and result that OpenClaw reads, or that an author hopes it does. */
export const TOOL_WORDS = {
  fields:
    words(`${SEND_ARGUMENTS.join(' ')} messageId deliveryStatus sourceReplySink pluginView media mediaUrl mediaUrls path url filePath fileUrl attachments attachment file files image buffer command structuredContent outbound trustedLocalMedia
    message caption dryRun asDocument forceDocument audioAsVoice sourceReplyRoute
    asVoice replyTo channel id args action title name widget_code pin error status ok details content type text mcpServer mcpAppPreview mcpApp viewId
    kind view source presentation target surface render entryUrl docId sandbox preferred_height preferredHeight boardWidgetName`),
  values: words(
    'canvas url assistant_message tool_card node_panel strict scripts send current-source webchat suppressed read search error image text [removed]',
  ),
};
