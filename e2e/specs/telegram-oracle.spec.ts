import { isDeepStrictEqual } from 'node:util';
import { CHANNEL_FILES, PDF } from '../channels/files.ts';
import { knownReplies } from '../channels/known-replies.ts';
import { blocksFor, refusalsFor, repliesFor } from '../channels/replies.ts';
import { expect, OPENCLAW, test } from '../support/test.ts';

// SEED=… REPLIES=150 makes a long run.
const SEED = Number(process.env.SEED ?? 1);
const REPLIES = Number(process.env.REPLIES ?? 8);
const BLOCKS = Math.ceil(REPLIES / 10);
const LEAST_EXACT = 0.98;

const files = { ...OPENCLAW.files, ...CHANNEL_FILES, 'out/annual report (1).PDF': PDF };
test.use({ withPanel: false, viewport: { width: 640, height: 400 }, openclaw: { release: OPENCLAW.release, files } });
test.describe.configure({ timeout: 120_000 + REPLIES * 30_000 });

const brief = (sends) =>
  JSON.stringify(sends, (_, value) =>
    value?.length > 90 ? `${value.length}: ${value.slice(0, 30)}…${value.slice(-30)}` : value,
  );

function expectFewDiffer(results) {
  const differing = results.filter(({ predicted, sent }) => !isDeepStrictEqual(predicted, sent));
  for (const { replies, predicted, sent } of differing)
    console.log(`Said: ${brief(replies)}\n  predicted ${brief(predicted)}\n  sent      ${brief(sent)}`);
  console.log(`Seed ${SEED}: ${results.length - differing.length} of ${results.length} predicted exactly.`);
  expect(differing.length).toBeLessThanOrEqual(results.length * (1 - LEAST_EXACT));
}

test('a turn predicts what Telegram is sent', async ({ telegram, gateway }) => {
  const results = [];
  for (const [index, replies] of (await repliesFor(SEED, REPLIES - BLOCKS)).entries()) {
    // A long conversation slows the page, and would be compacted.
    if (index % 10 === 9) await gateway.mainChat();
    const { turn, sent } = await telegram.send(`Question ${index}.`, { replies });
    // A receipt does not say whether a message had audio.
    const unknown = (turn.unknowns ?? []).map(({ code }) => code);
    const allowed = JSON.stringify(replies).includes('[[tts') ? [[], ['unknown/speech']] : [[]];
    expect.soft(allowed, brief(replies)).toContainEqual(unknown);
    expect.soft(turn.channel, brief(replies)).toEqual({ name: 'telegram', outcome: unknown.length ? 'unknown' : 'sent' });
    results.push({ replies, predicted: turn.sends, sent });
  }
  expectFewDiffer(results);
});

test('it predicts markup, control tokens, files’ names and the message tool’s other arguments', async ({ telegram, gateway }) => {
  for (const [index, replies] of knownReplies(gateway.workspace).entries()) {
    const { turn, sent } = await telegram.send(`Question ${index}.`, { replies });
    expect.soft(sent, brief(replies)).not.toEqual([]);
    expect.soft([turn.sends, turn.problems], brief(replies)).toEqual([sent, []]);
  }
});

test.describe('with block streaming', () => {
  const config = { channels: { telegram: { streaming: { mode: 'off', block: { enabled: true } } } } };
  test.use({ openclaw: { release: OPENCLAW.release, files, config } });

  test('a file that is named early and again at the end is sent once', async ({ telegram }) => {
    const results = [];
    for (const [index, replies] of (await blocksFor(SEED, BLOCKS)).entries()) {
      const { turn, sent } = await telegram.send(`Question ${index}.`, { replies });
      results.push({ replies, predicted: turn.sends, sent });
    }
    expectFewDiffer(results);
  });
});

test.describe(() => {
  test('a refused send gets no tick', async ({ telegram, gateway }) => {
    const outcomes = [];
    for (const [index, { refuse, replies }] of (await refusalsFor(SEED, Math.ceil(REPLIES / 6))).entries()) {
      const before = gateway.standIns[0].refused;
      const { turn, sent } = await telegram.send(`Question ${index}.`, { replies, refuse });
      if (gateway.standIns[0].refused === before) continue;
      outcomes.push(turn.channel.outcome);
      const arrived = sent.flatMap((send) => send.files.map((name) => `out/${name}`));
      const delivered = turn.attachments.flatMap(({ source, outcome }) => (outcome === 'delivered' ? source : []));
      expect.soft(turn.status, brief({ refuse, replies })).not.toBe('ok');
      expect.soft(arrived, brief({ refuse, replies })).toEqual(expect.arrayContaining(delivered));
    }
    console.log(
      `Seed ${SEED}: ${outcomes.filter((outcome) => outcome === 'refused').length} of ${outcomes.length} refusals named.`,
    );
    expect(outcomes).toContain('refused');
    expect(outcomes).not.toContain('sent');
  });
});
