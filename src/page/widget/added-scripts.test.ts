import { expect, test } from 'vitest';
import { digestOf } from '../../general/digest.ts';
import { AddedScripts } from './added-scripts.ts';

const reported = (...texts) => texts.map((text) => [digestOf(text), text.split('\n').length - 1]);
const ADDED = ['a', 'guard\n'.repeat(28), 'long\n'.repeat(50), 'b'];

test.each([
  ['<p>Hi</p>\r\n<script type="module">one\r\ntwo</script>', ['one\ntwo', 'made by\nthe widget']],
  ['<button onclick="x()">', []],
])('all that a sandbox puts before %j is counted, and nothing of the document', (html, own) => {
  const added = new AddedScripts();
  added.noteDocument('cv', html);
  expect(added.linesBefore('cv', reported(...ADDED, ...own))).toBe(78);
  expect(added.linesBefore('loaded-by-url', reported(...ADDED))).toBe(0);
});
