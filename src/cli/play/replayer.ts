import { stir } from '../../playwright/chat.ts';
import type { HeldTurn } from '../../playwright/replay/held-turn.ts';
import { holdTurn } from '../../playwright/replay/held-turn.ts';
import { replaceWidget } from '../../playwright/replay/widget-in-place.ts';
import type { Turn } from '../../turns/turn.ts';
import type { Player } from './player.ts';
import type { Subject } from './subject.ts';

/** The page gets slower as a conversation grows, so a new one is begun after this many turns. */
const MOST_TURNS = 20;
const STIR_EVERY = 250;

/** Plays a subject again and again on one stage, each time in the quickest way that is still the real gateway and page. */
export class Replayer {
  readonly #player: Player;
  /** The prompts of the turns that show the latest save. */
  #prompts: string[] = [];
  #played = 0;
  #saves = 0;
  #held?: Promise<HeldTurn | undefined>;
  /** The server's tools as the conversation knows them. The gateway lists them once for each. */
  #tools?: string;

  constructor(player: Player) {
    this.#player = player;
  }

  /** The turns of the latest save, once nothing more is awaited of them. */
  get settled(): Turn[] | undefined {
    const turns = this.#turns;
    return turns.length === this.#prompts.length && turns.every(({ settled }) => settled) ? turns : undefined;
  }

  get #turns(): Turn[] {
    return this.#player.log.shownTurns().filter(({ prompt }) => this.#prompts.includes(prompt));
  }

  /** Resolves once the subject is on its way into the page. */
  async play(subject: Subject): Promise<void> {
    const player = this.#player;
    const [shown] = this.#turns;
    if (subject.kind === 'widget' && shown && (await replaceWidget(player, shown, subject.text ?? ''))) return;

    const tools = JSON.stringify(player.relay?.tools);
    const isStale = this.#played >= MOST_TURNS || (this.#played > 0 && tools !== this.#tools);
    const held = await this.#held;
    [this.#held, this.#tools] = [undefined, tools];
    const isReleased = await held?.release();
    this.#played += subject.scenes.length;
    if (held && isReleased && !isStale) {
      this.#prompts = [held.prompt];
      return;
    }
    if (isStale) {
      await player.startOver();
      this.#played = subject.scenes.length;
    }
    this.#prompts = [];
    for (const scene of subject.scenes) this.#prompts.push((await player.play({ ...scene, prompt: this.#nextPrompt() })).prompt);
  }

  /** Resolves to the settled turns, or to nothing once `isOvertaken` says that they no longer matter. */
  async outcome(isOvertaken: () => boolean): Promise<Turn[] | undefined> {
    const { page, log } = this.#player;
    for (let stirredAt = 0; !isOvertaken(); await log.changed(STIR_EVERY)) {
      if (this.settled && !(await log.inquire())) return this.settled;
      if (Date.now() < stirredAt + STIR_EVERY) continue;
      stirredAt = Date.now();
      void stir(page, log, this.#turns.at(-1)).catch(() => {});
    }
    return undefined;
  }

  /** Sends the prompt of an App's next turn, while the user is still editing. */
  prepare({ kind, scenes: [scene] }: Subject): void {
    if (kind !== 'app' || !scene || scene.channel || this.#held || this.#played >= MOST_TURNS) return;
    this.#held = holdTurn(this.#player, this.#nextPrompt(), scene.replies).catch(() => undefined);
  }

  #nextPrompt(): string {
    return `Show save ${++this.#saves}.`;
  }
}
