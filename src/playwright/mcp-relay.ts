import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import http from 'node:http';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import type { Fields } from '../general/fields.ts';
import { fieldsOf, listOf, parseJson } from '../general/fields.ts';
import { listen, stop } from './gateway/loopback.ts';
import { killGroup } from './gateway/process.ts';

const LONGEST_OUTPUT = 2000;
const LONGEST_START = 60_000;
const HANDSHAKE = {
  protocolVersion: '2025-11-25',
  capabilities: { extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } } },
  clientInfo: { name: 'rich-output', version: '1' },
};

/** One process of a stdio MCP server. */
class ServerProcess {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #waiting = new Map<unknown, (answer: Fields) => void>();
  #output = '';
  #failure?: string;

  constructor([program = '', ...args]: string[]) {
    // A group of its own, since a command such as npx starts the server as its child.
    this.#child = spawn(program, args, { detached: process.platform !== 'win32' });
    this.#child.stdin.on('error', () => {});
    this.#child.stderr.on('data', (chunk) => (this.#output = (this.#output + chunk).slice(-LONGEST_OUTPUT)));
    this.#child.on('error', ({ message }) => this.#fail(`could not be started (${message})`));
    this.#child.on('close', (code, signal) => this.#fail(`stopped with ${signal ?? `exit code ${code}`}`));
    createInterface({ input: this.#child.stdout }).on('line', (line) => this.#receive(fieldsOf(parseJson(line))));
  }

  /** Why it no longer answers, with the end of its standard error. */
  get failure(): string | undefined {
    return this.#failure;
  }

  request(method: unknown, params: unknown): Promise<Fields> {
    if (this.#failure) return Promise.resolve({ error: { code: -32603, message: this.#failure } });
    const id = randomUUID();
    this.send({ id, method, params });
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  send(message: Fields): void {
    this.#child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  }

  kill(why = 'was stopped'): void {
    this.#fail(why);
    killGroup(this.#child, 'SIGKILL');
  }

  #receive({ id, method, ...answer }: Fields): void {
    if (method === undefined) this.#waiting.get(id)?.(answer);
    else if (id !== undefined)
      this.send(method === 'ping' ? { id, result: {} } : { id, error: { code: -32601, message: 'Method not found' } });
    if (method === undefined) this.#waiting.delete(id);
  }

  #fail(how: string): void {
    this.#failure ??= `The MCP server ${how}.${this.#output.trim() && `\n${this.#output.trim()}`}`;
    for (const resolve of this.#waiting.values()) resolve({ error: { code: -32603, message: this.#failure } });
    this.#waiting.clear();
  }
}

/**
 * Runs the user's stdio MCP server, and offers it to the gateway over loopback HTTP. The server can then be restarted
 * while the gateway keeps its connection, and its own error output is at hand.
 */
export class McpRelay {
  /** The server's tools, as it last listed them. */
  tools: Fields[] = [];
  readonly #command: string[];
  readonly #path = `/${randomUUID()}`;
  readonly #listener = http.createServer((request, response) => this.#serve(request, response).catch(() => response.destroy()));
  readonly #kill = () => this.#process?.kill();
  #process?: ServerProcess;
  #greeting: Promise<Fields> = Promise.resolve({});

  constructor(command: string[]) {
    this.#command = command;
    process.once('exit', this.#kill);
  }

  get failure(): string | undefined {
    return this.#process?.failure;
  }

  /** Resolves to its entry for mcp.servers. */
  async listen(): Promise<Fields> {
    return { url: `http://127.0.0.1:${await listen(this.#listener)}${this.#path}`, transport: 'streamable-http' };
  }

  /** Starts the server, or starts it again. Resolves once it has listed its tools, or has failed. */
  async restart(): Promise<void> {
    this.#kill();
    const server = new ServerProcess(this.#command);
    const timer = setTimeout(
      () => server.kill(`did not answer on standard output within ${LONGEST_START / 1000} s`),
      LONGEST_START,
    );
    this.#process = server;
    this.#greeting = server.request('initialize', HANDSHAKE);
    await this.#greeting;
    server.send({ method: 'notifications/initialized' });
    const { result } = await server.request('tools/list', {});
    clearTimeout(timer);
    if (result) this.tools = listOf(fieldsOf(result).tools).map(fieldsOf);
  }

  async stop(): Promise<void> {
    process.off('exit', this.#kill);
    this.#kill();
    if (this.#listener.listening) await stop(this.#listener);
  }

  async #serve(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    if (request.url !== this.#path || request.method !== 'POST') return void response.writeHead(405).end();
    const { id, method, params } = fieldsOf(await json(request));
    if (id === undefined) return void response.writeHead(202).end();
    const greeting = await this.#greeting;
    const answer = method === 'initialize' ? greeting : await this.#process?.request(method, params);
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ ...answer, jsonrpc: '2.0', id }));
  }
}
