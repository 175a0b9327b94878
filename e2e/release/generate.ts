import * as fc from 'fast-check';

const oneOf = (...choices) => fc.constantFrom(...choices);
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(''));

const reference = oneOf(
  ...['/w/a.png', '/w/My Files/b.ogg', 'out/c.csv', './d.pdf', 'e.png', '~/f.png', '../g.png', '~sam/h.png', 'C:\\w\\i.png'],
  ...['https://example.com/j.png', 'https://example.com/k_(1),', 'http://example.com/l.png', 'https://10.0.0.1/m.png'],
  ...['file:///w/n%20o.png', 'FILE:/w/p.png', 'media://inbound/q', 'pending', '/w/r  s.png'],
);
const quoted = fc.tuple(oneOf('', '', '', '"', "'", '`'), reference).map(([mark, text]) => mark + text + mark);
const tag = oneOf(
  ...[
    '[[reply_to_current]]',
    '[[reply_to:42]]',
    '[[ reply_to : m-7 ]]',
    '[[audio_as_voice]]',
    '[[reply_to_current]',
    '[[reply_to: ]]',
  ],
  ...['[[tts]]', '[[/tts]]', '[[tts:text]]', '[[/tts:text]]', '[[tts:speed=1.2 voice=a]]', '[[tts]] Both [[/tts]]'],
  ...['[[tts:text]]Spoken.[[/tts:text]]', '[[react:👍]]', '[[react_to_current: 🎉 ]]'],
);
const words = oneOf(
  ...[
    'Here it is.',
    'Two  spaces.',
    'Run `npm test` now.',
    'Done. NO_REPLY',
    'NO_REPLY',
    'NO_REPLY',
    '"NO_REPLY"',
    '**NO_REPLY**',
  ],
  ...['<think>Nothing to do.</think>', 'Thinking:', 'I will stay silent.', 'REPLY_SKIP', 'No channel reply.', 'Replied in #ops'],
  ...['Cited\ue200cite\ue202turn0\ue201', '[Mon 2026-09-21 10:00 UTC] Hi', '| a | b |\n|---|---|', '# Title', '<div>'],
);
const embed = oneOf('[embed ref="a" /]', '[embed url="/__openclaw__/canvas/b" height="200" /]', '[embed ref="c"]', '[/embed]');
const image = joined(oneOf('![c](', '![a [b]](', '\\![c]('), reference, oneOf(')', ' "Title")'));
const inline = fc.oneof(words, words, tag, tag, embed, image);
const mediaLine = joined(
  oneOf('MEDIA:', 'MEDIA:', 'Media: '),
  quoted,
  fc.oneof(oneOf('', '', '', ' a caption'), joined(oneOf(' '), fc.oneof(tag, quoted))),
);
const line = joined(
  oneOf(...Array(9).fill(''), ' ', '    ', '\t', '- ', '1. ', '> '),
  fc.oneof(
    inline,
    inline,
    mediaLine,
    mediaLine,
    oneOf('```', '~~~', '```js'),
    joined(inline, oneOf(' ', ''), inline),
    joined(oneOf('`'), inline, oneOf('`')),
  ),
);
const reply = fc
  .array(joined(line, oneOf('\n', '\n', '\n', '\n\n', '\n\n', '\r\n')), { minLength: 1, maxLength: 5 })
  .map((lines) => lines.join('').trimEnd());

const payload = fc.record(
  {
    text: reply,
    mediaUrl: reference,
    mediaUrls: fc.array(reference, { maxLength: 2 }),
    replyToId: oneOf('9'),
    audioAsVoice: fc.boolean(),
  },
  { requiredKeys: ['text'] },
);
const preview = { kind: 'canvas', render: 'url', viewId: 'a', url: '/__openclaw__/canvas/documents/a/index.html' };
const block = fc.oneof(
  { weight: 3, arbitrary: fc.record({ type: oneOf('text', 'text', 'output_text'), text: reply }) },
  oneOf(
    { type: 'canvas' },
    { type: 'canvas', preview },
    { type: 'canvas', preview: { ...preview, sandbox: 'strict', mcpApp: { viewId: 'v' }, boardWidgetName: 'sales' } },
    { type: 'audio', source: { type: 'base64', data: 'AAAA' } },
    { type: 'audio', source: { type: 'url', url: '/w/a.ogg' } },
    { type: 'video', url: '/w/a.mp4' },
  ),
);
const message = fc.record({
  role: oneOf('assistant', 'assistant', 'user'),
  content: fc.array(block, { minLength: 1, maxLength: 2 }),
});

const channelOptions = fc.record({ markdownImages: fc.boolean() });
const vector = fc.oneof(
  fc.record({ kind: oneOf('channel'), input: reply, options: channelOptions }),
  fc.record({ kind: oneOf('channel'), input: payload, options: channelOptions }),
  fc.record({ kind: oneOf('control-ui'), input: reply, options: oneOf({}) }),
  fc.record({ kind: oneOf('control-ui'), input: fc.oneof(reply, message), options: oneOf({}) }),
);

/** Replies, payloads and messages that mix all that a reply can hold. */
export const generatedVectors = async (count, seed) =>
  structuredClone(await fc.sample(vector, { numRuns: count, seed })).map((found, index) => ({
    id: `seed ${seed}, number ${index}`,
    ...found,
  }));
