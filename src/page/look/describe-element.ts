const MOST_RULES = 2000;

/** As a selector, such as `div#root` or `td.total`. */
export const selectorOf = ({ localName, id, classList }: Element): string =>
  (
    localName +
    (id
      ? `#${id}`
      : [...classList]
          .slice(0, 2)
          .map((name) => `.${name}`)
          .join(''))
  ).slice(0, 100);

function rulesOf(sheet: CSSStyleSheet): CSSRule[] {
  try {
    return [...sheet.cssRules];
  } catch {
    // A sheet from another origin cannot be read.
    return [];
  }
}

/** A property's value as its author wrote it, such as `100%` where the computed value is `0px`. Specificity is not weighed. */
export function declared(element: Element, property: string): string | undefined {
  const { styleSheets } = element.getRootNode() as Document;
  const rules = [...styleSheets].flatMap(rulesOf).slice(-MOST_RULES);
  const sets = (rule: CSSRule): rule is CSSStyleRule =>
    rule instanceof CSSStyleRule && rule.style.getPropertyValue(property) !== '' && element.matches(rule.selectorText);
  return (element as HTMLElement).style?.getPropertyValue(property) || rules.findLast(sets)?.style.getPropertyValue(property);
}

/** Those of some properties that the author set on an element, as declarations. */
export const declarations = (element: Element, ...properties: string[]): string[] =>
  properties.flatMap((property) => {
    const value = declared(element, property);
    return value ? `${property}: ${value.slice(0, 100)}` : [];
  });
