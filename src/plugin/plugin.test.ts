import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import plugin from './index.ts';
import { ReceiptFile } from './receipt-file.ts';

function scratch() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'receipts-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

function host(state = scratch()) {
  const [hooks, methods, lines] = [{}, {}, []];
  const log = (line) => lines.push(line);
  plugin.register({
    on: (name, handler) => Object.assign(hooks, { [name]: handler }),
    registerGatewayMethod: (name, handler) => Object.assign(methods, { [name]: handler }),
    logger: { info: log, warn: log },
    runtime: { state: { resolveStateDir: () => state } },
  });
  return {
    hooks,
    lines,
    ran: (traceId, sessionKey, runId) => hooks.model_call_ended({}, { trace: { traceId }, sessionKey, runId }),
    sent: (event) => hooks.message_sent({ success: true, content: '', ...event }, { channelId: 'matrix' }),
    receipts: (...runIds) =>
      new Promise((resolve) =>
        methods['rich-output.receipts']({ params: { runIds }, respond: (_, { receipts }) => resolve(receipts) }),
      ),
  };
}

test('it registers only hooks that observe', () =>
  expect(Object.keys(host().hooks)).toEqual(['model_call_ended', 'message_sent']));

test('a send belongs to the run of its trace, and not to another chat or a subagent', async () => {
  const { ran, sent, receipts } = host();
  await ran('one', 'main', 'a');
  await ran('two', 'group', 'b');
  await ran('one', 'subagent', 'c');
  for (const traceId of ['one', 'two', 'unseen']) await sent({ traceId, content: traceId.repeat(traceId === 'one' ? 1 : 2) });
  expect((await receipts('a', 'b', 'c')).map(({ runId, letters }) => [runId, letters])).toEqual([
    ['a', 3],
    ['b', 6],
  ]);
});

test('it keeps no text, file name or chat id, even from an error', async () => {
  const state = scratch();
  const { sent, lines } = host(state);
  const content = 'Your salary is fine.\n⚠️ payslip.pdf: Delivery failed. Try sending this file again.';
  const error =
    'Could not send Your salary is fine. to !room:chat.example (chat_id=4477001122) at https://api.example/botSECRET/send';
  await sent({
    traceId: 't',
    runId: 'r',
    to: 'room:!room:chat.example',
    messageId: '4477001122_9',
    content,
    success: false,
    error,
  });
  const kept = fs.readFileSync(path.join(state, 'rich-output/receipts.jsonl'), 'utf8') + lines;
  expect(kept).toContain('Could not send');
  expect(kept).not.toMatch(/salary|payslip|chat\.example|4477001122|SECRET/);
});

test('a folder that cannot be written is logged, and throws nothing into the gateway', async () => {
  const state = path.join(scratch(), 'file');
  fs.writeFileSync(state, '');
  const { sent, lines, receipts } = host(state);
  await sent({ traceId: 't', runId: 'r' });
  expect([lines.at(-1), await receipts('r')]).toEqual([expect.stringContaining('could not record'), []]);
});

test('the files stay bounded, and are read again after a restart with a line cut short', async () => {
  const folder = scratch();
  const file = new ReceiptFile(folder, 1000);
  for (let time = 1; time <= 200; time++) await file.add({ time, runId: `run-${time}`, success: true });
  fs.appendFileSync(path.join(folder, 'receipts.jsonl'), '\n{"time":201,"runId":"run-201","su');
  const again = new ReceiptFile(folder, 1000);
  await again.add({ time: 202, runId: 'run-202', success: true });
  expect((await again.ofRuns(['run-1', 'run-190', 'run-201', 'run-202'])).map(({ time }) => time)).toEqual([190, 202]);
  expect(fs.readdirSync(folder).reduce((sum, name) => sum + fs.statSync(path.join(folder, name)).size, 0)).toBeLessThan(2200);
});
