import { expect, test } from 'vitest';
import { assistant, errorBlock, imageBlock, run, SESSION, user } from '../../../testing/frames.ts';
import { loud, Traffic } from '../../../testing/traffic.ts';

const ERROR_CARD = { name: 'a.png', text: 'a.png Not sent', blocked: true };
const said = (reply) => new Traffic().send('r').frames(run('r', reply));
const namesakes = () => said('MEDIA:old/a.png\nMEDIA:out/a.png');
const draws = (traffic, images) => traffic.view('r', [{ entryId: 'r-reply', cards: [ERROR_CARD], images }]).turn;
const outcomes = ({ attachments }) => attachments.map(({ outcome }) => outcome);

test.each([[[]], [[{ name: 'a.png', loaded: false }]], [[{ name: 'a.png', loaded: true }]]])(
  'the error card of one namesake is not held against the other, with pictures %j',
  (images) => {
    const traffic = namesakes()
      .check('old/a.png', 200, { check: { available: false, code: 'file-not-found' } })
      .history(user('r'), assistant('r', [imageBlock('a.png'), errorBlock('a.png', 'file-not-found')]));
    const turn = draws(traffic, images);
    expect(outcomes(turn)).toEqual(['rejected', images[0]?.loaded ? 'delivered' : 'unknown']);
    expect(loud(turn)).toEqual(['delivery/file-not-found']);
  },
);

test('with no stored blocks, neither namesake gets the picture or the error card', () => {
  const turn = draws(namesakes().history(user('r')), [{ name: 'a.png', loaded: true }]);
  expect(outcomes(turn)).toEqual(['unknown', 'unknown']);
});

test('an error card counts against a file only if the page has no picture for it', () => {
  const stored = () => said('MEDIA:out/a.png').history(user('r'), assistant('r', [imageBlock('a.png')]));
  expect(outcomes(draws(stored(), []))).toEqual(['rejected']);
  expect(outcomes(draws(stored(), [{ name: 'a.png', loaded: false }]))).toEqual(['unknown']);
  expect(outcomes(draws(stored(), [{ name: 'a.png', loaded: true }]))).toEqual(['delivered']);
});

test('an error card that was seen stays an error although events were missed before it', () => {
  const traffic = said('MEDIA:out/a.png').add({ kind: 'gap', cause: 'paused', count: 1 }).reconnect();
  const turn = draws(traffic.history(user('r'), assistant('r', [imageBlock('a.png')])), []);
  expect([outcomes(turn), loud(turn)]).toEqual([['rejected'], ['delivery/failed']]);
});

test('an older page is given time for its second request, whose success makes the first one’s failure a note', () => {
  const traffic = new Traffic('2026.5.7').send('r').frames(run('r', 'MEDIA:/tmp/a.png'));
  const block = imageBlock('a.png');
  const media = assistant('r', [block], { idempotencyKey: 'r:assistant-media', __openclaw: { id: 'media' } });
  traffic.history(user('r'), assistant('r', 'MEDIA:/tmp/a.png'), media).http(block.url, 401);
  expect(traffic.turns(traffic.time + 1000)[0]).toMatchObject({ settled: false, attachments: [{ outcome: 'unknown' }] });
  expect(outcomes(traffic.turn)).toEqual(['rejected']);

  const { turn } = traffic.http('/__openclaw__/assistant-media?source=%2Ftmp%2Fa.png', 200, { contentType: 'image/png' });
  expect([outcomes(turn), loud(turn)]).toEqual([['delivered'], []]);
  expect(turn.findings).toMatchObject([{ code: 'load/unauthorized', message: expect.stringContaining('by another request') }]);
});

test('an older page’s second request may have been made during a gap', () => {
  const block = imageBlock('a.png');
  const media = assistant('r', [block], { idempotencyKey: 'r:assistant-media', __openclaw: { id: 'media' } });
  const traffic = new Traffic('2026.5.7').add({ kind: 'gap', cause: 'paused', count: 1 });
  const { turn } = traffic.history(user('r'), assistant('r', 'MEDIA:/tmp/a.png'), media).http(block.url, 401);
  expect([outcomes(turn), loud(turn)]).toEqual([['unknown'], []]);

  const drawn = traffic.view('r', [{ entryId: 'r-reply', images: [{ name: 'a.png', loaded: true }] }]).turn;
  expect([outcomes(drawn), loud(drawn)]).toEqual([['delivered'], []]);
});

