import type { Report } from '../files/write/report.ts';
import { chatIn } from './chat.ts';
import { type Chromium, launchSandboxed, portsOnly } from './chromium.ts';
import { awaitChat } from './composer.ts';
import { type Contents, writeContents } from './gateway/contents.ts';
import type { Progress } from './gateway/find-openclaw.ts';
import { type Gateway, type GatewayOptions, startGateway } from './gateway/gateway.ts';
import type { Reply } from './gateway/script.ts';
import { telegramIn } from './telegram.ts';
import { judgeLatest, visit } from './visit.ts';
import { logOf } from './watch.ts';

export interface Scene extends Contents {
  replies: Reply[];
  onTelegram: boolean;
}

interface PlayOptions extends GatewayOptions {
  headed: boolean;
  /** The browser reaches nothing but the gateway. */
  offline: boolean;
}

/** A browser without the extension, and a gateway if one is needed, for one command. */
export class Stage {
  #gateway?: Gateway;
  #chrome?: Chromium;

  readonly #progress: Progress;

  constructor(progress: Progress) {
    this.#progress = progress;
  }

  /** Plays each scene as a turn of a real gateway and page. */
  async play(scenes: Scene[], { headed, offline, ...options }: PlayOptions): Promise<Report> {
    const progress = this.#progress;
    progress('Starting a gateway on loopback…');
    const gateway = await startGateway({ ...options, telegram: scenes.some(({ onTelegram }) => onTelegram) }, progress);
    this.#gateway = gateway;
    const { botApi, model, port } = gateway;
    const [page, address] = await Promise.all([
      this.#openPage(!headed, offline ? [portsOnly(port, port + 1)] : []),
      botApi ? gateway.mainChat() : gateway.newChat(),
    ]);
    const watched = await logOf(page);
    await page.goto(address);
    await awaitChat(page, gateway.password);
    const chat = chatIn(page, watched, model.script);
    const prompts = scenes.map((_, index) => `Turn ${index + 1}.`);
    for (const [index, { replies, onTelegram, ...contents }] of scenes.entries()) {
      progress(`Playing turn ${index + 1} of ${scenes.length}…`);
      writeContents(gateway, contents);
      const sender = onTelegram && botApi ? telegramIn(watched, botApi, model.script) : chat;
      await sender.send(prompts[index] ?? '', { replies });
    }
    const report = await watched.report();
    if (headed) {
      progress('Close the browser to get the report.');
      await page.waitForEvent('close', { timeout: 0 });
    }
    return { ...report, turns: report.turns.filter(({ prompt }) => prompts.includes(prompt)) };
  }

  /** Judges the latest turns of a gateway that is already running. */
  async inspect(address: string, last: number): Promise<Report> {
    const page = await this.#openPage(true, []);
    return judgeLatest(page, await visit(page, address, last), last);
  }

  async stop(): Promise<void> {
    await Promise.allSettled([this.#chrome?.close(), this.#gateway?.stop()]);
  }

  async #openPage(headless: boolean, args: string[]) {
    this.#chrome = await launchSandboxed({ extension: null, headless, args }, this.#progress);
    const { context } = this.#chrome;
    return context.pages()[0] ?? (await context.newPage());
  }
}
