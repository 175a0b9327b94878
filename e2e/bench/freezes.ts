import { assistant, chat, run, stored } from '../../src/testing/frames.ts';
import { figure, replyOf, withRig } from './rig.ts';

const NONE = '(0: none over 50 ms)';
const lineOf = (word) => Array.from({ length: 125_000 }, (_, index) => word + String(index % 997).padStart(3, '0')).join(' ');

/** The panel's longest task from here on. */
async function longestDuring({ panel, panelMeter }, action) {
  await panel.evaluate(() => (window.longestTask = 0));
  await action();
  await panel.waitForTimeout(1000);
  return panelMeter.longestTask();
}

export const freezes = () =>
  withRig('panel', async (rig) => {
    const { deliver, panel, devtools, showTab, raw, rejected } = rig;
    await deliver(run('a', `${'Plain words and more of them '.repeat(5)}!`));
    const filter = await longestDuring(rig, async () => {
      await panel.getByLabel('Filter').fill('/(\\w+\\s?)+$/');
      await panel.getByText('takes too long').waitFor();
    });
    await panel.getByLabel('Filter').fill('');

    await deliver([chat('b', 'final', lineOf('left')), stored(assistant('b', lineOf('down')))]);
    await raw.getByText('From the stored message').waitFor();
    await panel.waitForTimeout(1000);
    const journey = await longestDuring(rig, async () => {
      await showTab('Journey');
      await panel.locator('.diff del').waitFor();
    });

    await showTab('Playground');
    await panel.getByRole('textbox').evaluate(
      (editor, pasted) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', pasted);
        editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
      },
      `${replyOf(2 ** 20).replace(/## Step[^#]*$/, '')}MEDIA:../end`,
    );
    await rejected.getByText('../end').first().waitFor();
    await panel.getByRole('textbox').focus();
    const typing = await longestDuring(rig, async () => {
      await devtools.keyboard.type('.png', { delay: 100 });
      await rejected.getByText('../end.png').first().waitFor();
    });
    return [
      figure(`Longest panel task under a regular expression that backtracks ${NONE}`, filter, 'ms', { most: 100 }),
      figure('Opening Journey on two unlike 1 MB lines', journey, 'ms', { most: 100 }),
      figure('Typing after a 1 MB paste in the Playground', typing, 'ms', { most: 100 }),
    ];
  });
