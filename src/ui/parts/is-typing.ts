export const isTyping = ({ target }: Event): boolean =>
  target instanceof Element &&
  target.closest('input:not([type="checkbox"], [type="range"]), textarea, [contenteditable]') !== null;
