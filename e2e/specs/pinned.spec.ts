import { expect, OPENCLAW, test } from '../support/test.ts';

const args = { title: 'Sales', widget_code: '<p>Sales</p>', pin: true, capabilities: { tools: ['prompt'] } };
const PINNING = [{ tools: [{ name: 'show_widget', args }] }, 'It is pinned.'];

test('a pinned widget is listed', async ({ live: { ask, directives } }) => {
  const turn = await ask(...PINNING);
  expect(turn).toShowEmbed('Sales');
  expect(turn).toHaveNoProblems();
  await expect(directives).toContainText('pinned as sales');
});

test.describe('under a policy that denies it', () => {
  test.use({ openclaw: { ...OPENCLAW, config: { tools: { exec: { security: 'deny' } } } } });

  test('its refused grant is a finding', async ({ live: { ask, finding } }) => {
    await ask(...PINNING);
    await expect(finding('widget/grant-refused')).toContainText('What “Sales” asks for on the dashboard was refused');
  });
});
