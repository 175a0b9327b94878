/** Tells one text from another without holding its words. This is 32-bit FNV-1a, which keeps nothing secret. */
export function digestOf(text: string): string {
  let digest = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) digest = Math.imul(digest ^ text.charCodeAt(index), 0x01000193);
  return (digest >>> 0).toString(16);
}
