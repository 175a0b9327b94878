import { UNKNOWNS } from './unknowns.ts';

export type Severity = 'error' | 'warning' | 'info';

export interface Entry {
  severity: Severity;
  title: string;
  /** The reason behind the rule. The normalizer's messages include it, and a turn's findings link to it. */
  why: string;
  /** The edit, setting or action that fixes it. */
  advice: string;
  /** It keeps a directive from working even where the parser accepts it. */
  fatal?: boolean;
  /** The directive stands in code, so it is not meant to act. */
  example?: boolean;
}

const entry =
  (severity: Severity) =>
  (title: string, why: string, advice: string): Entry => ({ severity, title, why, advice });
const error = entry('error');
const warning = entry('warning');
const info = entry('info');
const fatal: typeof error = (...texts) => ({ ...error(...texts), fatal: true });
const example: typeof info = (...texts) => ({ ...info(...texts), example: true });

const LET_THE_MODEL_SEND =
  'Name the path in the result’s text, and have the model write it on a MEDIA: line or send it with the message tool.';
const USE_A_FILE = 'Save the file in the agent’s workspace and attach its path, or host it on a public https address.';

export const catalogue = {
  'media/not-https': fatal(
    'Not https',
    'Remote media must be https, so that it cannot be replaced in transit.',
    'Use the https address, or attach a local file.',
  ),
  'media/credentials': fatal(
    'Credentials in the URL',
    'A user name or password in a URL would reach every recipient.',
    'Remove them and use a signed URL, or attach a local file.',
  ),
  'media/loopback-host': fatal(
    'Loopback host',
    'A reply must not make the gateway call services on its own machine.',
    USE_A_FILE,
  ),
  'media/link-local-host': fatal(
    'Link-local host',
    'Link-local addresses hold cloud metadata services, which a reply must not reach.',
    USE_A_FILE,
  ),
  'media/private-host': fatal('Private host', 'A reply must not make the gateway call into its own network.', USE_A_FILE),
  'media/internal-host': fatal(
    'Internal host name',
    'Names without a dot, and .local or .internal names, lead into the gateway’s own network.',
    USE_A_FILE,
  ),
  'media/reserved-host': fatal(
    'Reserved address',
    'Documentation, test, multicast and other reserved ranges are not public.',
    USE_A_FILE,
  ),
  'media/ipv6-host': fatal(
    'IPv6 address as host',
    'OpenClaw wants a dot in every host, so it refuses all IPv6 literals, public ones too.',
    'Use a host name.',
  ),
  'media/invalid-url': fatal('Invalid URL', 'A host cannot be checked unless the URL parses.', 'Correct the host and port.'),
  'media/unsupported-scheme': fatal('Unsupported scheme', 'Only https URLs and local files can be attached.', USE_A_FILE),
  'media/path-traversal': fatal(
    'Path contains ..',
    'A .. segment could leave the folders that the agent may read.',
    'Copy the file into the agent’s workspace, and write its path from there without a .. segment.',
  ),
  'media/bad-home': fatal(
    'Unknown home folder',
    'Only ~/ is expanded; other users’ home folders are not.',
    'Write ~/ or the absolute path.',
  ),
  'media/too-long': fatal(
    'Reference too long',
    'References are limited to 4,096 characters.',
    'Use a shorter URL, or attach a local file.',
  ),
  'media/no-reference': error(
    'No file or URL',
    'A reference needs a slash, a file extension or an https address.',
    'Put the path or URL on the same line, after the colon.',
  ),
  'media/masked-url': error(
    'URL looks masked',
    'An ellipsis or a row of stars in a URL is what secret redaction leaves behind.',
    'Attach the file by path, so that no signature passes through the model or a redactor.',
  ),

  'media/not-at-line-start': error(
    'MEDIA: is not first on its line',
    'The keyword counts only at the start of a line, so that prose can mention it.',
    'Give it a line of its own, with no bullet, quote mark or emphasis.',
  ),
  'media/misspelled': error(
    'Misspelled keyword',
    'The keyword is MEDIA followed at once by a plain colon.',
    'Write MEDIA: exactly.',
  ),
  'media/in-code': example(
    'MEDIA: inside code',
    'Code is treated as an example.',
    'To attach the file, move the line out of the code.',
  ),
  'media/swallowed-text': error(
    'Extra text became part of the name',
    'File names may hold spaces and punctuation, so the parser reads on to the end of the line.',
    'Put each file alone on its own MEDIA: line, and captions and tags on other lines.',
  ),
  'media/split-path': error(
    'Path split at a space',
    'An unquoted space can separate two references.',
    'Put the path in double quotes; in a URL, write %20.',
  ),
  'media/unexpanded': warning(
    'File name is read literally',
    'OpenClaw expands no variables or wildcards in a path, and takes only https:// for a URL.',
    'Write each file’s own path, or the whole address.',
  ),
  'media/trimmed-punctuation': warning(
    'End of the URL trimmed',
    'The parser treats closing punctuation as part of the sentence.',
    'Quote the URL, or percent-encode its last character.',
  ),
  'media/duplicate': info('Attached twice', 'The gateway sends each reference once per reply.', 'Remove the repeat.'),
  'media/markdown-image': warning(
    'Markdown image is not an attachment',
    'Markdown images attach only on channels that opt in, and only from public https.',
    'Use a MEDIA: line.',
  ),
  'media/markup': warning(
    'Markup is not an attachment',
    'The browser cannot read the gateway’s disk, and the page prints HTML as text.',
    'Use a MEDIA: line.',
  ),
  'media/keyword-in-field': error(
    'Keyword in a structured field',
    'A mediaUrl field holds the reference alone.',
    'Remove MEDIA: from the field.',
  ),
  'media/wrong-surface': warning(
    'Attachment in a place that OpenClaw ignores',
    'MEDIA: lines are read only in the assistant’s own text, and mediaUrl fields only in payloads.',
    'Have the assistant write a MEDIA: line in its reply, or send the file with the message tool.',
  ),
  'media/shown-as-text': error(
    'Relative path is not shown',
    'This release’s Control UI cannot resolve relative or network paths.',
    'Write the absolute path, or upgrade to 2026.8.1 or later.',
  ),
  'media/refused-type': warning(
    'Type refused by default',
    'The gateway sends only pictures, audio, video, PDF, Office files, zip, gzip, tar and 7z archives, and txt, md, csv, json and yaml, unless the agent is confined to its workspace.',
    'Put it in a zip archive; show a web page as a canvas document.',
  ),
  'media/left-to-gateway': info(
    'Relative path is left to the gateway',
    'This release’s Control UI cannot resolve relative paths, so its gateway removes the line and stores the file.',
    'Nothing needs to change. An absolute path works too.',
  ),

  'media/printed-by-script': info(
    'A script prints MEDIA:',
    'What a script prints is a tool’s result, in which the gateway reads no MEDIA: line.',
    'Have the skill tell the model to repeat that line in its reply.',
  ),
  'media/not-picked': info(
    'Tool’s file is left out',
    'On a channel, a Markdown image that names one of a tool’s files picks it, and the tool’s other files are not sent.',
    'To send this one too, name it in a Markdown image as well.',
  ),
  'tag/malformed': error(
    'Malformed tag',
    'The tags are [[reply_to_current]], [[reply_to:ID]] and [[audio_as_voice]], spelled exactly.',
    'Correct the spelling and the brackets.',
  ),
  'tag/in-code': example(
    'Tag inside code',
    'Code is treated as an example from 2026.8.1; older releases act on tags anywhere.',
    'Keep tags that should act outside code.',
  ),
  'tag/leaked': warning(
    'Tag shown to the reader',
    'The gateway should remove tags before it stores a reply; the Control UI does not.',
    'The tag is right. Report it to OpenClaw with “Copy bug report”.',
  ),
  'tag/overridden': warning(
    'Reply target overridden',
    'A reply has one target: a replyToId field, else the last id, else the current message.',
    'Keep one reply tag.',
  ),
  'tag/not-an-id': warning(
    'Reply target is not a message id',
    'The gateway takes any word for an id. Telegram’s ids are whole numbers, and with any other id the message is sent unlinked.',
    'Write [[reply_to_current]], or give the message’s own id.',
  ),
  'tag/speech-unread': info(
    'Speech tag left in the text',
    'Before 2026.8.1, and on channels, only the speech step reads these tags.',
    'Turn speech on, or remove the tag.',
  ),
  'tag/speech-dropped': warning(
    'No speech beside a file',
    'On a channel, the gateway makes no speech for a reply that has an attachment, even with speech on.',
    'Send the file with the message tool, and keep the speech tag in a reply without one.',
  ),
  'tag/voice-unsupported': warning(
    'Audio type cannot be a voice note',
    'The gateway does not convert audio, and a channel takes only some types as a voice note.',
    'Convert it to Opus in an .ogg file.',
  ),
  'tag/reaction-unread': warning(
    'Reaction tag does nothing',
    'Only 2026.6.11 to 2026.7.35 read reaction tags, on channels, and only the first of a reply.',
    'Use the message tool’s react action.',
  ),
  'reply/control-token': info(
    'Control token',
    'The gateway hides a reply that is only NO_REPLY, ANNOUNCE_SKIP or REPLY_SKIP, and cuts one off the end of other text.',
    'To show the word itself, put it in backticks.',
  ),
  'reply/stray-token': warning(
    'Control token shown as text',
    'The gateway removes a control token only in some places and spellings.',
    'Leave the token out of a reply that has other content.',
  ),
  'reply/heartbeat-token': warning(
    'HEARTBEAT_OK in a reply',
    'History drops a reply that has this token at either end, up to 300 other characters and no file, in any chat.',
    'Leave the token out of a reply that should be read, or put it in the middle of a sentence.',
  ),
  'reply/hidden-files': error(
    'NO_REPLY hides the files',
    'The web chat leaves out a message whose only text is NO_REPLY, although the gateway has stored its files.',
    'Leave NO_REPLY out: a reply may be nothing but MEDIA: lines.',
  ),
  'reply/rules-unknown': info(
    'Rule depends on the release',
    'The newer rules were read from OpenClaw’s source, and the release that first had them is not known.',
    'Try the reply on your release with `rich-output run`.',
  ),
  'reply/tool-call': warning(
    'Reply is run as a tool call',
    'The gateway turns a reply that is only a written-out tool call into a real call.',
    'To show the text to the reader, put it in a code fence.',
  ),
  'reply/hidden-directive': warning(
    'Directive inside reasoning',
    'The gateway removes <think> and <tool_call> markup, with all that is in it, before it reads directives.',
    'Have the model write it after the closing tag.',
  ),
  'tag/voice-without-audio': warning(
    'Voice tag without audio',
    'The tag only changes how an audio attachment is sent; it makes no speech.',
    'Attach an audio file, or remove the tag.',
  ),

  'embed/legacy-view': error('Retired [view] shortcode', '[embed] replaced [view].', 'Write [embed … /].'),
  'embed/misspelled': error('Misspelled embed', 'The shortcode is [embed … /], in square brackets.', 'Write [embed ref="…" /].'),
  'embed/quote-in-value': warning(
    'Title cut at a quote mark',
    'A value ends at the next matching quote, and quotes cannot be escaped.',
    'Put double quotes around the title, and curly ones inside it.',
  ),
  'embed/on-media-line': error(
    'Embed on a MEDIA: line',
    'The gateway reads all of a MEDIA: line as files.',
    'Give the embed a line of its own.',
  ),
  'embed/invalid-ref': error(
    'Ref is not an id',
    'A ref is the name of one folder in canvas/documents.',
    'Write that id alone. An address goes in url, and a file on a MEDIA: line.',
  ),
  'embed/not-served': error(
    'Canvas address is not served',
    'From 2026.9.6 the gateway serves only /__openclaw__/canvas/documents/<id>/<file>.',
    'Save a page as a canvas document and embed its ref. Any other file goes on a MEDIA: line.',
  ),
  'embed/inline-html': error(
    'Inline HTML in an embed',
    'An embed points at a hosted document and cannot carry its own markup.',
    'Use the show_widget tool, or save a canvas document and embed its ref.',
  ),
  'embed/no-source': error('Embed without ref or url', 'One of the two must name the document.', 'Add ref="…" or url="…".'),
  'embed/unclosed': error('Embed is not closed', 'A shortcode must end in /] exactly.', 'End it with /].'),
  'embed/unquoted-value': error(
    'Attribute value is not quoted',
    'Values are read only between straight quotes.',
    'Put the value in straight double quotes.',
  ),
  'embed/bracket-in-value': error(
    'Bracket inside a value',
    'The first ] ends a shortcode, even between quotes.',
    'Use round brackets; in a URL, write %5B and %5D.',
  ),
  'embed/wrong-target': error(
    'Wrong embed target',
    'Shortcodes render only with the target assistant_message.',
    'Remove the target attribute.',
  ),
  'embed/wrong-surface': warning(
    'Embed in a place that OpenClaw ignores',
    'Embeds render only in the assistant’s own text in the Control UI.',
    'Have the assistant write it in a web chat reply; on a channel, send a link.',
  ),
  'embed/in-code': example('Embed inside code', 'Code is treated as an example.', 'To render it, move it out of the code.'),
  'embed/body-discarded': warning(
    'Embed body discarded',
    'Everything up to the next [/embed] counts as the body, and a body is never shown.',
    'Close the embed with /] and drop [/embed].',
  ),
  'embed/stray-closer': warning(
    'Stray [/embed]',
    'An embed that ends in /] needs no closing tag, and 2026.5.7 deletes the text between the two.',
    'Remove [/embed].',
  ),
  'embed/height-ignored': warning(
    'Height ignored',
    'A height must be a plain number of at least 160.',
    'Write a number from 160 to 1200, with no unit.',
  ),
  'embed/height-clamped': warning(
    'Height reduced',
    'A written height is at most 1200 pixels; only a widget that sizes itself can be taller.',
    'Write a number from 160 to 1200.',
  ),
  'embed/unknown-attribute': warning(
    'Unknown attribute',
    'Only ref, url, title, height, target, class and style are read.',
    'Remove or rename it.',
  ),
  'embed/external-blocked': fatal(
    'External embed blocked',
    'Absolute URLs, even the gateway’s own, are framed only when the operator allows them.',
    'Use a ref or a path below /__openclaw__/canvas, or set gateway.controlUi.allowExternalEmbedUrls.',
  ),
  'embed/path-blocked': fatal(
    'Embed address not allowed',
    'Only /__openclaw__/canvas, /__openclaw__/a2ui and http(s) URLs can ever be framed.',
    'Save a page as a canvas document and embed its ref. Any other file goes on a MEDIA: line.',
  ),
  'canvas/present-view': error(
    'Retired present_view block',
    'Canvas blocks replaced present_view.',
    'Send a canvas block, or write [embed … /].',
  ),
  'canvas/invalid-block': fatal(
    'Invalid canvas block',
    'A preview needs kind "canvas", render "url", a document, and a surface other than "tool_card".',
    'Correct the block’s preview.',
  ),

  'tool/unread-field': error(
    'Tool’s file is in a field that OpenClaw ignores',
    'The gateway takes files only from certain fields of a tool.',
    LET_THE_MODEL_SEND,
  ),
  'tool/untrusted-path': error(
    'Local path from a tool',
    'The gateway delivers local paths only from its own tools and bundled plugins.',
    LET_THE_MODEL_SEND,
  ),
  'tool/dry-run': warning(
    'Dry run sends nothing',
    'With dryRun: true, the message tool only says what it would send, and reports no error.',
    'Leave dryRun out of the call.',
  ),
  'tool/suppressed': error(
    'Message was suppressed',
    'The message tool can decide to send nothing, and reports no error.',
    'Give the message ordinary words for the reader, and send it again.',
  ),
  'tool/path-not-sent': info(
    'Path was not sent',
    'A path in a tool’s text or data is only information for the model.',
    'If the reader should get this file, have the model write the path on a MEDIA: line or send it with the message tool.',
  ),
  'tool/not-outbound': warning(
    'Media is withheld',
    'outbound: false keeps a result’s media from the reader.',
    'Remove the flag if the URL is public; otherwise name the path in the result’s text, and have the model write it on a MEDIA: line.',
  ),
  'tool/image-block': warning(
    'Picture is not attached',
    'The web chat draws a tool’s image block, but it is no attachment, so a channel does not get it.',
    'To reach a channel, save it as a file, name the path in the result’s text, and have the model write it on a MEDIA: line.',
  ),
  'tool/mcp-block': warning(
    'MCP block is not attached',
    'The gateway turns an MCP tool’s resource_link, resource and audio blocks into a line of text for the model.',
    'Save it as a file in the workspace, name the path in the result’s text, and have the model write it on a MEDIA: line.',
  ),
  'tool/app-not-made': error(
    'MCP App was not created',
    'The gateway reads the resource that a tool’s _meta.ui.resourceUri names. If it cannot, it logs why and shows nothing.',
    'Have the server answer for that address with one resource of the type text/html;profile=mcp-app, and restart the gateway.',
  ),

  'widget/script-error': error(
    'Script error in the widget',
    'An uncaught error stops the rest of that script.',
    'Fix the script, and show the widget again.',
  ),
  'widget/refused-element': error(
    'Sandbox refuses the document',
    'The widget sandbox refuses any document that holds a frame, an object or an embed element.',
    'Remove the element, or link to its page.',
  ),
  'widget/relative-resource': warning(
    'Relative resource never loads',
    'A document that is loaded by id has no folder of its own.',
    'Put it inline, or embed the document by its url and without a ref.',
  ),
  'widget/blocked-resource': warning(
    'Resource blocked in the widget',
    'A widget gets scripts, styles and fonts from a few CDNs, pictures from data: URLs, and can fetch nothing. An MCP App gets what its resource declares.',
    'Put it inline or in a data: URL; for an MCP App, declare its origin in _meta.ui.csp.',
  ),
  'widget/failed-resource': warning(
    'Resource failed in the widget',
    'The widget asked for it, and the browser could not load it.',
    'Correct its address, whose status is in the Network panel.',
  ),
  'widget/prompt-dropped': warning(
    'Widget’s prompt was dropped',
    'The page takes a prompt only after a click in the widget, ten a minute, of up to 4,000 characters and with no leading slash.',
    'Send plain words from a click handler.',
  ),
  'widget/clipped': warning(
    'Widget is cut off',
    'A box with overflow: hidden does not scroll. A frame keeps its height unless the document reports its own, as those of show_widget do.',
    'Let the box grow or scroll. For a frame that is too short, write a larger height.',
  ),
  'widget/blank': warning(
    'Widget is blank',
    'Its document loaded, and several seconds later nothing in it is visible.',
    'Put the content in that element, and check that the script which fills it runs.',
  ),
  'widget/unreadable': warning(
    'Widget’s text is unreadable',
    'A show_widget document is transparent, and takes the background of the reader’s theme.',
    'Set a background wherever you set a color, or use the theme’s: var(--text) in a widget, var(--color-text-primary) in an MCP App.',
  ),
  'widget/logged-error': warning(
    'Widget logged an error',
    'An error that a script catches and gives to console.error often leaves the widget unfinished.',
    'Fix the error that it names. If it is expected, log it with console.warn.',
  ),
  'widget/dialog-suppressed': warning(
    'Dialog was suppressed',
    'The sandbox allows no alert(), confirm() or prompt().',
    'Draw the message or the question in the widget itself, for example in a <dialog> element.',
  ),
  'widget/app-request-refused': warning(
    'MCP App’s request was refused',
    'OpenClaw offers only a part of what the MCP Apps specification allows, and the chat shows nothing of a refusal.',
    'Change the request as the refusal says, or handle the refusal in the App.',
  ),
  'widget/app-not-connected': error(
    'MCP App never connects',
    'The page gives an App 15 seconds for its handshake, and then puts an error in its place.',
    'Have the App call app.connect() as it starts, and fix any error that its script throws before that.',
  ),
  'widget/app-call-failed': error(
    'MCP App’s call failed',
    'An App calls its own server’s tools through the page and the gateway, and the chat shows nothing of a failure.',
    'Fix the cause that the error gives, in the MCP server.',
  ),
  'widget/grant-refused': warning(
    'Pinned widget’s grant was refused',
    'A dashboard widget gets the tools and hosts that it declares only once they are granted.',
    'If you did not reject it yourself, set the session’s permission mode to Full access, or else tools.exec.mode to "full", and have the model pin it again.',
  ),

  'delivery/file-not-found': error(
    'File not found',
    'The gateway reads the file on its own machine, and relative paths start at the agent’s workspace.',
    'Check that the file exists there by the time the reply ends.',
  ),
  'delivery/unsupported-format': error(
    'Unsupported format',
    'The gateway checks the content, not the extension, and refuses HTML and unknown types.',
    'Send a real image, audio, video or document file; show HTML as a canvas document.',
  ),
  'delivery/outside-allowed-folders': error(
    'Outside allowed folders',
    'The state folder is never sent. tools.fs.workspaceOnly confines files to the workspace, and so does any permission mode of a session but Full access, which overrides it.',
    'Move the file into the workspace.',
  ),
  'delivery/invalid-reference': error(
    'Reference refused',
    'Newer gateways remove a MEDIA: reference that is not allowed, such as an http URL or a path with .., and store only a notice.',
    'Attach a file from the workspace, or a public https URL.',
  ),
  'delivery/failed': error(
    'Delivery failed',
    'The gateway gives the page one code for a file over agents.defaults.mediaMaxMb, one over a fixed limit, and a damaged picture.',
    'Set logging.level to "debug" and send it again, so that the gateway logs the cause.',
  ),
  'delivery/missing-now': info(
    'File does not exist now',
    'A check that is made after a reply says nothing of the time when it was sent.',
    'If the file was missing then too, create it before the reply ends.',
  ),
  'delivery/tool-error': error(
    'Tool call failed',
    'A failed call delivers none of its files or widgets.',
    'Fix the cause that the tool’s error gives, and call the tool again.',
  ),

  'diagram/syntax': error(
    'Diagram cannot be drawn',
    'The Control UI shows the source of a Mermaid diagram that it cannot draw.',
    'Correct that line of the diagram.',
  ),
  'diagram/not-drawn': error(
    'Diagram is not drawn',
    'The Control UI loads its Mermaid renderer from the gateway when a reply first needs it.',
    'Reload the page. If a proxy is in front of the gateway, let it pass everything under /assets/.',
  ),
  'presentation/not-drawn': warning(
    'The web chat draws no presentation blocks',
    'Buttons, tables and charts from the message tool are drawn only on channels.',
    'In the web chat, write a table in Markdown, and offer choices with ask_user or a widget.',
  ),
  'presentation/dropped': warning(
    'Button is dropped',
    'A button needs a label and something to do.',
    'Give the button a label, and a value or a url.',
  ),
  'presentation/invalid-block': warning(
    'Presentation block is dropped',
    'The gateway drops a block that is not valid, with no error.',
    'Use the types text, context, divider, buttons, select, table and chart, and give a table a caption, headers and full rows.',
  ),
  'presentation/text-dropped': warning(
    'Text block is dropped',
    'When the call has a message, Telegram gets only the buttons, tables and charts of its presentation.',
    'Put that text in the call’s message.',
  ),
  'presentation/value-too-long': warning(
    'Button becomes text',
    'Telegram limits the data behind a button to 64 bytes.',
    'Shorten the button’s value to an id of at most 64 bytes.',
  ),
  'dashboard/unknown-kind': error(
    'Unknown kind of dashboard card',
    'The dashboard tool accepts any pluginKind, and the page draws only those of enabled plugins.',
    'Enable the plugin that provides that kind. Or remove the card with widget_remove, and put it again with a pluginKind that exists, such as "session:progress".',
  ),
  'dashboard/not-drawn': error(
    'Dashboard shows an error',
    'The dashboard draws a notice in place of a widget that it cannot show.',
    'Fix the cause that the notice gives, and pin the widget again.',
  ),
  'dashboard/read-refused': error(
    'Dashboard widget may not read its data',
    'A pinned widget can read only what its call declared and the reader allowed.',
    'Name what it reads in capabilities.tools in the call of show_widget.',
  ),
  'a2ui/no-kind': error(
    'A2UI is shown as text',
    'show_widget takes its code for HTML unless the call gives another kind.',
    'Add kind: "a2ui" to the call.',
  ),
  'a2ui/not-started': error(
    'A2UI is never drawn',
    'Components are drawn only once a message has started their surface.',
    'Add the line {"beginRendering":{"surfaceId":"…","root":"…"}} for version 0.8, or a createSurface line for 0.9.',
  ),
  'a2ui/unknown-component': error(
    'Unknown A2UI component',
    'The gateway accepts any name, and the page draws only those in A2UI’s basic catalogue.',
    'Use a component of that catalogue, such as Text, Image, Button, Row, Column, Card or List.',
  ),
  'task/failed': error(
    'Generation failed',
    'The tool returns at once, and makes its file in a background task that can fail later.',
    'Change the prompt or the provider’s settings as the error says, and ask again.',
  ),
  'task/not-delivered': error(
    'Generated file was not delivered',
    'When a task ends, the gateway has to wake the session to send its file.',
    'Take the file from media/ in the gateway’s state folder, and attach it with a MEDIA: line. The log lines before this one give the cause.',
  ),
  'speech/no-audio': warning(
    'No speech was made',
    'Speech tags do nothing while automatic speech is off, which is the default, or when the provider fails.',
    'Set tts.auto to "tagged" and set up a provider under tts, or call the tts tool.',
  ),
  'speech/no-text': warning(
    'Speech without its text',
    'The gateway stores the speech of an answer as a separate message.',
    'Send the prompt again. If the text is still missing, set tts.auto to "off" and call the tts tool for speech.',
  ),
  'speech/beside-file': warning(
    'voiceText is not spoken',
    'The message tool makes no speech for a message that has a file.',
    'Send the file and the voiceText in two calls.',
  ),
  'channel/refused': error(
    'The channel refused the message',
    'The page draws a channel’s reply whatever became of it, so only the gateway’s log or a receipt shows a refusal.',
    'Fix the cause that the channel’s error gives, and send the reply again.',
  ),
  'channel/not-sent': error(
    'The reply was not sent',
    'While Telegram’s streaming mode is “progress”, which is the default, the gateway takes a send by the message tool for the whole answer.',
    'Put those words in the message tool’s message, or set channels.telegram.streaming.mode to "off".',
  ),
  'channel/sent-twice': warning(
    'File is sent twice',
    'On a channel, the gateway does not notice that a MEDIA: line names a file that the message tool has sent.',
    'Leave out the MEDIA: line, and have the model end with NO_REPLY if it has nothing to add.',
  ),
  'load/document-unavailable': error(
    'Canvas document unavailable',
    'The gateway gives the same error for a missing document, one over 2 MiB, a manifest without cspSandbox "scripts", a sandbox port that is taken, and a canvas host that is off.',
    'Check canvas/documents/<id>/index.html and manifest.json in the state folder, then the port and the host.',
  ),
  'load/not-found': error(
    'Not found',
    'Nothing is served at that address.',
    'Check the id or path, and that a proxy forwards /__openclaw__/ and /api/chat/media/.',
  ),
  'load/unauthorized': error(
    'Request not authorized',
    'HTTP requests are authorized separately from the socket, so chat can work while they fail.',
    'Reload the page for fresh credentials. Behind a proxy, forward the Authorization header and the query, and check gateway.auth.',
  ),
  'load/sandbox-unreachable': error(
    'Widget sandbox unreachable',
    'Scripted widgets load from a second port, by default the gateway’s plus one.',
    'Forward or expose that port too. embedSandbox "strict" needs no second port, but runs no scripts.',
  ),
  'load/framing-denied': error(
    'Framing denied',
    'The browser shows no page that forbids framing, and none that the Control UI’s policy excludes.',
    'Let /__openclaw__/cap/ through your proxy without a login, or embed a page that allows framing.',
  ),
  'load/mixed-content': error(
    'Mixed content',
    'A browser lets an https page frame plain http only on loopback.',
    'List the proxy in gateway.trustedProxies, and have it send X-Forwarded-Proto: https with the client’s X-Forwarded-For, since that header alone gets the page refused with 403.',
  ),
  'load/failed': error(
    'Load failed',
    'The page cannot show a file or a document whose request failed.',
    'Read the log of the server that was asked: `openclaw logs --follow` for the gateway.',
  ),
  'load/app-unavailable': error(
    'MCP App unavailable',
    'The gateway keeps an app’s view for ten minutes, and only while mcp.apps.enabled is on.',
    'Check mcp.apps.enabled and the server’s resource, then have the model call the tool again.',
  ),
  'load/wrong-content-type': error(
    'Wrong content type',
    'An unknown path is often answered with the app’s own HTML page.',
    'Check gateway.controlUi.basePath, and that a proxy forwards the media path unchanged.',
  ),
  'load/nameless-download': warning(
    'Download has no name',
    'Without a Content-Disposition header, a browser names a download after its address.',
    'Upgrade OpenClaw, or have the proxy pass that header on.',
  ),
  'load/blocked-request': warning(
    'Request blocked by policy',
    'A content security policy limits where the page loads files from.',
    'Serve it from the page’s own origin: behind a proxy, forward the Host header, and add no policy of the proxy’s own.',
  ),

  'turn/doubled': warning(
    'Reply doubled',
    'The Control UI draws every copy that it is given.',
    'Compare the copies in the Journey tab. With block streaming, try agents.defaults.blockStreamingDefault "off".',
  ),
  'turn/vanished': error(
    'Reply vanished',
    'The Control UI replaces a live reply with what history says.',
    'Click “Ask for the stored text”. If the text is there, history omitted it. If not, read `openclaw logs --follow`.',
  ),
  'turn/text-cut': warning(
    'Text cut',
    'A later copy of the reply lacks words that an earlier one has.',
    'Ask for the stored text to see all of it.',
  ),
  'turn/aborted': warning(
    'Run aborted',
    'Attachments and tags are delivered only when a run ends normally.',
    'Send the message again.',
  ),
  'turn/failed': error(
    'Run failed',
    'The run ended with an error instead of a reply.',
    'Check the provider’s settings, and read `openclaw logs --follow`.',
  ),
  'turn/frames-missing': info(
    'Part of this turn was not recorded',
    'A turn gets a tick only if all of it was recorded.',
    'Send the message again while recording. If a frame could not be read, update Rich Output Inspector.',
  ),

  'turn/stray-widget': info(
    'Widget of another turn',
    'While a turn has no answer, the gateway adds its widgets to the nearest reply that it lists.',
    'Nothing is wrong with this reply. The widget is listed with its own turn.',
  ),
  'turn/rules-differ': info(
    'Newer rules',
    'This gateway is newer than any release that was tested, so the verdict follows what the page shows.',
    'Nothing is wrong with the reply or the gateway. Update Rich Output Inspector.',
  ),
  'turn/unchecked': info(
    'Not checked',
    'A fault in the inspector leaves that part unknown; the other checks still ran.',
    'Report it to Rich Output Inspector, with an export of this turn.',
  ),

  ...UNKNOWNS,

  'input/too-large': error(
    'Input too large',
    'The limit of 2 MB keeps the inspected page responsive.',
    'Check one reply at a time.',
  ),
  'input/unknown-shape': error(
    'JSON of an unknown shape',
    'The JSON is not a message, a payload, a socket frame, a tool call or a tool result.',
    'Pass the message itself, or the reply as text.',
  ),
  'input/broken-json': error(
    'Invalid JSON',
    'Text that begins as a JSON message is not read as a reply.',
    'Correct the JSON at that place, or paste only the reply’s text.',
  ),
  'input/invalid': error(
    'Not text, a payload or a message',
    'A payload has text, mediaUrl or mediaUrls, and a message has a role.',
    'Pass a string or one such object.',
  ),
} satisfies Record<string, Entry>;

export type ProblemCode = keyof typeof catalogue;

export type UnknownCode = keyof typeof UNKNOWNS | 'turn/frames-missing' | 'turn/rules-differ' | 'turn/unchecked';
