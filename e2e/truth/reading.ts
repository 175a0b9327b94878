/** The test's own reading of the page. It goes by what a user can see or press, and shares nothing with the recorder. */
export async function pageShows(page, { kind, lookFor }) {
  if (kind === 'embed') {
    const texts = await Promise.all(
      page
        .frames()
        .slice(1)
        .map((frame) => frame.evaluate(() => document.body?.innerText).catch(() => '')),
    );
    return texts.some((text) => text?.includes(lookFor));
  }
  return page.evaluate((name) => {
    const isIt = (shown) => shown?.replace(/---[\w-]+/, '') === name;
    const picture = [...document.images].some(({ alt, naturalWidth }) => isIt(alt) && naturalWidth > 0);
    const link = [...document.links].some(({ download, textContent }) => isIt(download) || isIt(textContent.trim()));
    const player = [...document.querySelectorAll('audio')].some((audio) => {
      const holder = audio.parentElement;
      return holder.textContent.includes(name) || isIt(holder.parentElement.label);
    });
    return picture || link || player;
  }, lookFor);
}

export const timesOnPage = (page, word) =>
  page.evaluate((wanted) => {
    const counts = [...document.querySelectorAll('.chat-thread')].map(({ innerText }) => innerText.split(wanted).length - 1);
    return Math.max(0, ...counts);
  }, word);

/** Every row of the panel, as its user sees it. */
export async function readPanel({ panel, rows }) {
  await panel.getByLabel('Session', { exact: true }).selectOption({ label: 'All sessions' });
  const list = panel.getByRole('listbox', { name: 'Turns' });
  const count = Number(await rows.first().getAttribute('aria-setsize'));
  const seen = [];
  for (let index = 1; index <= count; index++) {
    await list.press(index === 1 ? 'Home' : 'ArrowDown');
    await list.locator(`[aria-selected="true"][aria-posinset="${index}"]`).waitFor();
    seen.push(
      await panel.evaluate(() => ({
        status: document.querySelector('[aria-label="Turns"] [aria-selected="true"] .status').classList.value.split(' ').at(-1),
        fates: [...document.querySelectorAll('.fate')]
          // An embed that is broken was shown.
          .map(({ textContent }) => textContent.replace('broken', 'shown'))
          .filter((fate) => !/applied|ignored|example/.test(fate))
          .sort(),
        codes: [...document.querySelectorAll('.finding')].map(({ dataset }) => dataset.code).sort(),
      })),
    );
  }
  return seen;
}
