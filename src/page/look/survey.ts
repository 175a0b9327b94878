import { alphaOf, colourOf, hexOf, isAllButInvisible } from './colour.ts';
import { type Box, frameScope, isInReach, type Scope, scopeOf } from './scope.ts';

const MOST_NODES = 5000;
const MOST_MILLISECONDS = 30;
const DEEPEST = 200;
const MOST_SUSPECTS = 20;
const LONGEST_TEXT = 2000;

/** These draw themselves, and what they hold is not laid out as other content is. */
const SELF_DRAWN = /^(?:canvas|img|video|audio|iframe|object|embed|input|select|textarea|progress|meter|hr|math|svg)$/;

export interface Piece {
  text: string;
  box: Box;
  scope: Scope;
}

/** One bounded walk over the document as it is drawn, through open shadow roots. It only reads. */
export class Survey {
  text = '';
  /** The walk stopped at its limit. */
  isPartial = false;
  readonly painted: { element: Element; box: Box }[] = [];
  readonly shadowRoots: ShadowRoot[] = [];
  /** Text that a box hides without scrolling: the first piece for each box and direction, and how far the last one reaches. */
  readonly cut: (Piece & { clipper: Element; isSideways: boolean; pixels: number })[] = [];
  /** Text of nearly the colour of its ancestors' background. */
  readonly faint: Piece[] = [];
  /** What could explain an empty frame. */
  readonly hidden: { element: Element; style: string }[] = [];
  readonly flat: Element[] = [];
  readonly empty: Element[] = [];
  readonly #frame = frameScope();
  readonly #range = new Range();
  readonly #deadline: number;
  #nodes = 0;

  constructor() {
    // Layout that was due anyway does not count against the limit.
    document.documentElement.getBoundingClientRect();
    this.#deadline = performance.now() + MOST_MILLISECONDS;
    this.#visit(document.documentElement, this.#frame, 0);
    this.text = this.text.replace(/\s+/g, ' ').trim().slice(0, LONGEST_TEXT);
  }

  #visit(element: Element, parent: Scope, depth: number): void {
    if (/^(?:head|script|style|template|noscript|link|meta|title)$/.test(element.localName)) return;
    const style = getComputedStyle(element);
    const box = element.getBoundingClientRect();
    const hiding = hidingStyle(style, box, element === this.#frame.element);
    if (hiding) return void this.hidden.push({ element, style: hiding });
    const scope = scopeOf(element, style, box, parent, this.#frame);
    if (style.visibility !== 'visible') this.hidden.push({ element, style: `visibility: ${style.visibility}` });
    else if (paints(element, style, parent)) this.#notePaint(element, box, scope);
    if (SELF_DRAWN.test(element.localName)) return;

    if (element.shadowRoot) this.shadowRoots.push(element.shadowRoot);
    else if (!element.firstElementChild && !element.textContent.trim()) this.empty.push(element);
    const breaks = style.display.startsWith('inline') && element.localName !== 'br' ? '' : ' ';
    this.text += breaks;
    for (const child of childrenOf(element)) {
      // The clock is read only after some nodes, so that a busy machine still judges a small widget.
      this.isPartial ||=
        ++this.#nodes > MOST_NODES || depth > DEEPEST || (this.#nodes > 500 && performance.now() > this.#deadline);
      if (this.isPartial) return;
      if (child instanceof Element) this.#visit(child, scope, depth + 1);
      else if (child instanceof Text && style.visibility === 'visible') this.#visitText(child, style, scope);
    }
    this.text += breaks;
  }

  #notePaint(element: Element, box: DOMRect, scope: Scope): void {
    if (!box.width || !box.height) this.flat.push(element);
    else if (isInReach(box, scope)) {
      this.painted.push({ element, box });
      if (element.localName === 'svg')
        this.text += ` ${Array.from(element.querySelectorAll('text'), (label) => label.textContent).join(' ')} `;
    }
  }

