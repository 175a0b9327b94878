import { asker, expect, OPENCLAW, test, WITH_TOOLS } from '../support/test.ts';

test.use({ openclaw: WITH_TOOLS, withPanel: false });

const call = (name, args = {}) => ({ tools: [{ name, args }] });
const words = (text) => [{ type: 'text', text }];
const plugin = (result) => call('give', { result: { content: words('Ready.'), ...result } });
const server = (result) => call('viz__give', { result });
const send = (args) => call('message', { action: 'send', ...args });
const widget = (title, widget_code) => call('show_widget', { title, widget_code });
const PICTURE = { type: 'image', mimeType: 'image/png', data: OPENCLAW.files['out/chart.png'].toString('base64') };

/** The model's replies in each turn. */
const TURNS = [
  ['Yes.'],
  ['# Plan\n\n1. Build\n2. Ship\n\n- **bold**\n- _slanted_\n- ~~gone~~'],
  ['| Day | Builds |\n|---|--:|\n| Mon | 9 |\n| Tue | 14 |'],
  ['Run this:\n\n```sh\nnpm test -- --watch\n```\n\nThen `git push`.'],
  ['> A quotation\n>\n> over two lines\n\n---\n\nAnd [a link](docs/guide.md).'],
  ['こんにちは。今日は晴れです。'],
  ['مرحبا، هذا هو التقرير.'],
  ['👍'],
  ['42'],
  ['The area is $\\pi r^2$, and 3 < 5 && 5 > 3.'],
  ['- [x] Done\n- [ ] Not yet\n\n<details><summary>More</summary>Hidden words.</details>'],
  ['{"status":"green","builds":9}'],
  [Array.from({ length: 150 }, (_, line) => `Line ${line} of a long answer that history will cut short.`).join('\n\n')],
  ['To attach a file, write `MEDIA:out/chart.png` on a line of its own.'],
  [{ thinking: 'The user wants a number.', text: 'Seven.' }],
  ['[[reply_to_current]] That one.'],
  ['The chart.\n\nMEDIA:out/chart.png'],
  ['MEDIA:out/chart.png'],
  ['The numbers.\nMEDIA:out/report.csv'],
  ['Both.\nMEDIA:out/chart.png\nMEDIA:./out/report.csv'],
  ['[[audio_as_voice]] Listen.\nMEDIA:out/note.wav'],
  ['A tone.\nMEDIA:out/note.wav'],
  ['The status.\n[embed ref="cv_status" title="Status" /]'],
  ['[embed ref="cv_report" title="Report" height="220" /]'],
  ['All of it.\n[embed ref="cv_status" /]\nMEDIA:out/chart.png'],
  [widget('Total', '<p>9 builds</p>'), 'There.'],
  [
    widget('Clock', '<output></output><script>document.querySelector("output").value = "Noon"; console.log("drawn")</script>'),
    'Noon.',
  ],
  [call('viz__chart', { total: 9 }), 'The App is above.'],
  [call('exec', { command: 'echo hello' }), 'It printed hello.'],
  [call('exec', { command: 'exit 3' }), 'The command failed, as expected.'],
  [call('read', { path: 'out/report.csv' }), 'Tuesday had the most.'],
  [call('read', { path: 'out/chart.png' }), 'It is an icon.'],
  [call('read', { path: 'out/absent.txt' }), 'There is no such note.'],
  [call('write', { path: 'notes.txt', content: 'Remember.' }), 'Saved.'],
  [call('write', { path: 'out/new.txt', content: 'New.' }), 'Written.\nMEDIA:out/new.txt'],
  [{ text: 'Let me look.', ...call('exec', { command: 'ls out' }) }, 'There are four files.'],
  [{ tools: [...call('exec', { command: 'pwd' }).tools, ...call('read', { path: 'out/report.csv' }).tools] }, 'Both ran.'],
  [call('session_status'), 'All is well.'],
  [plugin({ details: { degrees: 21, sky: 'clear' } }), 'It is 21 degrees.'],
  [plugin({}), 'The plugin is ready.'],
  [plugin({ details: { largest: { path: '/home/me/holiday.mp4', bytes: 9e8 } } }), 'The holiday film is the largest.'],
  [plugin({ content: words('{"rows":[{"id":1,"url":"/issues/1"}]}') }), 'One issue is open.'],
  [plugin({ content: [PICTURE] }), 'The picture is above.'],
  [server({}), 'The server is ready.'],
  [server({ structuredContent: { total: 9, currency: 'EUR' } }), 'Nine euros.'],
  [server({ content: words('3 rows: a, b, c') }), 'Three rows.'],
  [server({ content: [PICTURE] }), 'The server drew this.'],
  [send({ message: 'Sent by the tool.' }), 'NO_REPLY'],
  [send({ message: 'The chart, by the tool.', media: 'out/chart.png' }), 'NO_REPLY'],
  [send({ message: 'Working on it.', final: false }), 'And now it is done.'],
];

test('of fifty varied healthy turns, none raises an alarm and at most one is unknown', async ({ chat }) => {
  test.slow();
  const turns = [];
  for (const replies of TURNS) turns.push(await asker(chat)(...replies));
  const unticked = turns.filter(({ status }) => status !== 'ok');
  const summary = JSON.stringify(
    unticked.map(({ prompt, status, problems, unknowns }) => ({ prompt, status, problems, unknowns })),
    null,
    1,
  );
  console.log(`${turns.length - unticked.length} of ${turns.length} healthy turns are ok.`, unticked.length ? summary : '');
  expect(turns).toHaveLength(50);
  expect([[], ['unknown']], summary).toContainEqual(unticked.map(({ status }) => status));
});
