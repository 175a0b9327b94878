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
const HTML_TAG = /<(\/?[a-z]\w*)[^<>]{0,500}>/gi;
const BREAKING_TAG = /^(?:\/?(?:br|p|div|h[1-6]|summary|details)|\/li)$/i;
const SPOILER = /\|\|([^|]+)\|\|/g;
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/gu;
const NARROWEST_COLUMN = 3;

const withoutHtml = (html: string) =>
  html.replace(HTML_TAG, (_, name: string) => (BREAKING_TAG.test(name) ? '\n' : name.toLowerCase() === 'li' ? '• ' : ''));

const widthOf = (cell: string) => [...cell].length + (cell.match(WIDE)?.length ?? 0);

/** A table is sent as code, with its columns lined up. */
function tableOf([head = [], ...body]: string[][]): string {
  const widths = head.map((_, column) =>
    [head, ...body].reduce((widest, row) => Math.max(widest, widthOf(row[column] ?? '')), NARROWEST_COLUMN),
  );
  const lineOf = (row: string[]) =>
    `| ${row.map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell))).join(' | ')} |`;
  return [head, widths.map((width) => '-'.repeat(width)), ...body].map(lineOf).join('\n');
}

class Writer implements VisibleText {
  text = '';
  readonly markup = new Map<number, number>();
  /** For each open list, the number of its next item, or nothing for bullets. */
  readonly #lists: (number | undefined)[] = [];
  #pendingBreak = '';
  /** The rows of the open table. */
  #rows?: string[][];

  write(token: Token): void {
    const { type, content, children, info } = token;
    if (this.#rows || type === 'table_open') {
      this.#tabulate(token);
      return;
    }
    if (Object.hasOwn(TAGS, type)) this.#wrap(`<${TAGS[type]}></${TAGS[type]}>`);
    if (type === 'link_open') this.#wrap(`<a href="${token.attrGet('href')}"></a>`);
    if (type === 'inline' || type === 'image') this.#writeInline(children ?? []);
    else if (type === 'text' || type === 'text_special') this.#add(content.replace(SPOILER, '$1'));
    else if (type === 'code_inline') this.#add(content, '<code></code>');
    else if (type === 'html_inline') this.#addTag(withoutHtml(content));
    else if (type === 'softbreak' || type === 'hardbreak') this.#add('\n');
    else if (type === 'html_block')
      this.#addBlock(
        withoutHtml(content)
          .replace(/\n{3,}/g, '\n\n')
          .trim(),
      );
    else if (type === 'fence' || type === 'code_block')
      this.#addBlock(content, `<pre><code${info && ` class="language-${info}"`}></code></pre>`);
    else if (type === 'hr') this.#addBlock('───');
    else this.#arrange(token);
  }

  /** A tag that becomes a line break takes the blanks beside it. */
  #writeInline(tokens: Token[]): void {
    const breaks = (token?: Token) => token?.type === 'html_inline' && withoutHtml(token.content) === '\n';
    for (const [index, token] of tokens.entries()) {
      if (token.type === 'text' && breaks(tokens[index - 1])) token.content = token.content.trimStart();
      if (token.type === 'text' && breaks(tokens[index + 1])) token.content = token.content.trimEnd();
      if (token.content || token.type !== 'text') this.write(token);
    }
  }

  #tabulate(token: Token): void {
    const rows = this.#rows ?? [];
    this.#rows = token.type === 'table_close' ? undefined : rows;
    if (token.type === 'tr_open') rows.push([]);
    if (token.type === 'inline') rows.at(-1)?.push(textOfTokens([token]).text);
    if (!this.#rows) this.#addBlock(tableOf(rows), '<pre><code></code></pre>');
  }

  #arrange(token: Token): void {
    const { type, hidden } = token;
    if (type.endsWith('list_open'))
      this.#lists.push(type === 'ordered_list_open' ? Number(token.attrGet('start') ?? 1) : undefined);
    else if (type.endsWith('list_close')) this.#lists.pop();
    else if (type === 'list_item_open') this.#openItem();
    if (/^(?:paragraph|heading|\w+_list)_close$/.test(type))
      this.#pendingBreak = hidden || (type.includes('list') && this.#lists.length) ? '\n' : '\n\n';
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

  #addTag(meaning: string): void {
    if (meaning === '\n') this.#pendingBreak = `${this.#pendingBreak}\n`.slice(0, 2);
    else if (meaning) this.#add(meaning);
  }

  #addBlock(text: string, tags?: string): void {
    this.#add(text.trimEnd(), tags);
    this.#pendingBreak = '\n\n';
  }
}

function textOfTokens(tokens: Token[]): VisibleText {
  const writer = new Writer();
  for (const token of tokens) writer.write(token);
  return { text: writer.text.trimEnd(), markup: writer.markup };
}

export const visibleTextOf = (text: string): VisibleText => textOfTokens(markdown.parse(text, {}));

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