test('a card that says it failed is no delivery, although it is not marked as known error cards are', () => {
  const block = { type: 'attachment', attachment: { kind: 'document', label: 'a.csv', artifactId: 'a' } };
  const outcomeWith = (text) =>
    outcomes(
      said('MEDIA:out/a.csv')
        .history(user('r'), assistant('r', [block]))
        .view('r', [{ entryId: 'r-reply', cards: [{ name: 'a.csv', text, blocked: false }] }]).turn,
    );
  expect(['a.csv 12 B', 'a.csv Unavailable Retry'].map(outcomeWith)).toEqual([['delivered'], ['unknown']]);
});

test('a page of unknown release may be an older one, whose second request brought the picture', () => {
  const block = imageBlock('a.png');
  const media = assistant('r', [block], { idempotencyKey: 'r:assistant-media', __openclaw: { id: 'media' } });
  const traffic = new Traffic('2026.5.7');
  traffic.events = [];
  traffic.history(user('r'), assistant('r', 'MEDIA:/tmp/a.png'), media).http(block.url, 401);
  expect(outcomes(traffic.turn)).toEqual(['rejected']);

  const { turn } = traffic.http('/__openclaw__/assistant-media?source=%2Ftmp%2Fa.png', 200, { contentType: 'image/png' });
  expect([outcomes(turn), loud(turn)]).toEqual([['delivered'], []]);
});

test('a player is awaited until it has read its file, even after a good response', () => {
  const block = { ...imageBlock('a.mp4'), type: 'video' };
  const traffic = said('MEDIA:out/a.mp4').history(user('r'), assistant('r', [block]));
  const player = (loading) =>
    traffic.view('r', [{ entryId: 'r-reply', cards: [{ name: 'a.mp4', text: 'a.mp4', blocked: false, loading }] }]);
  const now = () => traffic.turns(traffic.time + 4000)[0];
  player(true);
  expect(now()).toMatchObject({ settled: false, attachments: [{ outcome: 'unknown' }] });
  traffic.http(block.url, 206, { via: 'element', contentType: 'video/mp4' });
  expect(now().settled).toBe(false);
  player(undefined);
  expect(now()).toMatchObject({ settled: true, status: 'ok' });
  player(true);
  expect(now(), 'drawn anew after scrolling').toMatchObject({ settled: true, status: 'ok' });
});

test('a file is hidden by a NO_REPLY in its own message, unless the page draws it all the same', () => {
  const silence = { type: 'text', text: 'NO_REPLY' };
  const together = said('NO_REPLY\nMEDIA:out/a.png').history(user('r'), assistant('r', [silence, imageBlock('a.png')]));
  expect([outcomes(together.turn), loud(together.turn)]).toEqual([['rejected'], ['reply/hidden-files']]);
  const { turn } = together.view('r', [{ entryId: 'r-reply', images: [{ name: 'a.png', loaded: true }] }]);
  expect([outcomes(turn), loud(turn)]).toEqual([['delivered'], []]);
});

test('a file that the page’s whole copy of a long reply lacks is missing, until the page draws it', () => {
  const words = { type: 'text', text: 'Long.' };
  const fetched = (...blocks) =>
    said('Long.\nMEDIA:out/a.png')
      .history(user('r'), assistant('r', [words]))
      .call('chat.message.get', { sessionKey: SESSION, messageId: 'r-reply' }, { message: assistant('r', blocks) })
      .history(user('r'), assistant('r', [words, imageBlock('a.png')]));
  const shows = (traffic, images) => traffic.view('r', [{ entryId: 'r-reply', text: 'Long.', images }]).turn;
  expect(shows(fetched(words), []).findings).toMatchObject([
    { code: 'delivery/failed', advice: expect.stringMatching(/^Reload/) },
  ]);
  expect(outcomes(shows(fetched(words), [{ name: 'a.png', loaded: false }]))).toEqual(['unknown']);
  expect(shows(fetched(words), [{ name: 'a.png', loaded: true }]).status).toBe('ok');
  expect(outcomes(shows(fetched(words, imageBlock('a.png')), []))).toEqual(['unknown']);
});

test.each([
  ['a.png', 'delivered'],
  ['b.png', 'unknown'],
])('a.jpg, stored as %s, is %s', (name, outcome) => {
  const traffic = said('MEDIA:out/a.jpg').history(user('r'), assistant('r', [imageBlock(name)]));
  expect(outcomes(traffic.view('r', [{ entryId: 'r-reply', images: [{ name, loaded: true }] }]).turn)).toEqual([outcome]);
});
