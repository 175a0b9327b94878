import { randomUUID } from 'node:crypto';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { fieldsOf, isFields, listOf } from '../../general/fields.ts';
import { listen, stop } from './loopback.ts';
import { Script, type ScriptedCall } from './script.ts';

export interface Model {
  port: number;
  script: Script;
  stop(): Promise<void>;
}

const linesOf = (text = '') => text.split(/(?<=\n)(?=[^\n])/).filter(Boolean);

async function stream({ text, thinking, tools = [], held }: ScriptedCall, response: http.ServerResponse): Promise<void> {
  const send = (delta: object, finish: string | null = null) => {
    const choices = [{ index: 0, delta: { role: 'assistant', ...delta }, finish_reason: finish }];
    response.write(
      `data: ${JSON.stringify({ id: 'scripted', object: 'chat.completion.chunk', model: 'script-1', choices })}\n\n`,
    );
  };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const line of linesOf(thinking)) send({ reasoning_content: line });
  const [first, ...rest] = linesOf(text);
  if (first) send({ content: first });
  await held;
  for (const content of rest) send({ content });
  for (const [index, { name, args }] of tools.entries()) {
    const id = `call${randomUUID().replaceAll('-', '').slice(0, 16)}`;
    send({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: JSON.stringify(args) } }] });
  }
  send({}, tools.length ? 'tool_calls' : 'stop');
  response.end('data: [DONE]\n\n');
}

/** An OpenAI-compatible model that follows a script. `say …` is answered with the rest of the message. */
export async function startModel(): Promise<Model> {
  const script = new Script();
  async function answer(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const call = await script.next(listOf(fieldsOf(await json(request)).messages).filter(isFields));
    if (call.error === undefined) return stream(call, response);
    response.writeHead(400, { 'content-type': 'application/json' }).end(JSON.stringify({ error: { message: call.error } }));
  }
  const server = http.createServer((request, response) => {
    if (request.method === 'POST') answer(request, response).catch(() => response.destroy());
    else response.writeHead(404).end();
  });
  return { port: await listen(server), script, stop: () => stop(server) };
}
