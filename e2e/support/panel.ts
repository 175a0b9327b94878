/** Locators for the panel in a real DevTools window. */
export function panelParts(panel) {
  const devtools = panel.page();
  const region = (name) => panel.getByRole('region', { name, exact: true });
  const canvas = region('Canvas preview');
  return {
    devtools,
    panel,
    raw: region('Raw text'),
    directives: region('Directives'),
    rejected: region('Rejected attachments'),
    canvas,
    rows: panel.getByRole('listbox', { name: 'Turns' }).getByRole('option'),
    frameRows: panel.getByRole('listbox', { name: 'Frames' }).getByRole('option'),
    findings: panel.locator('.finding'),
    finding: (code) => panel.locator(`.finding[data-code="${code}"]`).first(),
    directive: (text) => region('Directives').locator('.item').filter({ hasText: text }),
    button: (name) => panel.getByRole('button', { name, exact: typeof name === 'string' }),
    showTab: (name) => panel.getByRole('tab', { name }).click(),
    /** The body of a document shown by id, which is nested in the sandbox page. */
    documentBody: (index = 0) =>
      canvas.locator('iframe').nth(index).contentFrame().locator('iframe').contentFrame().locator('body'),
    urlBody: (index = 0) => canvas.locator('iframe').nth(index).contentFrame().locator('body'),
    /** Changes the theme as a user does, from DevTools' command menu. */
    async setTheme(name) {
      await devtools.locator('#tab-elements').focus();
      await devtools.keyboard.press('Control+Shift+P');
      await devtools.getByRole('option').first().waitFor();
      await devtools.keyboard.type(`to ${name} theme`);
      await devtools.getByRole('option', { name: `Switch to ${name} theme` }).click();
      await panel.locator(`[data-theme="${name}"]`).waitFor();
    },
    /** Runs an action and gives what it put on the clipboard. */
    async copied(action) {
      await panel.evaluate(() =>
        addEventListener(
          'copy',
          ({ clipboardData }) => (window.lastCopied = clipboardData.getData('text/plain') || String(getSelection())),
          {
            once: true,
          },
        ),
      );
      await action();
      return panel.evaluate(() => window.lastCopied);
    },
  };
}
