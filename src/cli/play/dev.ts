import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { FileError } from '../../files/read/file-error.ts';
import type { Report } from '../../files/write/report.ts';
import { reportText } from '../../files/write/report-text.ts';
import { escapedLines, inertJson } from '../../general/inert.ts';
import { openPanel } from '../../playwright/devtools.ts';
import { McpRelay } from '../../playwright/mcp-relay.ts';
import { hasDisplay, type Stage } from '../../playwright/stage.ts';
import { isWarningOrError } from '../../problems/problem.ts';
import type { Turn } from '../../turns/turn.ts';
import { printTo } from '../output.ts';
import type { RunConfig } from './config.ts';
import { applyChanges, filesUsedBy, pluginFolders } from './inputs.ts';
import type { PlayOptions } from './options.ts';
import { scriptsOf } from './options.ts';
import type { Player } from './player.ts';
import { openPlayer, serverFault, settingsOf, subjectOf } from './player.ts';
import { Replayer } from './replayer.ts';
import { Saves } from './saves.ts';
import type { Subject } from './subject.ts';

/** A page that takes longer over one save is stuck, as when a widget's script never ends. */
const LONGEST_PLAY = 120_000;
const LONGEST_FREEZE = 15_000;

const gistOf = (turns: Turn[]) =>
  JSON.stringify(turns.map(({ findings }) => findings.filter(isWarningOrError).map(({ message }) => message)));

/** The loop of `rich-output dev`: play, print the verdict, and print any later change of it until the next save. */
export class DevLoop {
  readonly #stage: Stage;
  readonly #options: PlayOptions;
  readonly #saves: Saves;
  #running?: { player: Player; replayer: Replayer };
  #relay?: McpRelay;
  #settings: RunConfig = { config: {}, notes: [] };
  #isClosed = false;

  constructor(stage: Stage, options: PlayOptions) {
    this.#stage = stage;
    this.#options = options;
    this.#saves = new Saves(options.screenshot ? [options.screenshot] : []);
  }

  /** Resolves when the user closes the browser. */
  async run(): Promise<void> {
    const { file, app, config, watch } = this.#options;
    await this.#saves.watch([...[file, config].flatMap((place) => place ?? []), ...scriptsOf(app), ...watch]);
    for (let changed: string[] = []; !this.#isClosed; changed = await this.#saves.take()) {
      try {
        await this.#playAndFollow(changed);
      } catch (error) {
        if (this.#isClosed || this.#stage.isEnding) break;
        // An editor that saves by renaming leaves no file for a moment.
        await Promise.race([this.#saves.saved, pause(200)]);
        if (!this.#saves.isPending) this.#printFailure(error);
      }
    }
    await this.#saves.stop();
  }

  async #playAndFollow(changed: string[]): Promise<void> {
    const { config, workspace } = this.#options;
    if (config && changed.includes(path.resolve(config))) await this.#close();
    if (this.#running) await applyChanges(changed, this.#running.player.gateway, workspace, pluginFolders(this.#settings));
    const subject = await subjectOf(this.#options);
    await this.#restartServer();
    const { player, replayer } = this.#running ?? (await this.#open(subject));
    if (this.#saves.isPending) return;
    let printed: string | undefined;
    let turns = await this.#unlessStuck(
      player,
      replayer.play(subject).then(() => replayer.outcome(() => this.#saves.isPending)),
    );
    for (; !this.#saves.isPending && !this.#isClosed; turns = replayer.settled) {
      if (turns && gistOf(turns) !== printed) {
        const reported = await Promise.all(turns.map((turn) => player.log.reportOf(turn)));
        await this.#saves.watch(filesUsedBy(reported, workspace));
        const report = await player.reportOn(reported, subject);
        if (this.#saves.isPending) return;
        this.#print(report);
        printed = gistOf(turns);
        replayer.prepare(subject);
      }
      await Promise.race([player.log.changed(), this.#saves.saved]);
    }
  }

  /** Once the gateway knows the tool, a server that has died shows as a failed call. */
  async #restartServer(): Promise<void> {
    const { app } = this.#options;
    if (!app) return;
    this.#relay ??= this.#stage.own(new McpRelay(app.command));
    await this.#relay.restart();
    const fault = serverFault(this.#relay, this.#options);
    if (fault && !(this.#running && this.#relay.failure)) throw new Error(fault);
  }

  async #open(subject: Subject): Promise<{ player: Player; replayer: Replayer }> {
    const headed = hasDisplay();
    this.#settings = await settingsOf(this.#options);
    await this.#saves.watch(pluginFolders(this.#settings));
    const browser = { headed, withPanel: headed, sharesProcess: subject.kind !== 'recording', relay: this.#relay };
    const player = await openPlayer(this.#stage, this.#options, this.#settings, subject, browser).catch(async (error) => {
      await this.#close();
      throw error;
    });
    if (headed) await openPanel(player.page);
    player.page.once('close', () => {
      this.#isClosed ||= this.#running?.player === player;
      if (this.#isClosed) this.#saves.interrupt();
    });
    this.#stage.progress('Watching for saves. Press Ctrl-C to stop.');
    this.#running = { player, replayer: new Replayer(player) };
    return this.#running;
  }

  async #close(): Promise<void> {
    this.#running = this.#relay = undefined;
    await this.#stage.close();
  }

  /** Starts the stage afresh for the next save if the page stops answering. */
  async #unlessStuck<T>({ page }: Player, work: Promise<T>): Promise<T> {
    const done = work.then(
      () => true,
      () => true,
    );
    const within = (time: number, promise: Promise<unknown>) =>
      Promise.race([
        promise.then(
          () => true,
          () => true,
        ),
        pause(time, false, { ref: false }),
      ]);
    for (const deadline = Date.now() + LONGEST_PLAY; !(await within(2000, done)); ) {
      if (Date.now() < deadline && (await within(LONGEST_FREEZE, page.evaluate('0')))) continue;
      await this.#close();
      throw new Error('The page stopped answering, as it does when a script never ends. The next save starts it again.');
    }
    return work;
  }

  #print(report: Report): void {
    const { json, paint } = this.#options;
    printTo(process.stdout, json ? `${inertJson(JSON.stringify(report))}\n` : `${reportText(report, paint)}\n`);
  }

  #printFailure(error: unknown): void {
    const { file, json, paint } = this.#options;
    const message =
      error instanceof FileError
        ? `${file ?? 'The input'}: ${error.message}`
        : error instanceof Error
          ? error.message
          : String(error);
    const line = json
      ? inertJson(JSON.stringify({ error: message, notes: [message], turns: [] }))
      : `${paint('error', 'error')}: ${escapedLines(message)}\n`;
    printTo(process.stdout, `${line}\n`);
  }
}
