/** After a reload the page would otherwise draw from its own copy of history, and ask only for changes. */
export const forgetHistory = (page) =>
  page.evaluate(async () => {
    for (const { name } of await indexedDB.databases()) if (/snapshot/i.test(name)) indexedDB.deleteDatabase(name);
  });
