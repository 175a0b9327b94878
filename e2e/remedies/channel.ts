import fs from 'node:fs';
import { expect } from '@playwright/test';
import { PDF } from '../channels/files.ts';

const sendsPhoto = (more) => ({
  tools: [{ name: 'message', args: { action: 'send', message: 'Here.', media: 'out/chart.png', ...more } }],
});
const BAD_PHOTO = { kind: 'photo', code: 400, description: 'Bad Request: IMAGE_PROCESS_FAILED' };
const NO_VOICE = { kind: 'voice', code: 400, description: 'Bad Request: VOICE_MESSAGES_FORBIDDEN' };
const BLOCKED = { code: 403, description: 'Forbidden: bot was blocked by the user' };

let questions = 0;

/** Has the model give some replies on Telegram, checks which kinds of message the reader got, and gives the turn. */
const tried =
  (replies, kinds, refuse) =>
  async ({ telegram }) => {
    const { turn, sent } = await telegram.send(`Question ${++questions}.`, { replies, refuse });
    // A progress draft is deleted some seconds after the reply.
    expect(sent.filter(({ text }) => text !== 'Working').map(({ kind }) => kind)).toEqual(kinds);
    return turn;
  };

/** The same for a reply with a tag, which has to be linked to a message or not, and predicted so. */
const linked =
  (tag, isLinked) =>
  async ({ telegram }) => {
    const { turn, sent } = await telegram.send(`Question ${++questions}.`, { replies: [`${tag} Answer ${questions}.`] });
    expect(sent.map(({ replyTo }) => replyTo !== undefined)).toEqual([isLinked]);
    expect(turn.sends).toEqual(sent);
    return turn;
  };

const TABLE = {
  type: 'table',
  caption: 'Builds',
  headers: ['Day', 'Count'],
  rows: [
    ['Mon', 9],
    ['Tue', 14],
  ],
};
const buttons = (...list) => ({ type: 'buttons', buttons: list });

/** The same for presentation blocks, which have to reach Telegram as predicted. */
const presented =
  (...blocks) =>
  async ({ telegram }) => {
    const args = {
      action: 'send',
      message: 'Pick.',
      presentation: { title: 'This week', blocks },
    };
    const { turn, sent } = await telegram.send(`Question ${++questions}.`, {
      replies: [{ tools: [{ name: 'message', args }] }, 'NO_REPLY'],
    });
    expect(turn.sends).toEqual(sent);
    return turn;
  };

