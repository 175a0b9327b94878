import { a2ui, fenced } from '../../src/testing/kinds.ts';

import { expect, test, WITH_TOOLS } from '../support/test.ts';

test.use({ openclaw: WITH_TOOLS, viewport: { width: 1400, height: 900 } });

const call = (name, args) => ({ tools: [{ name, args }] });
const outcomeOf = ({ outputs }, wanted) => outputs.find(({ kind }) => kind === wanted)?.outcome;

test('a broken diagram gets its line in the panel, and its fix in the Playground', async ({ live }) => {
  const { ask, finding, button, panel } = live;
  await ask(fenced('graph LR\n  A --> B\n  B[Start (cold)] --> C'));
  await expect(finding('diagram/syntax')).toContainText('Line 3 of the diagram');
  await button('Open in playground').click();
  await button('Apply fix').click();
  await expect(panel.locator('.cm-content')).toContainText('B["Start (cold)"]');
  await expect(finding('diagram/syntax')).toBeHidden();
});

test('A2UI is drawn in the preview, a progress card is seen, and a question is awaited', async ({ live, page }) => {
  const { ask, documentBody, panel } = live;
  expect(await ask(call('show_widget', a2ui('Text')), 'There.')).toHaveNoProblems();
  await expect(documentBody().getByText('Nine builds')).toBeVisible();

  const plan = [{ step: 'Build', status: 'in_progress' }];
  expect(outcomeOf(await ask(call('progress_card', { markdown: 'Half way', plan }), 'Working.'), 'progress')).toBe('delivered');
  expect(await ask(call('progress_card', { plan: [...plan, ...plan] }), 'Working.')).toHaveProblem('delivery/tool-error');

  const question = { id: 'colour', header: 'Colour', question: 'Which?', options: [{ label: 'Red' }, { label: 'Blue' }] };
  const answered = ask(call('ask_user', { questions: [question] }), 'Red it is.');
  await expect(panel.getByRole('region', { name: 'Verdict' })).toContainText('Waiting for the reader’s answer');
  await page.getByRole('radio', { name: /Red/ }).click();
  await page.getByRole('button', { name: /Submit/ }).click();
  expect(await answered).toHaveNoProblems();
  expect(await ask(call('ask_user', { questions: [] }), 'No.')).toHaveProblem('delivery/tool-error');
});

test('a widget that is pinned to a closed dashboard is unknown until it is revealed', async ({ live, page }) => {
  const { ask, button, directive } = live;
  const pin = (name) =>
    ask(call('show_widget', { title: name, name, pin: true, widget_code: `<p>${name} figures</p>` }), 'There.');
  expect(await pin('first')).toHaveNoProblems();
  await page.getByRole('button', { name: 'Close Dashboard' }).click();
  expect((await pin('second')).unknowns).toMatchObject([{ code: 'unknown/dashboard' }]);
  await button('Reveal in page').click();
  await expect(directive('second figures').locator('.fate')).toHaveText('delivered');
});

test('a website card is an error for the gateway’s own host, and unknown for another site', async ({ live, page }) => {
  await page.route('https://localhost/**', (route) => route.fulfill({ body: 'A site' }));
  const pin = (url) =>
    live.ask(
      call('dashboard', { action: 'widget_put', name: 'site', title: 'Site', pluginKind: 'session:website', props: { url } }),
      'There.',
    );
  const { problems } = await pin('https://127.0.0.1/');
  expect(problems).toMatchObject([{ code: 'dashboard/not-drawn', advice: expect.stringContaining('other than the gateway') }]);
  expect(await pin('https://localhost/')).toMatchObject({ problems: [], unknowns: [{ code: 'unknown/unrecognised' }] });
});
