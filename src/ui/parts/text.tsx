import type { ComponentChildren } from 'preact';
import { maskOnScreen } from '../../redact/mask.ts';

/** Characters with no width, and spaces that only look like the plain one. A joiner inside an emoji is left alone. */
const INVISIBLE = /((?!(?<=\p{Extended_Pictographic}\ufe0f?)\u200d)(?![ \n])[\p{Cc}\p{Cf}\p{Z}\u3164\u115f\u1160])/u;
const MOST_HIGHLIGHTS = 200;

export function highlighted(text: string, patterns: RegExp[] = []): ComponentChildren {
  const hits = patterns
    .flatMap((pattern) => [...text.matchAll(new RegExp(pattern, `g${pattern.flags}`)).take(MOST_HIGHLIGHTS)])
    .filter(([hit]) => hit)
    .sort((a, b) => a.index - b.index);
  const parts: ComponentChildren[] = [];
  let done = 0;
  for (const { index, 0: hit } of hits) {
    if (index < done) continue;
    parts.push(text.slice(done, index), <mark>{hit}</mark>);
    done = index + hit.length;
  }
  return done ? [...parts, text.slice(done)] : text;
}

export function revealed(text: string, patterns?: RegExp[]): ComponentChildren {
  return text.split(INVISIBLE).map((part, index) => {
    if (index % 2 === 0) return highlighted(part, patterns);
    const code = `U+${(part.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
    return (
      <span key={index} class="invisible" title={`Invisible character ${code}`}>
        {code}
      </span>
    );
  });
}

/** Text from the page or a file: capabilities masked, and its direction kept from spilling into ours. */
export function Text({ value, patterns }: { value: string; patterns?: RegExp[] }) {
  return <bdi>{highlighted(maskOnScreen(value), patterns)}</bdi>;
}

/** A path, URL or id, where every character counts. It breaks between its parts before it breaks inside one. */
export function Value({ value }: { value: string }) {
  return (
    <bdi class="value" dir="ltr">
      {maskOnScreen(value.length > 5000 ? `${value.slice(0, 5000)}…` : value)
        .split(/(?<=[/?&=])(?!\/)/)
        .map((part, index) => [index > 0 && <wbr key={index} />, revealed(part)])}
    </bdi>
  );
}
