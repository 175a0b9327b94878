import type { LookFault } from '../../events/widget.ts';
import { colourOf, hexOf } from './colour.ts';
import { declarations, declared, selectorOf } from './describe-element.ts';
import { overlap, type Scope } from './scope.ts';
import type { Piece, Survey } from './survey.ts';

const LOADING = /^(?:loading|please wait|connecting|initiali[sz]ing)\b[\p{L} ]{0,30}[.…]*$/iu;
const CONTROLS =
  'button, a[href], label, summary, [role="button"], [role="tab"], [onclick], input[type="radio"], input[type="range"]';
/** The label of a control that reveals more. An arrow, a dot or a page number has no letters. */
const REVEALS = /more|less|expand|show|next|prev|^\P{L}*$/iu;

const excerpt = (text: string) => text.trim().replace(/\s+/g, ' ').slice(0, 60);
const ancestorsOf = (scope: Scope | undefined): Element[] => (scope?.parent ? [scope.element, ...ancestorsOf(scope.parent)] : []);

const hasGeneratedContent = (element: Element) =>
  ['::before', '::after'].some((part) => !/^(?:none|normal)$/.test(getComputedStyle(element, part).content));

/** A closed shadow root cannot be read, but it gives its host a height that nothing else explains. */
function mayHoldClosedRoot(element: Element): boolean {
  const isPlaced =
    /flex|grid/.test(getComputedStyle(element.parentElement ?? element).display) ||
    getComputedStyle(element).position !== 'static';
  const isSized = isPlaced || declarations(element, 'height', 'min-height', 'padding', 'aspect-ratio').length > 0;
  return element !== document.body && element.getBoundingClientRect().height > 0 && (element.localName.includes('-') || !isSized);
}

function blank({ text, painted, isPartial, flat, hidden, empty }: Survey): LookFault | undefined {
  if (LOADING.test(text) && painted.length < 3) return { cause: 'loading', element: 'body', style: '', text };
  if (text || painted.length || isPartial) return undefined;
  if (
    [...empty, document.body]
      .slice(0, 50)
      .some((element) => hasGeneratedContent(element) || (empty.includes(element) && mayHoldClosedRoot(element)))
  )
    return undefined;
  const [shape] = flat;
  if (shape) {
    const side = shape.getBoundingClientRect().height ? 'width' : 'height';
    return { cause: 'no-size', element: selectorOf(shape), style: `${side}: ${declared(shape, side) ?? 'auto'}` };
  }
  const veiled = hidden.find(({ element }) => element.firstElementChild || element.textContent.trim());
  if (veiled) return { cause: 'hidden', element: selectorOf(veiled.element), style: veiled.style };
  return { cause: 'empty', element: selectorOf(empty[0] ?? document.body), style: '' };
}

/** An ellipsis, a fade, a box that a script scrolls, and one with a “Show more” or arrows beside it. */
function clipsOnPurpose({ clipper, isSideways }: Survey['cut'][number]): boolean {
  const { textOverflow, webkitLineClamp, maskImage, scrollSnapType, cursor } = getComputedStyle(clipper);
  if (isSideways ? textOverflow !== 'clip' : webkitLineClamp !== 'none') return true;
  if (maskImage !== 'none' || scrollSnapType !== 'none' || /grab|pointer/.test(cursor) || clipper.scrollTop || clipper.scrollLeft)
    return true;
  if (clipper === document.body || clipper === document.documentElement) return false;
  const around =
    clipper.parentElement === document.body ? document.body : (clipper.parentElement?.parentElement ?? clipper.getRootNode());
  const reveals = (control: Element) =>
    (!clipper.contains(control) || getComputedStyle(control).position === 'absolute') &&
    (control.hasAttribute('aria-expanded') || REVEALS.test(control.textContent));
  return [...(around as Element).querySelectorAll(CONTROLS)].slice(0, 50).some(reveals);
}

function clipped({ cut }: Survey): LookFault | undefined {
  const worst = cut.filter((each) => !clipsOnPurpose(each)).sort((a, b) => b.pixels - a.pixels)[0];
  if (!worst) return undefined;
  const { clipper, isSideways, pixels, text } = worst;
  const [side, axis] = isSideways ? ['width', 'overflow-x'] : ['height', 'overflow-y'];
  const [overflow = `${axis}: hidden`] = declarations(clipper, 'overflow', axis);
  const style = [...declarations(clipper, side, `max-${side}`), overflow].join('; ');
  return { cause: isSideways ? 'cut-sideways' : 'cut-down', element: selectorOf(clipper), style, text: excerpt(text), pixels };
}

/** Another element or a pseudo-element may lie between the text and its ancestors' background. */
function hasKnownBackground({ box, scope }: Piece, { painted }: Survey): boolean {
  const ancestors = ancestorsOf(scope);
  const hasBackdrop = (element: Element) =>
    ['::before', '::after'].some((part) => /absolute|fixed/.test(getComputedStyle(element, part).position));
  return !painted.some((other) => overlap(box, other.box) && !ancestors.includes(other.element)) && !ancestors.some(hasBackdrop);
}

function unreadable(survey: Survey): LookFault | undefined {
  const { text, scope } = survey.faint.find((piece) => hasKnownBackground(piece, survey)) ?? {};
  if (!text || !scope?.background) return undefined;
  const { color } = getComputedStyle(scope.element);
  const setter = ancestorsOf(scope).find((element) => declared(element, 'color')) ?? scope.element;
  const style = `color: ${hexOf(colourOf(color))}`;
  return { cause: 'faint', element: selectorOf(setter), style, text: excerpt(text), background: hexOf(scope.background.colour) };
}

const evalError = ({ text }: Survey): LookFault | undefined =>
  /\bunsafe-eval\b.*\b(?:allowed|Policy)|Policy.*\bunsafe-eval\b|\bblocked by CSP\b/.test(text) &&
  /error|refused|violates|blocked/i.test(text)
    ? { cause: 'eval-error', element: 'body', style: '' }
    : undefined;

export const faultsOf = (survey: Survey): LookFault[] =>
  [blank, clipped, unreadable, evalError].flatMap((check) => check(survey) ?? []);
