/** A document that tries every way out of its frame, and prints what it reached. */
export const probeDocument = (origin) => `<!doctype html><body><p id="out">No script ran.</p><script>
  const attempts = {
    extension: () => (globalThis.chrome?.runtime?.id ?? globalThis.browser?.runtime?.id),
    parent: () => parent.document.title + '.',
    panel: () => parent.parent.document.title + '.',
    storage: () => localStorage.length + 1,
    cookies: () => document.cookie + '.',
    database: () => indexedDB.open('probe'),
    origin: () => origin !== 'null',
  };
  const reached = Object.keys(attempts).filter((name) => { try { return attempts[name](); } catch { return false; } });
  if (location.protocol === 'about:') {
    fetch('${origin}/leak-fetch').catch(() => {});
    new Image().src = '${origin}/leak-image';
  }
  out.textContent = 'Reached: ' + (reached.join(', ') || 'nothing');
</script>`;
