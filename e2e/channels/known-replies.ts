const sent = (args, answer = 'NO_REPLY') => [{ tools: [{ name: 'message', args: { action: 'send', ...args } }] }, answer];

/** Replies that the generator does not write, each of which the gateway changes on its way. */
export const knownReplies = (workspace) => [
  ['| 名前 | b |\n|---|---|\n| **x** | `long one` |\n\nA ||spoiler||, <div>a block</div> and <br> a break.'],
  ['<p>One</p><p>Two</p><ul><li>a</li><li>b</li></ul>'],
  ['Done. NO_REPLY'],
  ['First.\n\nSecond.\nHEARTBEAT_OK'],
  ['Here.\nMEDIA:"out/annual report (1).PDF"'],
  [`Twice.\nMEDIA:out/photo-1.png\nMEDIA:${workspace}/out/photo-1.png`],
  sent({ message: 'For a channel that is not set up.', channel: 'slack' }, 'There it is.'),
  sent({ caption: 'A caption', filePath: 'out/annual report (1).PDF' }),
  sent({ message: 'One\\ntwo\nMEDIA:out/photo-2.png' }),
  sent({ message: '[[audio_as_voice]] [[reply_to:1]] Hear.', media: 'out/voice-1.ogg' }, 'There it is.'),
  sent({ message: '[[reply_to_current]] Files.', mediaUrls: ['out/photo-1.png', 'out/clip-1.mp4'], asDocument: true }),
];
