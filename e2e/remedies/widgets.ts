import fs from 'node:fs';
import { BROKEN } from '../looks/broken.ts';
import { PICTURE } from './files.ts';

const show = (widget_code, more) => (user) =>
  user.ask({ tools: [{ name: 'show_widget', args: { title: 'Chart', widget_code, ...more } }] }, 'There.');
const embed =
  (html, height = 200) =>
  (user) =>
    user.embed('cv_trial', html, height);
const DATA_PICTURE = `data:image/png;base64,${PICTURE.toString('base64')}`;
const PINNED = { name: 'sales', pin: true, capabilities: { tools: ['sessions.list'] } };

/** Names under .test, and the CDN's, lead to the suite's own server on loopback. */
const blocked = (cause, broken, says, fixed) => ({
  code: 'widget/blocked-resource',
  cause,
  break: show(broken),
  says,
  fix: show(fixed),
});

const declared = (cause, html, says, csp) => ({
  code: 'widget/blocked-resource',
  cause,
  break: (user) => user.app({ html }),
  says,
  fix: (user) => user.app({ html, csp }),
});

const inDark = (play) => async (user) => {
  await user.page.emulateMedia({ colorScheme: 'dark' });
  return play(user);
};

const OLDER_POLICY = (html) => html.replace(/media-src [^;]*/, 'media-src data:');
const AUDIO = '<audio controls src="https://files.example.test/note.wav"></audio>';
const font = (source) => `<style>@font-face{font-family:Own;src:url(${source})}p{font-family:Own,system-ui}</style><p>Words</p>`;

export const WIDGETS = [
  ...BROKEN.map(({ html, fixed, isDocument, ...row }) => {
    const play = (code) => inDark(isDocument ? embed(code, 160) : show(code));
    return { ...row, break: play(html), fix: play(fixed) };
  }),
  blocked(
    'a font in a data: URL',
    font('data:font/woff2;base64,AAAA'),
    /^Use a system font/,
    '<p style="font-family:system-ui">Words</p>',
  ),
  declared('an App’s iframe', '<iframe src="https://files.example.test/rows.json"></iframe>', /frameDomains/, {
    frameDomains: ['https://files.example.test'],
  }),
  {
    code: 'widget/blocked-resource',
    cause: 'a widget that an older release saved',
    async break(user) {
      const { embeds } = await show(AUDIO)(user);
      const saved = fs.readFileSync(`${user.gateway.state}/canvas/documents/${embeds[0].preview.viewId}/index.html`, 'utf8');
      return embed(OLDER_POLICY(saved))(user);
    },
    says: /show the widget again/,
    fix: show(AUDIO),
  },
  {
    code: 'widget/script-error',
    cause: 'a script throws',
    break: embed('<script>total.length</script>'),
    says: /Fix the script/,
    fix: embed('<p>Fine</p><script>"total".length</script>'),
  },
  {
    code: 'widget/script-error',
    cause: 'a script needs eval',
    break: embed('<p>Sum</p><script>new Function("return 1")()</script>'),
    says: /needs no eval/,
    fix: embed('<p>Sum</p><script>(() => 1)()</script>'),
  },
  {
    code: 'widget/script-error',
    cause: 'a script needs storage',
    break: embed('<p>Count</p><script>localStorage.count = 1</script>'),
    says: /state in variables/,
    fix: embed('<p>Count</p><script>let count = 1</script>'),
  },
  {
    code: 'widget/refused-element',
    cause: 'an iframe',
    break: embed('<p>Map</p><iframe></iframe>'),
    says: /Remove the element/,
    fix: embed('<p>Map</p>'),
  },
  {
    code: 'widget/relative-resource',
    cause: 'a script beside the document',
    break: embed('<p>Plot</p><script src="plot.js"></script>'),
    says: /by its url and without a ref/,
    fix({ ask, write, gateway }) {
      write(`${gateway.state}/canvas/documents/cv_trial/plot.js`, 'console.log("Plotted")');
      return ask('[embed url="/__openclaw__/canvas/documents/cv_trial/index.html" /]');
    },
  },
  {
    code: 'widget/clipped',
    cause: 'a tall document',
    break: embed('<body style="margin:0"><div style="height:617px">Tall</div>'),
    says: /height="617"/,
    fix: embed('<body style="margin:0"><div style="height:617px">Tall</div>', 617),
  },
  blocked(
    'a picture',
    '<img src="https://cdn.jsdelivr.net/chart.png">',
    /^Put the picture in a data: URL/,
    `<img src="${DATA_PICTURE}">`,
  ),
  blocked(
    'a fetch',
    '<script>fetch("https://cdn.jsdelivr.net/rows.json").catch(String)</script>',
    /^Write the data into/,
    '<p>9</p><script>const rows = [9]</script>',
  ),
  blocked(
    'a script from elsewhere',
    '<script src="https://files.example.test/plot.js"></script>',
    /cdn\.jsdelivr\.net/,
    '<p>Plot</p><script src="https://cdn.jsdelivr.net/plot.js"></script>',
  ),
  blocked(
    'audio over http',
    '<audio controls src="http://files.example.test/note.wav"></audio>',
    /https address/,
    '<audio controls src="https://files.example.test/note.wav"></audio>',
  ),
  declared(
    'an App’s script',
    '<p>App</p><script src="https://files.example.test/plot.js"></script>',
    /https:\/\/files\.example\.test to _meta\.ui\.csp\.resourceDomains/,
    { resourceDomains: ['https://files.example.test'] },
  ),
  declared(
    'an App’s fetch',
    '<p>App</p><script>fetch("https://files.example.test/rows.json").catch(String)</script>',
    /connectDomains/,
    { connectDomains: ['https://files.example.test'] },
  ),
  {
    code: 'widget/failed-resource',
    cause: 'a wrong address',
    break: show('<p>Plot</p><script src="https://cdn.jsdelivr.net/polt.js"></script>'),
    says: /Correct its address/,
    fix: show('<p>Plot</p><script src="https://cdn.jsdelivr.net/plot.js"></script>'),
  },
  {
    code: 'widget/prompt-dropped',
    cause: 'no click',
    break: show('<p>Hi</p><script>sendPrompt("say More")</script>'),
    says: /from a click handler/,
    async fix(user) {
      const { prompt } = await show('<button onclick="sendPrompt(\'say More\')">More</button>')(user);
      const widget = user.page.locator('iframe').last().contentFrame().locator('iframe').contentFrame();
      await user.chat.nextTurn(() => widget.getByRole('button', { name: 'More' }).click());
      return (await user.chat.turns()).find((turn) => turn.prompt === prompt);
    },
  },
  {
    code: 'widget/grant-refused',
    cause: 'the exec policy denies it',
    config: { tools: { exec: { mode: 'deny' } } },
    break: (user) => show('<p>Sales</p>', PINNED)(user).then((turn) => user.later(turn, 'widget/grant-refused')),
    says: /tools\.exec\.mode to "full"/,
    async fix(user) {
      await user.configure({ tools: { exec: { mode: 'full' } } });
      return show('<p>Sales again</p>', PINNED)(user);
    },
  },
];
