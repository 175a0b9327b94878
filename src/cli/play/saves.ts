import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { FSWatcher } from 'chokidar';
import { progress } from '../with-stage.ts';

/** The steps of one save, such as a write and a rename, come within this many ms. A later save ends the play that began. */
const QUIET = 5;
/** Folders that hold no source of the user's, and the files that editors make while they save. */
const IGNORED = /(?:^|[/\\])(?:node_modules|\.git)(?:[/\\]|$)|(?:~|\.sw[a-p]|\.tmp|[/\\]4913)$/;

const isWithin = (place: string, file: string) => file === place || file.startsWith(place + path.sep);

/** Collects the saves of some files and folders. A file is watched through its folder, so that it may be replaced, deleted or not yet there. */
export class Saves {
  readonly #places = new Set<string>();
  readonly #changed = new Set<string>();
  readonly #watchers: FSWatcher[] = [];
  readonly #written: string[];
  #announce = () => {};
  #saved = this.#nextSave();
  #savedAt = 0;

  /** `written` are the files that the command itself writes. */
  constructor(written: string[]) {
    this.#written = written.map((file) => path.resolve(file));
  }

  /** Something was saved since the last call of `take`. */
  get isPending(): boolean {
    return this.#changed.size > 0;
  }

  /** Resolves once something is pending. */
  get saved(): Promise<void> {
    return this.#saved;
  }

  async watch(places: string[]): Promise<void> {
    const added = [
      ...new Set(places.flatMap((place) => [path.resolve(place), fs.existsSync(place) ? fs.realpathSync(place) : []].flat())),
    ].filter((place) => !this.#places.has(place));
    for (const place of added) this.#places.add(place);
    await Promise.all(added.map((place) => this.#start(place)));
  }

  /** Waits for the end of a burst of saves, and gives the paths that changed. */
  async take(): Promise<string[]> {
    await this.saved;
    while (Date.now() < this.#savedAt + QUIET) await pause(this.#savedAt + QUIET - Date.now());
    const changed = [...this.#changed];
    this.#changed.clear();
    this.#saved = this.#nextSave();
    return changed;
  }

  /** Ends a wait for the next save. */
  interrupt(): void {
    this.#announce();
  }

  async stop(): Promise<void> {
    await Promise.all(this.#watchers.map((watcher) => watcher.close()));
  }

  #nextSave(): Promise<void> {
    return new Promise((resolve) => (this.#announce = resolve));
  }

  async #start(place: string): Promise<void> {
    let root = path.dirname(place);
    while (!fs.existsSync(root)) root = path.dirname(root);
    const ignored = (file: string) =>
      isWithin(place, file) ? IGNORED.test(file.slice(place.length)) : !isWithin(file, place) && file !== root;
    const watcher = new FSWatcher({ ignoreInitial: true, atomic: false, ignored }).add(root);
    this.#watchers.push(watcher);
    watcher.on('error', (error) => progress(`${place} cannot be watched: ${error}`));
    watcher.on('all', (_, file) => {
      if (!isWithin(place, file) || this.#written.includes(file)) return;
      this.#changed.add(file);
      this.#savedAt = Date.now();
      this.#announce();
    });
    await once(watcher, 'ready');
  }
}