  #visitText(node: Text, style: CSSStyleDeclaration, scope: Scope): void {
    const text = node.data.slice(0, LONGEST_TEXT);
    if (!text.trim()) return void (this.text += ' ');
    this.#range.selectNodeContents(node);
    const box = this.#range.getBoundingClientRect();
    if (!box.width) return;
    const piece = { text, box, scope };
    if (!scope.moves) this.#noteCut(piece, Number.parseFloat(style.fontSize));
    if (!isInReach(box, scope)) return;
    const shownShare = Math.min(1, (scope.y.to - box.top + 4) / box.height);
    if (this.text.length < 4 * LONGEST_TEXT) this.text += node.data.slice(0, Math.min(LONGEST_TEXT, node.length * shownShare));
    if (this.faint.length < MOST_SUSPECTS && isFaint(piece, style)) this.faint.push(piece);
  }

  #noteCut(piece: Piece, fontSize: number): void {
    const { box, scope } = piece;
    for (const [{ from, to, clipper }, start, end] of [
      [scope.y, box.top, box.bottom],
      [scope.x, box.left, box.right],
    ] as const) {
      const pixels = Math.round(Math.max(end - to, from - start));
      // Text for screen readers is put far before the start.
      if (!clipper || pixels < 0.7 * fontSize || from - end > 900) continue;
      const isSideways = end === box.right && to === scope.x.to && clipper === scope.x.clipper;
      const known = this.cut.find((other) => other.clipper === clipper && other.isSideways === isSideways);
      if (known) known.pixels = Math.max(known.pixels, pixels);
      else if (this.cut.length < MOST_SUSPECTS) this.cut.push({ ...piece, clipper, isSideways, pixels });
    }
  }
}

function childrenOf(element: Element): Iterable<Node> {
  if (element instanceof HTMLDetailsElement && !element.open) return element.querySelectorAll(':scope > summary');
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length ? assigned : (element.shadowRoot ?? element).childNodes;
}

/** The declarations that hide an element with all its content, if any do. */
function hidingStyle(style: CSSStyleDeclaration, { width, height }: DOMRect, isFrame: boolean): string | undefined {
  if (style.display === 'none') return 'display: none';
  if (Number(style.opacity) < 0.05) return `opacity: ${style.opacity}`;
  if (style.contentVisibility === 'hidden') return 'content-visibility: hidden';
  const isShut = !isFrame && style.display !== 'contents' && Math.min(width, height) < 2 && style.overflow !== 'visible';
  return isShut
    ? `${width < height ? `width: ${style.width}` : `height: ${style.height}`}; overflow: ${style.overflow}`
    : undefined;
}

function paints(element: Element, style: CSSStyleDeclaration, { background }: Scope): boolean {
  if (SELF_DRAWN.test(element.localName)) return element.localName !== 'svg' || element.childElementCount > 0;
  if (style.backgroundImage !== 'none' || style.boxShadow !== 'none' || /[1-9]/.test(style.borderWidth)) return true;
  const own = colourOf(style.backgroundColor);
  const isPlainGround =
    element === document.body || element === document.documentElement || (background && hexOf(own) === hexOf(background.colour));
  return alphaOf(own) > 0 && !isPlainGround;
}

function isFaint({ text, box, scope: { background, element } }: Piece, style: CSSStyleDeclaration): boolean {
  if (!background) return false;
  const colour = colourOf(style.webkitTextFillColor);
  // Transparent text is hidden on purpose, and a sign alone is often a faint ornament.
  if (!alphaOf(colour) || !isAllButInvisible(colour, background.colour) || !/[\p{L}\p{N}]/u.test(text)) return false;
  const { left, top, right, bottom } = background.box ?? box;
  const [x, y] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
  const isOutlined = style.textShadow !== 'none' || style.webkitTextStrokeWidth !== '0px';
  return x >= left && x <= right && y >= top && y <= bottom && !isOutlined && !element.closest(':disabled, [aria-hidden="true"]');
}
