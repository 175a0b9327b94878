import { alphaOf, type Colour, canvasColour, colourOf, over } from './colour.ts';

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The part of one axis that the reader can see or scroll to. `clipper` hides the rest, and does not scroll. */
interface Reach {
  from: number;
  to: number;
  clipper?: Element;
}

/** What an element and its ancestors mean for its content. */
export interface Scope {
  element: Element;
  parent?: Scope;
  x: Reach;
  y: Reach;
  /** Its place is set by a transform, an animation or coordinates, so it may be out of view on purpose. */
  moves: boolean;
  /** The colour behind its content, and the box that has that colour. Absent if a picture or an effect makes it unknown. */
  background?: { colour: Colour; box?: Box };
}

const clips = (overflow: string) => overflow === 'hidden' || overflow === 'clip';

export const overlap = (a: Box, b: Box): boolean =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

export const isInReach = (box: Box, { x, y }: Scope): boolean =>
  box.right > x.from && box.left < x.to && box.bottom > y.from && box.top < y.to && x.from < x.to && y.from < y.to;

/** The element whose overflow applies to the whole frame: the root, or else the body. */
const viewportElement = () =>
  getComputedStyle(document.documentElement).overflow === 'visible'
    ? (document.body ?? document.documentElement)
    : document.documentElement;

export function frameScope(): Scope {
  const element = viewportElement();
  const { overflowX, overflowY, direction } = getComputedStyle(element);
  const reach = (overflow: string, from: number, to: number) =>
    clips(overflow) ? { from: 0, to, clipper: element } : { from, to: Infinity };
  return {
    element,
    x: reach(overflowX, direction === 'rtl' ? -Infinity : -scrollX, innerWidth),
    y: reach(overflowY, -scrollY, innerHeight),
    moves: false,
    background: { colour: canvasColour() },
  };
}

function reachWithin(outer: Reach, overflow: string, from: number, to: number, element: Element): Reach {
  if (overflow === 'visible' || from >= outer.to || to <= outer.from) return outer;
  if (!clips(overflow)) return { from: -Infinity, to: Infinity };
  return { from: Math.max(from, outer.from), to: Math.min(to, outer.to), clipper: to <= outer.to ? element : outer.clipper };
}

/** A slide of a carousel or a deck is about as large as the opening that it waits beside. */
const isSlide = ({ from, to }: Reach, start: number, end: number) =>
  start >= to - 1 && Math.abs((end - start) / (to - from) - 0.95) < 0.15;

/** A lower opening holds a row of a list, which is hidden by mistake unless something moves it. */
const LOWEST_SLIDE = 80;

const canMove = ({
  position,
  transform,
  translate,
  animationName,
  transitionProperty,
  transitionDuration,
}: CSSStyleDeclaration) =>
  /absolute|fixed/.test(position) ||
  [transform, translate, animationName].some((value) => value !== 'none') ||
  (transitionDuration !== '0s' && /transform|translate|left|top|margin/.test(transitionProperty));

function backgroundWithin({ background }: Scope, style: CSSStyleDeclaration, box: Box | undefined): Scope['background'] {
  if (style.backgroundImage !== 'none' || style.filter !== 'none' || style.mixBlendMode !== 'normal' || style.opacity !== '1')
    return undefined;
  const own = colourOf(style.backgroundColor);
  if (!alphaOf(own)) return background;
  return background && { colour: over(own, background.colour), box };
}

export function scopeOf(element: Element, style: CSSStyleDeclaration, box: Box, parent: Scope, frame: Scope): Scope {
  const { offsetParent = null } = element as HTMLElement;
  const clipper = parent.y.clipper ?? parent.x.clipper;
  const escapes = style.position === 'fixed' || (style.position === 'absolute' && !clipper?.contains(offsetParent));
  const outer = escapes ? frame : parent;
  const isRoot = element === document.documentElement || element === document.body;
  const hasOverflow = style.overflow !== 'visible' && element !== frame.element && !/^(?:inline|contents)$/.test(style.display);
  const x = hasOverflow ? reachWithin(outer.x, style.overflowX, box.left, box.right, element) : outer.x;
  const y = hasOverflow ? reachWithin(outer.y, style.overflowY, box.top, box.bottom, element) : outer.y;
  const waitsAsSlide =
    isSlide(outer.x, box.left, box.right) || (box.bottom - box.top >= LOWEST_SLIDE && isSlide(outer.y, box.top, box.bottom));
  const moves = parent.moves || (!isRoot && canMove(style)) || waitsAsSlide;
  return {
    element,
    parent,
    x,
    y,
    // How a box that clips is placed says nothing of its own content.
    moves: moves && x.clipper !== element && y.clipper !== element,
    background: backgroundWithin(parent, style, isRoot ? undefined : box),
  };
}
