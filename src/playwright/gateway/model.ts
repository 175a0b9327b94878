import http from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { listen, stop } from './loopback.ts';

const HINT = 'I am a scripted model. Start a message with “say ” and I answer with the rest of it.';
/** Slow enough for the gateway to pass each chunk on as a delta of its own. */
const CHUNK_GAP = 160;

const textOf = ({ content }) =>
  typeof content === 'string' ? content : (content ?? []).map(({ text }) => text ?? '').join('\n');

/**
 * An OpenAI-compatible model. `say …` is answered with the rest of the message; any other message is looked up in
 * `scripts`, whose entries are `{ text, tool, held }`. A reply with `held` stops after its first line until that resolves.
 */
export async function startModel() {
  const scripts = new Map();

  function replyTo(messages) {
    // The gateway adds user messages of its own round the real one, and a timestamp before it.
    const since = messages.findLastIndex(({ role, tool_calls }) => role === 'assistant' && !tool_calls);
    const recent = messages.slice(since + 1);
    for (const text of recent
      .filter(({ role }) => role === 'user')
      .map(textOf)
      .reverse()) {
      const said = /^(?:\[[^\]\n]*\] )?say ([\s\S]*)/m.exec(text)?.[1];
      const script = said === undefined ? [...scripts].findLast(([prompt]) => text.includes(prompt))?.[1] : { text: said };
      if (script) return recent.some(({ role }) => role === 'tool') ? { ...script, tool: undefined } : script;
    }
    return { text: HINT };
  }

  const server = http.createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(404).end();
    const { text, tool, held } = replyTo((await json(request)).messages);
    const send = (delta, finish = null) =>
      response.write(
        `data: ${JSON.stringify({ id: 'scripted', object: 'chat.completion.chunk', model: 'script-1', choices: [{ index: 0, delta, finish_reason: finish }] })}\n\n`,
      );
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    if (tool)
      send({
        role: 'assistant',
        tool_calls: [
          {
            index: 0,
            id: `call${Date.now()}`,
            type: 'function',
            function: { name: tool.name, arguments: JSON.stringify(tool.args) },
          },
        ],
      });
    else {
      const lines = text.split(/(?<=\n)(?=[^\n])/);
      for (const [index, content] of lines.entries()) {
        send({ role: 'assistant', content });
        if (index < 10) await pause(CHUNK_GAP);
        if (index === 0) await held;
      }
    }
    send({}, tool ? 'tool_calls' : 'stop');
    response.end('data: [DONE]\n\n');
  });
  return { port: await listen(server), scripts, stop: () => stop(server) };
}
