import { rows, table } from './healthy.ts';

const bars = (style) =>
  `<style>.bar{height:100%;width:30px;display:inline-block;background:teal}</style><div style="${style}"><div class="bar"></div><div class="bar"></div></div>`;
const page = (overflow) => `<style>html,body{height:100%;overflow:${overflow}}</style>${rows(20)}`;
const loads = (script) => `<p id="out">Loading…</p><script>${script}</script>`;

/** Each is wrong in the dark theme. `shows` is in its finding's message, `says` in its advice, and `fixed` follows that advice. */
export const BROKEN = [
  {
    code: 'widget/blank',
    cause: 'an empty root',
    html: '<div id="root"></div>',
    shows: /`div#root` is empty/,
    says: /Put the content in that element/,
    fixed: '<div id="root">9 builds</div>',
  },
  {
    code: 'widget/blank',
    cause: 'bars with no sized ancestor',
    html: bars(''),
    shows: /`div\.bar` has `height: 100%`/,
    says: /or its parent a size in px/,
    fixed: bars('height:80px'),
  },
  {
    code: 'widget/blank',
    cause: 'content that is never revealed',
    html: '<main style="opacity:0">9 builds</main>',
    shows: /`main` has `opacity: 0`/,
    says: /Remove that style/,
    fixed: '<main>9 builds</main>',
  },
  {
    code: 'widget/blank',
    cause: 'an endless “Loading…”',
    html: loads('new Promise(() => {}).then(() => (out.textContent = "9 builds"))'),
    shows: /still shows only “Loading…”/,
    says: /write its data into the script/,
    fixed: loads('out.textContent = "9 builds"'),
  },
  {
    code: 'widget/clipped',
    cause: 'twenty rows in a page that does not scroll',
    isDocument: true,
    html: page('hidden'),
    shows: /px below what it shows, from “Row \d+” on: `html` has `height: 100%; overflow: hidden`/,
    says: /overflow-y: auto/,
    fixed: page('hidden auto'),
  },
  {
    code: 'widget/clipped',
    cause: 'a wide table',
    html: `<div class="frame" style="overflow:hidden">${table(1500)}</div>`,
    shows: /px beside what it shows.*`div\.frame` has `overflow: hidden`/,
    says: /overflow-x: auto/,
    fixed: `<div class="frame" style="overflow-x:auto">${table(1500)}</div>`,
  },
  {
    code: 'widget/unreadable',
    cause: 'dark text in the dark theme',
    html: '<style>.card{color:#111}</style><div class="card"><p>9 builds</p></div>',
    shows: /“9 builds”.*`div\.card` has `color: #111111`/,
    says: /var\(--text\)/,
    fixed: '<style>.card{color:var(--text)}</style><div class="card"><p>9 builds</p></div>',
  },
  {
    code: 'widget/logged-error',
    cause: 'an error that is caught',
    html: loads('try { out.textContent = JSON.parse("{") } catch (error) { console.error(error) }'),
    shows: /logged the error “SyntaxError/,
    says: /Fix the error/,
    fixed: loads('try { out.textContent = JSON.parse("9") } catch (error) { console.error(error) }'),
  },
  {
    code: 'widget/dialog-suppressed',
    cause: 'confirm()',
    html: '<p>Orders</p><script>confirm("Delete all?")</script>',
    shows: /called confirm\(\) with “Delete all\?”.*got false/,
    says: /<dialog> element/,
    fixed: '<p>Orders</p><dialog open>Delete all?</dialog>',
  },
];
