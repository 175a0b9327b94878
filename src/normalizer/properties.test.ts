import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { RELEASES } from '../openclaw/releases.ts';
import { damagedReplies, wordsIn } from '../testing/damaged-replies.ts';
import { withAllFixes } from './fix-all.ts';
import { normalize } from './normalize.ts';

const PIECES = [
  ...[
    '\n',
    '\n',
    '\n\n',
    '\r\n',
    ' ',
    '    ',
    '\t',
    '`',
    '\n```\n',
    '> ',
    '- ',
    '**',
    '"',
    "'",
    '(',
    ')',
    ',',
    '[',
    ']',
    '|',
    '\\',
    '\u200b',
    '\ud800',
    '…',
    'word',
  ],
  ...[
    '\nMEDIA:',
    '\nMEDIA:',
    'MEDIA :',
    'media: ',
    '/a.png',
    '/My Files/b.ogg',
    '../c.png',
    'd.pdf',
    'http://example.com/e.png',
    'https://example.com/f?sig=1,',
    '![x](',
    'file:///g%20.png',
  ],
  ...[
    '[[reply_to_current]]',
    '[[reply_to:1]]',
    '[[reply_to:2]]',
    '[[audio_as_voice]]',
    '[[reply_to_current]',
    '[[audio-as-voice]]',
    '[[reply_to:',
  ],
  ...[
    '[embed ',
    '[embed ref="a"',
    '[view ref="a"',
    ' ref=b',
    ' url="/x"',
    ' height="9px"',
    ' title="[t]"',
    ' target="x"',
    ' src="/y"',
    ' /]',
    '[/embed]',
  ],
];
const reply = fc.array(fc.constantFrom(...PIECES), { maxLength: 14 }).map((pieces) => pieces.join(''));
const options = fc.record({
  release: fc.constantFrom(...RELEASES),
  surface: fc.constantFrom('control-ui', 'channel'),
  markdownImages: fc.boolean(),
});
const holds = (input, check, numRuns = 3000) => fc.assert(fc.property(input, options, check), { seed: 2026, numRuns });

test('never throws, on any string or JSON value', () => {
  const shaped = fc.record({
    role: fc.constantFrom('assistant', 'user', undefined),
    content: fc.array(
      fc.record({
        type: fc.constantFrom('text', 'canvas', 'attachment', 'audio'),
        text: fc.jsonValue(),
        preview: fc.jsonValue(),
      }),
    ),
    mediaUrls: fc.jsonValue(),
  });
  return holds(fc.oneof(reply, fc.string({ unit: 'binary' }), fc.jsonValue(), shaped), (input, settings) => {
    expect(normalize(input, settings).text).toBeTypeOf('string');
  });
});

test('spans and fixes lie inside the text', () => {
  return holds(reply, (text, settings) => {
    const { directives, problems } = normalize(text, settings);
    expect(problems.filter(({ span }) => !span)).toEqual([]);
    for (const { start, end } of [...directives, ...problems].flatMap(({ span, fix }) => [span, fix ?? span])) {
      expect(0 <= start && start <= end && end <= text.length).toBe(true);
    }
  });
});

/** Ways to get a directive wrong, each with what its author meant. */
const file = fc.constantFrom('/data/a.png', 'out/b.ogg', '~/c.pdf', 'https://example.com/d.png');
const ref = fc.constantFrom('cv_1', 'status');
const ONE_FILE = [
  (path) => `**MEDIA:${path}**`,
  (path) => `- MEDIA:${path}`,
  (path) => `> MEDIA:${path}`,
  (path) => `Here it is: MEDIA:${path}`,
  (path) => `MEDIA：${path}`,
  (path) => `MEDIA:${path} (the final one)`,
  (path) => `MEDIA:“${path}”`,
  (path) => `MEDIA:\n${path}`,
  (path) => `![A picture](${path})`,
];
const ONE_EMBED = [
  (id) => `[embed ref="${id}"]`,
  (id) => `[embed ref=${id} /]`,
  (id) => `[embed ref=“${id}” /]`,
  (id) => `[view ref="${id}" /]`,
  (id) => `[embed id="${id}" /]`,
  (id) => `[embed ref="${id}" title="A [b]" /]`,
  (id) => `[embed ref="${id}" target="tool_card" /]`,
];
const slip = fc.oneof(
  fc.tuple(fc.constantFrom(...ONE_FILE), file).map(([write, path]) => ({ text: write(path), files: [path] })),
  fc.tuple(fc.constantFrom(...ONE_EMBED), ref).map(([write, id]) => ({ text: write(id), refs: [id] })),
  fc.constantFrom('Some words.', '```\nMEDIA:/example.png\n```').map((text) => ({ text })),
);

test('once every fix is made, a reply has the files and embeds that its author meant', () => {
  const slips = fc.uniqueArray(slip, { selector: ({ files, text }) => files?.[0] ?? text, minLength: 1, maxLength: 5 });
  const check = (parts) => {
    const { attachments, canvases } = normalize(withAllFixes(parts.map(({ text }) => text).join('\n\n'), {}));
    expect(attachments.map(({ source }) => source)).toEqual(parts.flatMap(({ files = [] }) => files));
    expect(canvases.map(({ preview }) => preview.viewId)).toEqual(parts.flatMap(({ refs = [] }) => refs));
  };
  return fc.assert(fc.property(slips, check), { seed: 2026, numRuns: 1000 });
});

test('one slip in a healthy reply is a problem, and its fix brings back every directive and word', () => {
  const readingOf = (text) => {
    const { attachments, canvases, replyToCurrent, problems, text: visible } = normalize(text);
    return { attachments, canvases, replyToCurrent, problems, words: wordsIn(visible) };
  };
  const check = ({ healthy, damaged }) => {
    expect(normalize(damaged).problems.filter(({ severity }) => severity !== 'info')).not.toEqual([]);
    expect(readingOf(withAllFixes(damaged, {}))).toEqual({ ...readingOf(healthy), problems: [] });
  };
  return fc.assert(fc.property(damagedReplies, check), { seed: 2026, numRuns: 600 });
});
