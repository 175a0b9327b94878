import { expect, test } from 'vitest';
import { assistant, run, user } from '../../../testing/frames.ts';
import { loud, Traffic } from '../../../testing/traffic.ts';

const STORED = [user('r'), assistant('r', 'Listen.', { openclawDelivery: { audioAsVoice: true } })];

test('a voice tag is said to lack its audio where nothing was missed', () => {
  const { turn } = new Traffic()
    .send('r')
    .frames(run('r', 'Listen.'))
    .history(...STORED);
  expect(loud(turn)).toEqual(['tag/voice-without-audio']);
  expect(loud(new Traffic().history(...STORED).turn)).toEqual(['tag/voice-without-audio']);
});

test('its audio may have been lost in a run that fell in a gap', () => {
  const { turn } = new Traffic().add({ kind: 'gap', cause: 'paused', count: 9 }).history(...STORED);
  expect([turn.tags.map(({ name }) => name), loud(turn)]).toEqual([['[[audio_as_voice]]'], []]);
});
