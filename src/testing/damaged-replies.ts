import * as fc from 'fast-check';

const { constantFrom, record, oneof, tuple, array } = fc;
const words = array(constantFrom('weekly', 'builds', 'Quarterly', 'numbers', 'rose', 'größer', 'again'), {
  minLength: 1,
  maxLength: 3,
}).map((all) => all.join(' '));
const quoted = (path) => (path.includes(' ') ? `"${path}"` : path);

/** Each is a healthy spelling, and then ways to get it wrong. `caption` is words that have to stay. */
const FILE = [
  ({ path, caption }) => `${caption}\nMEDIA:${quoted(path)}`,
  ({ path, caption }) => `${caption}\n**MEDIA:${path}**`,
  ({ path, caption }) => `${caption}\n- MEDIA:${quoted(path)}`,
  ({ path, caption }) => `${caption}: MEDIA:${quoted(path)}`,
  ({ path, caption }) => `> MEDIA:${quoted(path)} ${caption}`,
  ({ path, caption }) => `${caption}\nMEDIA：${quoted(path)}`,
  ({ path, caption }) => `${caption}\nMEIDA:${quoted(path)}`,
  ({ path, caption }) => `${caption}\nMEDIA_PATH: ${quoted(path)}`,
  ({ path, caption }) => `${caption}\nATTACHMENT: ${path}`,
  ({ path, caption }) => `${caption} [media attached: ${path} (image/png)]`,
  ({ path, caption }) => `${caption}\n<MEDIA:${path}>`,
  ({ path, caption }) => `![${caption}](<${path}>)`,
  ({ path, caption }) => `![](<${path}> "${caption}")`,
  ({ path, caption }) => `${caption}\n<qqfile>${path}</qqfile>`,
  ({ path, caption }) => (path.includes(' ') ? `${caption}\n1. MEDIA:"${path}"` : `MEDIA:${path} "${caption}"`),
  ({ path, caption }) => (path.includes(' ') ? `${caption}\n_MEDIA:${path}_` : `MEDIA:${path} (${caption})`),
  ({ path, caption }) => JSON.stringify({ text: caption, mediaUrl: path }),
];
const EMBED = [
  ({ ref, title }) => `[embed ref="${ref}" title="${title}" /]`,
  ({ ref, title }) => `[embed ref="${ref}" title="${title}"]`,
  ({ ref, title }) => `[embed ref="${ref}" title="${title}"`,
  ({ ref, title }) => `[embed ref=${ref} title="${title}" /]`,
  ({ ref, title }) => `[embed ref="${ref}" title=${title} /]`,
  ({ ref, title }) => `[embed title=“${title}” ref="${ref}" /]`,
  ({ ref, title }) => `<embed ref="${ref}" title="${title}" />`,
  ({ ref, title }) => `[[embed ref="${ref}" title="${title}"]]`,
  ({ ref, title }) => `[[embed ref="${ref}" title="${title}" /]]`,
  ({ ref, title }) => `embed ref="${ref}" title="${title}" /]`,
  ({ ref, title }) => `[embedref="${ref}" title="${title}" /]`,
  ({ ref, title }) => `[view ref="${ref}" title="${title}" /]`,
  ({ ref, title }) => `[embed id="${ref}" title="${title}" /]`,
  ({ ref, title }) => `[embed ref="${ref}" caption="${title}" /]`,
  ({ ref, title }) => `[embed ref="/__openclaw__/canvas/documents/${ref}/index.html" title="${title}" /]`,
];
const TAG = [
  '[[reply_to_current]]',
  '[[reply_to_curent]]',
  '[[reply-to-current]]',
  '[reply_to_current]',
  '[[reply_to_current]',
  'reply_to_current]]',
  '{{reply_to_current}}',
  '\\[\\[reply\\_to\\_current\\]\\]',
  '［［reply_to_current］］',
];

const slipOf = (part, ways) => fc.integer({ min: 1, max: ways.length - 1 }).map((way) => ({ [part]: way }));

/** A reply with a tag, a file and two embeds, as it should be and with one slip in it. */
export const damagedReplies = tuple(
  record({
    path: constantFrom('/data/a.png', 'out/b.pdf', 'out/annual report.pdf'),
    caption: words,
    title: words,
    before: words,
    between: words,
  }),
  oneof(slipOf('file', FILE), slipOf('embed', EMBED), slipOf('tag', TAG), fc.constant({ joint: ' ' })),
).map(([parts, slip]) => {
  const write = ({ file = 0, embed = 0, tag = 0, joint = '\n' }) =>
    `${TAG[tag]} ${parts.before}\n\n${FILE[file](parts)}${joint}${EMBED[embed]({ ...parts, ref: 'cv_1' })}\n${parts.between}\n[embed ref="cv_2" /]`;
  return { healthy: write({}), damaged: write(slip) };
});

/** The words of a text, in any order. */
export const wordsIn = (text) => text.match(/\p{L}+/gu)?.sort();
