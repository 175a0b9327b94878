import { run } from '../../src/testing/frames.ts';
import { expect, test } from '../support/test.ts';

const many = (from, to) =>
  Array.from({ length: to - from }, (_, index) => run(`r${from + index}`, `Reply ${from + index}.`)).flat();

test('the list is virtual, and follows new turns until the user scrolls away', async ({ staged: { panel, rows, raw, send } }) => {
  send(many(0, 500));
  await expect(rows.last()).toContainText('Reply 499.');
  await expect(raw).toContainText('Reply 499.');
  expect(await rows.count()).toBeLessThan(80);

  const list = panel.getByRole('listbox', { name: 'Turns' });
  await list.press('Home');
  await expect(rows.first()).toContainText('Reply 0.');
  send(many(500, 510));
  await expect(rows.first()).toHaveAttribute('aria-setsize', '510');
  await expect(rows.first()).toContainText('Reply 0.');
  await expect(raw).toContainText('Reply 0.');

  await list.press('ArrowDown');
  await expect(raw).toContainText('Reply 1.');
  await list.press('End');
  await expect(rows.last()).toContainText('Reply 509.');
  send(many(510, 550));
  await expect(rows.last()).toContainText('Reply 549.');
  await expect(raw).toContainText('Reply 549.');
});

test('a picked turn stays selected, even the newest, until the user follows again', async ({
  staged: { rows, raw, send, button },
}) => {
  send(many(0, 2));
  await rows.filter({ hasText: 'Reply 1.' }).click();
  send(many(2, 3));
  await expect(rows.last()).toContainText('Reply 2.');
  await expect(raw).toContainText('Reply 1.');
  await button('Follow the newest turn').click();
  send(many(3, 4));
  await expect(raw).toContainText('Reply 3.');
  await expect(button('Follow the newest turn')).toHaveCount(0);
  await expect(rows.last()).toHaveAttribute('aria-selected', 'true');
});

test('filter, problems only, and the session picker', async ({ staged: { panel, rows, raw, send, button } }) => {
  send(
    run('a', 'Plain apple'),
    run('b', 'Broken banana\nMEDIA:../a.png'),
    run('c', 'Framed cherry [embed ref="cv" /]'),
    run('d', 'Elsewhere', 'agent:main:other'),
  );
  await expect(rows).toHaveText([/apple/, /banana/, /cherry/]);
  const filter = panel.getByLabel('Filter');
  for (const [query, found] of [
    ['-banana', [/apple/, /cherry/]],
    ['/ch.rry|apple/', [/apple/, /cherry/]],
    ['has:embed', [/cherry/]],
    ['has:media', [/banana/]],
    ['code:path-traversal', [/banana/]],
    ['APP', [/apple/]],
  ]) {
    await filter.fill(query);
    await expect(rows).toHaveText(found);
  }
  await expect(rows.locator('mark')).toHaveText('app');
  await expect(raw.locator('mark')).toHaveText('app');
  await filter.fill('/(/');
  await expect(panel.getByRole('alert')).toContainText('Invalid regular expression');
  await filter.fill('durian');
  await button('Show all turns').click();
  await expect(rows).toHaveCount(4);
  await panel.getByLabel('Problems only').check();
  await expect(rows).toHaveText([/banana/]);
  await panel.getByLabel('Problems only').uncheck();
  await panel.getByLabel('Session').selectOption('agent:main:other');
  await expect(rows).toHaveText([/Elsewhere/]);
});

test('pause, clear and preserve log', async ({ staged: { panel, rows, send, button }, standIn, page }) => {
  send(run('a', 'Kept'));
  await expect(rows).toHaveCount(1);
  await button('Pause recording').click();
  send(run('b', 'Missed'));
  await expect(panel.getByText('4 events skipped while paused')).toBeVisible();
  await button('Resume recording').click();
  send(run('c', 'Resumed'));
  await expect(rows).toHaveText([/Kept/, /Resumed/]);

  (await standIn.connection(() => page.reload())).send(run('d', 'Preserved'));
  await expect(rows).toHaveText([/Kept/, /Resumed/, /Preserved/]);
  await panel.getByLabel('Preserve log').uncheck();
  (await standIn.connection(() => page.reload())).send(run('e', 'Fresh'));
  await expect(rows).toHaveText([/Fresh/]);
  await button('Clear').click();
  await expect(panel.getByText('No replies yet')).toBeVisible();
  await expect(panel.locator('.connection')).toHaveText('OpenClaw 2026.9.6 · connected');
});

test('no filter holds the panel, keys act where the focus is, and the selected row stays in view', async ({ staged }) => {
  const { panel, devtools, rows, send, showTab, button } = staged;
  send(many(0, 200), run('long', `${'Plain words and more of them '.repeat(5)}!`));
  await expect(rows.last()).toContainText('Plain words');
  const filter = panel.getByLabel('Filter');
  await filter.fill('/(\\w+\\s?)+$/');
  await expect(panel.getByRole('alert')).toContainText('takes too long');

  await filter.fill('/reply 10\\d/gi');
  await rows.filter({ hasText: 'Reply 105.' }).click();
  await filter.press('Escape');
  const selected = rows.and(panel.locator('[aria-selected="true"]'));
  await expect(selected).toHaveAttribute('aria-setsize', '201');
  await expect(selected).toBeInViewport();
  await devtools.setViewportSize({ width: 1100, height: 260 });
  await expect(selected).toBeInViewport();

  await showTab('Frames');
  await panel.getByLabel('Search frames').press('Control+f');
  await expect(panel.getByLabel('Search frames')).toBeFocused();
  await panel.getByRole('listbox', { name: 'Turns' }).press('Control+k');
  await expect(rows).toHaveCount(0);
  await button('Undo').click();
  await expect(rows.last()).toHaveAttribute('aria-setsize', '201');
});

test('sessions have names, the page can be followed again, and a failure goes with its turn', async ({ staged }) => {
  const { panel, rows, send, button } = staged;
  const key = 'agent:main:dashboard:0b1c2d3e-1111-2222-3333-444455556666';
  send(run('a', 'Here'), run('b', 'There', key));
  await panel.getByLabel('Session').selectOption({ label: 'All sessions' });
  await expect(rows.locator('.session')).toHaveText(['main', 'New session (0b1c2d3e)']);
  await button('Reveal in page').click();
  await expect(panel.getByRole('alert')).toContainText('no bubble');
  await button('Follow the page').click();
  await expect(rows).toHaveText([/Here/]);
  await expect(panel.getByRole('alert')).toHaveCount(0);
});
