import { expect, test } from 'vitest';
import { OpenQuestions } from './open-questions.ts';

test('the answer to the panel’s copy of one question does not close another', () => {
  const open = new OpenQuestions();
  const answer = (name) => open.notice({ kind: 'frame', type: 'res', asked: true, name });
  open.add([{ ask: 'apps', sessionKey: 's' }, { ask: 'log' }]);
  answer('mcp.app.view');
  answer('mcp.app.view');
  expect(open.isEmpty).toBe(false);
  answer('logs.tail');
  expect(open.isEmpty).toBe(true);
});
