import type { Entry } from './catalogue.ts';

const unknown = (title: string, why: string, advice: string): Entry => ({ severity: 'info', title, why, advice });

/** Why it is not known whether the reader got an output. Each `advice` says what would settle it. */
export const UNKNOWNS = {
  'unknown/not-drawn': unknown(
    'Not seen in the page',
    'The Control UI draws only the messages that are on screen.',
    'Click “Reveal in page”, or scroll to the reply.',
  ),
  'unknown/not-loaded': unknown(
    'Not seen to load',
    'The page requests a file or a document only when it is on screen, and the extension sees only enabled hosts.',
    'Click “Reveal in page”. If the widget sandbox is on another host, enable that site too.',
  ),
  'unknown/page-error': unknown(
    'The page shows an error',
    'An error that the page draws while it is offline or redrawing often clears by itself.',
    'Reload the page with DevTools open.',
  ),
  'unknown/no-page-state': unknown(
    'The file lacks the page’s state',
    'A HAR file, a transcript or a log does not record what the page drew.',
    'Export a capture from the panel, or play the reply with `rich-output run`.',
  ),
  'unknown/gateway-outcome': unknown(
    'No outcome from the gateway',
    'The gateway stores what became of a file a few seconds after the reply.',
    'Click “Ask the gateway to check this file”, or send the message again while recording.',
  ),
  'unknown/console': unknown(
    'Console not recorded',
    'A widget’s script errors are seen only if the extension ran in its iframe from the start.',
    'Reload the page with DevTools open. An outside page is recorded only if its site is enabled.',
  ),
  'unknown/look': unknown(
    'Widget’s content not seen',
    'A widget is looked at only while its frame is laid out, and needs a few seconds if it starts out empty.',
    'Click “Reveal in page”, and keep the tab in front for a few seconds.',
  ),
  'unknown/widget-data': unknown(
    'Widget’s data not seen',
    'Until its data arrives, a pinned widget or an App shows only a placeholder.',
    'Reload the page with DevTools open, so that the widget asks again.',
  ),
  'unknown/text-changed': unknown(
    'The text changed',
    'Two copies of the reply have different words.',
    'See the diff in the Journey tab.',
  ),
  'unknown/channel-send': unknown(
    'No record of the send',
    'The page draws a channel’s reply whether or not the channel accepted it.',
    'To record every send from now on, run `openclaw plugins install --force "$(rich-output path plugin)"` on the gateway’s machine. Then keep “Ask why” on, or give `rich-output inspect` the gateway’s log with --log.',
  ),
  'unknown/no-receipt': unknown(
    'No matching receipt',
    'The gateway plugin has no receipt for a reply from before it was installed, or for a send that the channel does not report. A receipt does not fit a reply whose text the gateway changed, as with a responsePrefix.',
    'Check the chat itself, and look for the channel’s errors in `openclaw logs`.',
  ),
  'unknown/dashboard': unknown(
    'Not seen on the dashboard',
    'The page draws a pinned widget only while the dashboard is open at its tab.',
    'Click “Reveal in page” to open the dashboard, and allow the widget if it asks.',
  ),
  'unknown/task': unknown(
    'Generation has not delivered',
    'A picture, a video or music is made in the background, and sent by a later run.',
    'Wait for the task with the page open, or give `rich-output inspect` the gateway’s log with --log.',
  ),
  'unknown/speech': unknown(
    'Speech on a channel',
    'When speech fails, a channel gets the text alone, with the same receipt.',
    'Listen in the chat itself, or call the tts tool, whose file has a receipt.',
  ),
  'unknown/tool-details': unknown(
    'Tool result is incomplete',
    'History leaves out a tool result’s details, which is where a tool returns its files.',
    'Send the message again while recording, or inspect the stored transcript.',
  ),
  'unknown/unrecognised': unknown(
    'Unrecognised output',
    'Rich Output Inspector does not follow this kind of content to the reader.',
    'Check it in the chat yourself, and update Rich Output Inspector.',
  ),
  'unknown/run-end': unknown(
    'End of the turn not seen',
    'More output may have followed.',
    'Reload the page, or send the message again while recording.',
  ),
  'unknown/markup': unknown(
    'Unrecognised page or frame',
    'This release sends or draws something in a way that is not known.',
    'Run `rich-output doctor`, and update Rich Output Inspector.',
  ),
};