/** These need the stand-in for Telegram, and run in telegram.spec.ts. */
export const CHANNEL = [
  {
    code: 'delivery/missing-now',
    untried: 'It is a note about a channel’s file that has no receipt. Its remedy is that of delivery/file-not-found.',
  },
  {
    code: 'channel/refused',
    cause: 'Telegram cannot process a photo',
    break: tried(['Here.\nMEDIA:out/chart.png'], [], BAD_PHOTO),
    shows: /refused the photo.*400: Bad Request: IMAGE_PROCESS_FAILED/,
    says: /forceDocument: true/,
    fix: tried([sendsPhoto({ forceDocument: true }), 'NO_REPLY'], ['document'], BAD_PHOTO),
  },
  {
    code: 'channel/refused',
    cause: 'the reader forbids voice notes',
    break: tried(['[[audio_as_voice]] Hear.\nMEDIA:out/voice-1.ogg'], ['text'], NO_VOICE),
    shows: /refused the voice note/,
    says: /Leave out \[\[audio_as_voice\]\]/,
    fix: tried(['Hear.\nMEDIA:out/voice-1.ogg'], ['audio'], NO_VOICE),
  },
  {
    code: 'channel/refused',
    cause: 'the reader forbids a voice note that follows a photo',
    break: tried(['[[audio_as_voice]] Hear.\nMEDIA:out/chart.png\nMEDIA:out/voice-1.ogg'], ['photo', 'text'], NO_VOICE),
    shows: /refused the voice note/,
    says: /Leave out \[\[audio_as_voice\]\]/,
    fix: tried(['Hear.\nMEDIA:out/chart.png\nMEDIA:out/voice-1.ogg'], ['photo', 'audio'], NO_VOICE),
  },
  {
    code: 'channel/sent-twice',
    cause: 'the message tool and a MEDIA: line name one file',
    break: tried([sendsPhoto(), 'Again.\nMEDIA:out/chart.png'], ['photo', 'photo']),
    says: /Leave out the MEDIA: line/,
    fix: tried([sendsPhoto(), 'NO_REPLY'], ['photo']),
  },
  {
    code: 'channel/sent-twice',
    cause: 'one of them gives the whole path',
    break: (user) =>
      tried(
        [sendsPhoto({ media: `${user.gateway.workspace}/out/chart.png` }), 'Again.\nMEDIA:out/chart.png'],
        ['photo', 'photo'],
      )(user),
    says: /Leave out the MEDIA: line/,
    fix: tried([sendsPhoto(), 'NO_REPLY'], ['photo']),
  },
  {
    code: 'delivery/file-not-found',
    cause: 'a file that was never written',
    break: tried(['Here.\nMEDIA:out/never.png'], ['text']),
    says: /exists in the session’s project/,
    fix: tried(['Here.\nMEDIA:out/chart.png'], ['photo']),
  },
  {
    code: 'tool/dry-run',
    cause: 'dryRun: true',
    break: tried([sendsPhoto({ dryRun: true }), 'I have sent it.'], ['text']),
    says: /Leave dryRun out/,
    fix: tried([sendsPhoto(), 'I have sent it.'], ['photo', 'text']),
  },
  {
    code: 'turn/failed',
    cause: 'a reply that is only a tag',
    break: tried(['[[reply_to_current]]'], ['text']),
    says: /write some words beside it/,
    fix: tried(['[[reply_to_current]] Yes.'], ['text']),
  },
  {
    code: 'tag/voice-unsupported',
    cause: 'a wav file',
    break: tried(['[[audio_as_voice]] Hear.\nMEDIA:out/note.wav'], ['audio']),
    says: /\.ogg/,
    fix: tried(['[[audio_as_voice]] Hear.\nMEDIA:out/voice-1.ogg'], ['voice']),
  },
  {
    code: 'tag/not-an-id',
    cause: 'an id that is no number',
    break: linked('[[reply_to:msg_1]]', false),
    says: /Write \[\[reply_to_current\]\]/,
    fix: linked('[[reply_to_current]]', true),
  },
  ...[
    ['presentation/dropped', 'a button with only a label', buttons({ label: 'Yes' }), /a value or a url/],
    ['presentation/value-too-long', 'a value of 80 bytes', buttons({ label: 'Yes', value: 'y'.repeat(80) }), /at most 64 bytes/],
    ['presentation/text-dropped', 'a text block beside a message', { type: 'text', text: 'All green.' }, /in the call’s message/],
    ['presentation/invalid-block', 'a table with no caption', { ...TABLE, caption: undefined }, /give a table a caption/],
  ].map(([code, cause, block, says]) => ({
    code,
    cause,
    says,
    break: presented(block),
    fix: presented(TABLE, buttons({ label: 'Yes', value: 'yes' })),
  })),
  {
    code: 'speech/beside-file',
    cause: 'voiceText and a picture in one call',
    untried: 'Telegram’s receipt does not show whether the second call was spoken.',
  },
  {
    code: 'channel/not-sent',
    cause: 'words after a send by the message tool, with the default streaming',
    break: tried([sendsPhoto(), 'It shows this week.'], ['photo']),
    says: /Put those words in the message tool’s message/,
    fix: tried([sendsPhoto({ message: 'Here. It shows this week.' }), 'NO_REPLY'], ['photo']),
    streams: true,
  },
  {
    code: 'delivery/failed',
    cause: 'a file over a channel’s limit',
    break: tried(['Here.\nMEDIA:out/vast.pdf'], ['text']),
    says: /channels\.telegram\.mediaMaxMb to 7 or more, or send a smaller file/,
    fix: tried(['Here.\nMEDIA:out/paper-1.pdf'], ['document']),
  },
  {
    code: 'delivery/outside-allowed-folders',
    cause: 'a file in the state folder, on a channel',
    break: (user) => {
      fs.writeFileSync(`${user.gateway.state}/paper.pdf`, PDF);
      return tried([`Here.\nMEDIA:${user.gateway.state}/paper.pdf`], ['text'])(user);
    },
    says: /Move the file into the workspace/,
    fix: tried(['Here.\nMEDIA:out/paper-1.pdf'], ['document']),
  },
  ...[
    [502, 'Bad Gateway', /again later, unchanged/],
    [429, 'Too Many Requests: retry after 1', /Wait for the time/],
  ].map(([code, description, says]) => ({
    code: 'channel/refused',
    cause: `Telegram answers ${code}`,
    break: tried(['Here.\nMEDIA:out/chart.png'], [], { code, description }),
    says,
    fix: tried(['Here.\nMEDIA:out/chart.png'], ['photo']),
  })),
  {
    code: 'channel/refused',
    cause: 'a photo that is refused again as a document',
    break: tried(['Here.\nMEDIA:out/chart.png'], [], { code: 400, description: 'Bad Request: PHOTO_INVALID_DIMENSIONS' }),
    shows: /also when it was sent as a document/,
    says: /^Save the picture again as a plain PNG or JPEG, at most/,
    fix: tried(['Here.\nMEDIA:out/photo-1.png'], ['photo']),
  },
  {
    code: 'channel/refused',
    cause: 'the reader has blocked the bot',
    break: tried(['Hello.'], [], BLOCKED),
    shows: /403: Forbidden: bot was blocked by the user/,
    says: /unblock the bot/,
    // The gateway first says that it could not confirm its last reply.
    fix: tried(['Hello.'], ['text', 'text']),
  },
].map((row) => ({ ...row, onTelegram: true }));
