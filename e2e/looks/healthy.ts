const times = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1)).join('');
const rows = (count) => times(count, (row) => `<div style="height:40px">Row ${row}</div>`);
const table = (width) =>
  `<table style="width:${width}px">${times(3, (row) => `<tr>${times(12, (cell) => `<td>Cell ${row}.${cell}`)}`)}</table>`;

/** Widgets that look right in both themes, each made in another way. */
export const HEALTHY = {
  canvas:
    '<canvas width="300" height="100"></canvas><script>document.querySelector("canvas").getContext("2d").strokeRect(9, 9, 80, 60)</script>',
  svg: '<svg viewBox="0 0 100 40" width="300"><path d="M0 30 40 10 100 25" stroke="teal" fill="none"/></svg>',
  'svg with labels':
    '<svg width="300" height="80"><rect width="120" height="40" fill="#111"/><text x="9" y="25" fill="#fff" color="#111">Sales</text></svg>',
  'coloured boxes': `<div style="display:flex;gap:4px;height:90px;align-items:end">${times(6, (bar) => `<i style="flex:1;height:${bar * 15}%;background:teal"></i>`)}</div>`,
  'open shadow root':
    '<div id="host"></div><script>host.attachShadow({ mode: "open" }).innerHTML = "<h3>Inside</h3><slot></slot>"</script>',
  'closed shadow root':
    '<div id="host"></div><script>host.attachShadow({ mode: "closed" }).innerHTML = "<h3>Inside</h3>"</script>',
  'custom element with slots':
    '<x-card><b slot="title">Title</b>Body</x-card><script>customElements.define("x-card", class extends HTMLElement { connectedCallback() { this.attachShadow({ mode: "open" }).innerHTML = "<header style=\'background:#123;color:#fff\'><slot name=title></slot></header><slot></slot>" } })</script>',
  'list that scrolls': `<div style="height:160px;overflow-y:auto">${rows(20)}</div>`,
  'scroller in a rounded card': `<div style="overflow:hidden;border-radius:12px;border:1px solid gray"><h3>Orders</h3><div style="max-height:120px;overflow:auto">${rows(20)}</div></div>`,
  'table that scrolls sideways': `<div style="overflow-x:auto">${table(1500)}</div>`,
  'fixed layout with a scrolling middle': `<style>html,body{height:100%;margin:0;overflow:hidden}</style><div style="height:300px;display:flex;flex-direction:column"><header>Top</header><main style="flex:1;overflow:auto">${rows(30)}</main><footer>End</footer></div>`,
  'text for screen readers':
    '<p>Total 9</p><span style="position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0);color:#111">A long description for screen readers</span><a href="#end" style="position:absolute;left:-9999px">Skip</a>',
  ellipsis: `<div style="width:160px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis"><b>${times(20, () => 'A long title ')}</b></div>`,
  'line clamp': `<p style="width:220px;display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2;overflow:hidden">${times(40, () => 'Some words. ')}</p>`,
  carousel: `<div style="width:300px;overflow:hidden"><div style="display:flex">${times(4, (slide) => `<section style="flex:0 0 100%">Slide ${slide}</section>`)}</div></div>`,
  'strip of cards with arrows': `<div><button>‹</button><div style="width:400px;overflow:hidden"><div style="display:flex">${times(9, (card) => `<p style="flex:0 0 130px">Card ${card}</p>`)}</div></div><button>›</button></div>`,
  ticker: `<style>@keyframes go{to{transform:translateX(-100%)}}</style><div style="overflow:hidden;white-space:nowrap"><div style="display:inline-block;animation:go 30s linear infinite">${times(40, (item) => `News item ${item} · `)}</div></div>`,
  'closed details': `<details><summary>More</summary>${rows(20)}</details>`,
  'show more': `<div style="max-height:80px;overflow:hidden">${rows(10)}</div><button>Show more</button>`,
  accordion: `<button>First</button><div style="max-height:0;overflow:hidden;transition:max-height .2s">${rows(5)}</div>`,
  tabs: '<nav><button>One</button><button>Two</button></nav><section>First page</section><section hidden>Second page</section>',
  'draws after two seconds': '<div id="root"></div><script>setTimeout(() => (root.textContent = "Drawn late"), 2000)</script>',
  'loads for two seconds': '<p id="out">Loading…</p><script>setTimeout(() => (out.textContent = "9 builds"), 2000)</script>',
  'fades in': '<style>@keyframes in{from{opacity:0}}</style><h2 style="animation:in 1s 1s backwards">Welcome</h2>',
  'dark text on its own card':
    '<div style="background:#fff;color:#111;padding:12px">Black on white</div><div style="background:#111;color:#fff;padding:12px">White on black</div>',
  'text on a gradient':
    '<div style="background:linear-gradient(#fde,#def);color:#111;padding:20px">Soft</div><h1 style="background:linear-gradient(90deg,red,blue);background-clip:text;color:transparent">Bold</h1>',
  'label over a bar':
    '<div style="position:relative;height:30px"><div style="position:absolute;inset:0;background:gold"></div><span style="position:relative;color:#111">80 percent</span></div><div style="position:relative;height:30px"><div style="position:absolute;inset:0;background:navy"></div><span style="position:relative;color:#fff">20 percent</span></div>',
  form: '<form><label>Name <input value="Sam"></label><select><option>One<option>Two</select><progress value=".4"></progress><button disabled>Send</button></form>',
  'drawn by a pseudo-element':
    '<style>.dot::before{content:"";display:block;width:40px;height:40px;border-radius:50%;background:teal}</style><div class="dot"></div>',
  'clock with a tooltip and a warning':
    '<div style="position:relative;overflow:hidden;padding:9px"><time id="now"></time><span style="position:absolute;top:100%">Your local time</span></div><script>const tick = () => (now.textContent = new Date().toISOString()); tick(); setInterval(tick, 50); console.warn("No zone was given")</script>',
};

export const LARGE = `<div style="height:300px;overflow:auto"></div><script>document.querySelector("div").innerHTML = "<p><b>Row</b> <i>of many</i></p>".repeat(16_667)</script>`;

export { rows, table };
