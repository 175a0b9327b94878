import { expect, test } from 'vitest';
import { run } from '../../../testing/frames.ts';
import { codes, Traffic } from '../../../testing/traffic.ts';

const turnOn = (version, reply, bubble) =>
  new Traffic(version)
    .send('r')
    .frames(run('r', reply))
    .view('r', [{ entryId: 'r-reply', ...bubble }]).turn;

test.each([
  ['a file that our rules refuse', 'Hi\n**MEDIA:/w/a.png**', { text: 'Hi', images: [{ name: 'a.png', loaded: true }] }],
  ['an embed that our rules refuse', 'Hi [embed ref=a /]', { text: 'Hi', frames: [{ id: 'a', title: '' }] }],
  ['a text without a tag that is new to us', 'Here are the words [[pin_this_reply]]', { text: 'Here are the words' }],
])('where a newer page draws %s, nobody is blamed', (_, reply, bubble) => {
  expect(new Set(codes(turnOn('2027.1.1', reply, bubble)))).toEqual(new Set(['turn/rules-differ']));
  expect(turnOn('2026.9.6', reply, bubble).status).toMatch(/error|warning/);
});

test('a newer page that prints an embed has other rules, and one that agrees with ours keeps the finding', () => {
  expect(codes(turnOn('2027.1.1', '[embed ref="a" /]', { text: '[embed ref="a" /]' }))).toEqual(['turn/rules-differ']);
  expect(codes(turnOn('2027.1.1', '**MEDIA:/a.png**', { text: '**MEDIA:/a.png**' }))).toEqual(['media/not-at-line-start']);
});
