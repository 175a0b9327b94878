import MarkdownIt from 'markdown-it';

const markdown = new MarkdownIt({ html: true });
type Token = ReturnType<typeof markdown.parse>[number];

/** Markdown as a reader sees it where a channel renders it as HTML. */
export interface VisibleText {
  text: string;
  /** The characters of markup that are sent besides, by the position at which they stand. */
  markup: Map<number, number>;
}

const TAGS: Record<string, string> = { strong_open: 'b', em_open: 'i', s_open: 's', blockquote_open: 'blockquote' };
/** A tag is either rendered or removed. */
const HTML_TAG = /<\/?[a-z][^<>]{0,500}>/gi;

class Writer implements VisibleText {
  text = '';
  readonly markup = new Map<number, number>();
  /** For each open list, the number of its next item, or nothing for bullets. */
  readonly #lists: (number | undefined)[] = [];
  #pendingBreak = '';

  write(token: Token): void {
    const { type, content, children, info } = token;
    if (Object.hasOwn(TAGS, type)) this.#wrap(`<${TAGS[type]}></${TAGS[type]}>`);
    if (type === 'link_open') this.#wrap(`<a href="${token.attrGet('href')}"></a>`);
    if (type === 'inline' || type === 'image') for (const child of children ?? []) this.write(child);
    else if (type === 'text' || type === 'text_special') this.#add(content);
    else if (type === 'code_inline') this.#add(content, '<code></code>');
    else if (type === 'html_inline') this.#add(content.replace(HTML_TAG, ''));
    else if (type === 'softbreak' || type === 'hardbreak') this.#add('\n');
    else if (type === 'html_block') this.#addBlock(content.replace(HTML_TAG, ''));
    else if (type === 'fence' || type === 'code_block')
      this.#addBlock(content, `<pre><code${info && ` class="language-${info}"`}></code></pre>`);
    else if (type === 'hr') this.#addBlock('───');
    else this.#arrange(token);
  }

  #arrange(token: Token): void {
    const { type, hidden } = token;
    if (type.endsWith('list_open'))
      this.#lists.push(type === 'ordered_list_open' ? Number(token.attrGet('start') ?? 1) : undefined);
    else if (type.endsWith('list_close')) this.#lists.pop();
    else if (type === 'list_item_open') this.#openItem();
    if (/^(?:paragraph|heading|table|\w+_list)_close$/.test(type))
      this.#pendingBreak = hidden || (type.includes('list') && this.#lists.length) ? '\n' : '\n\n';
    else if (type === 'tr_close') this.#pendingBreak = '\n';
    else if (type === 'th_close' || type === 'td_close') this.#pendingBreak = ' | ';
  }

  #openItem(): void {
    const number = this.#lists.pop();
    this.#add('  '.repeat(this.#lists.length) + (number === undefined ? '• ' : `${number}. `));
    this.#lists.push(number === undefined ? undefined : number + 1);
  }

  #wrap(tags: string): void {
    const at = this.text.length + this.#pendingBreak.length;
    if (tags) this.markup.set(at, (this.markup.get(at) ?? 0) + tags.length);
  }

  #add(text: string, tags = ''): void {
    this.#wrap(tags);
    this.text += this.#pendingBreak + text;
    this.#pendingBreak = '';
  }

  #addBlock(text: string, tags?: string): void {
    this.#add(text.trimEnd(), tags);
    this.#pendingBreak = '\n\n';
  }
}

export function visibleTextOf(written: string): VisibleText {
  const writer = new Writer();
  for (const token of markdown.parse(written, {})) writer.write(token);
  return { text: writer.text.trimEnd(), markup: writer.markup };
}

const ESCAPED_LENGTHS: Record<string, number> = { '&': 5, '<': 4, '>': 4 };

/** Cuts a text so that no piece, with its markup, is over a limit: at a line's end, or else at a space, or else anywhere. */
export function chunksOf({ text, markup }: VisibleText, limit: number): string[] {
  const chunks: string[] = [];
  for (let start = 0; start < text.length; ) {
    let end = start;
    for (let sent = 0; end < text.length; end++) {
      sent += (ESCAPED_LENGTHS[text.charAt(end)] ?? 1) + (markup.get(end) ?? 0);
      if (sent > limit && end > start) break;
    }
    const window = text.slice(start, end);
    const lastBreak = end < text.length ? [window.lastIndexOf('\n'), window.lastIndexOf(' ')].find((at) => at > 0) : undefined;
    const chunk = window.slice(0, lastBreak === undefined ? undefined : lastBreak + 1);
    chunks.push(chunk.trim());
    start += chunk.length;
  }
  return chunks.filter(Boolean);
}
