import { memoized } from '../../general/memoized.ts';

/** Red, green, blue and alpha, each from 0 to 255. */
export type Colour = number[];

let pixel: OffscreenCanvasRenderingContext2D | null | undefined;

/** The browser converts every colour space that CSS has. */
export const colourOf = memoized((css): Colour => {
  pixel ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!pixel) return [0, 0, 0, 0];
  pixel.clearRect(0, 0, 1, 1);
  pixel.fillStyle = css;
  pixel.fillRect(0, 0, 1, 1);
  return [...pixel.getImageData(0, 0, 1, 1).data];
});

export const alphaOf = ([, , , alpha = 0]: Colour): number => alpha / 255;

/** `top` painted over an opaque colour. */
export const over = (top: Colour, under: Colour): Colour =>
  under.map((value, channel) => (channel === 3 ? 255 : value + ((top[channel] ?? 0) - value) * alphaOf(top)));

function luminanceOf(colour: Colour): number {
  const [red = 0, green = 0, blue = 0] = colour.map((value) => (value <= 10 ? value / 3295 : ((value + 14) / 269) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** WCAG's contrast ratio overstates how well dark colours can be told apart, so they have a higher limit. */
export function isAllButInvisible(text: Colour, background: Colour): boolean {
  const [darker = 0, lighter = 0] = [over(text, background), background].map(luminanceOf).sort((a, b) => a - b);
  return (lighter + 0.05) / (darker + 0.05) < (lighter < 0.1 ? 1.5 : 1.25);
}

export const hexOf = (colour: Colour): string =>
  `#${colour
    .slice(0, 3)
    .map((value) => Math.round(value).toString(16).padStart(2, '0'))
    .join('')}`;

/** What lies behind a transparent document: the browser's own background, or a page of the same colour scheme. */
export function canvasColour(): Colour {
  const own = getComputedStyle(document.documentElement).colorScheme;
  const schemes = own === 'normal' ? (document.querySelector<HTMLMetaElement>('meta[name="color-scheme"]')?.content ?? '') : own;
  const isDark = schemes.includes('dark') && (!schemes.includes('light') || matchMedia('(prefers-color-scheme: dark)').matches);
  return colourOf(isDark ? '#121212' : '#fff');
}
