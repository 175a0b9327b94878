import { batch, effect, signal } from '@preact/signals';
import { NEWEST_RELEASE } from '../../openclaw/releases.ts';
import type { Edit } from '../../problems/problem.ts';
import { maskOnScreen } from '../../redact/mask.ts';
import type { ToolCall, Turn } from '../../turns/checks/turn.ts';
import { JobWorker } from '../job-worker.ts';
import { type Analysis, analyse, type PlaygroundOptions, type Trial } from './analyse.ts';
import type { Agreement } from './compare-releases.ts';
import { textOfTurn } from './text-of-turn.ts';
import type { Job } from './trial-worker.ts';

/** A longer text is read in a worker, and only once the typing pauses. */
export const LONGEST_AT_ONCE = 20_000;
const COMPARE_AFTER = 100;

const startWorker = () => new Worker(new URL('./trial-worker.ts', import.meta.url), { type: 'module' });

export function createPlayground() {
  /** The editor's text, as it last reported it. */
  const text = signal('');
  const tools = signal<ToolCall[]>([]);
  const options = signal<PlaygroundOptions>({
    release: NEWEST_RELEASE,
    surface: 'control-ui',
    markdownImages: false,
    allowExternalEmbedUrls: false,
    embedSandbox: 'scripts',
  });
  /** Text from a file has been here, and edits cannot show that none of it is left. */
  const hadFileText = signal(false);
  /** Changes that the editor has yet to make, each as a step that can be undone. */
  const requested = signal<(Partial<Edit> & { text: string })[]>([]);
  const trialOf = (): Trial => ({ text: text.value, options: options.value, tools: tools.value });
  const analysis = signal({ text: '', ...analyse(trialOf()) });
  /** Absent while it is worked out. */
  const agreements = signal<Agreement[] | undefined>([]);
  const analyser = new JobWorker<Job, Analysis>(startWorker);
  const comparer = new JobWorker<Job, Agreement[]>(startWorker);
  let beforeTurn: { text: string; tools: ToolCall[] } | undefined;

  effect(() => {
    const trial = trialOf();
    const show = (found: Analysis | undefined) => {
      if (found) analysis.value = { text: trial.text, ...found };
    };
    analyser.stop();
    if (trial.text.length > LONGEST_AT_ONCE) void analyser.run({ name: 'analyse', trial }).then(show);
    else show(analyse(trial));

    let isCurrent = true;
    agreements.value = trial.text ? undefined : [];
    const timer = setTimeout(async () => {
      const found = trial.text && (await comparer.run({ name: 'compare', trial }));
      if (found && isCurrent) agreements.value = found;
    }, COMPARE_AFTER);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  });

  const request = (change: (typeof requested.value)[number]) => {
    requested.value = [...requested.value, change];
  };

  return {
    text,
    tools,
    options,
    hadFileText,
    requested,
    analysis,
    agreements,
    request,
    /** The editor's text has changed. Undoing back to a draft also brings back what stood beside it. */
    typed(now: string): void {
      batch(() => {
        if (now === beforeTurn?.text) tools.value = beforeTurn.tools;
        text.value = now;
      });
    },
    load(turn: Turn, isFromFile: boolean): void {
      const { config, surface = 'control-ui' } = turn.settings;
      const loaded = maskOnScreen(textOfTurn(turn));
      beforeTurn = loaded === text.value ? undefined : { text: text.value, tools: tools.value };
      batch(() => {
        hadFileText.value ||= isFromFile;
        tools.value = turn.tools;
        request({ text: loaded });
        options.value = {
          ...options.value,
          release: turn.rules,
          surface,
          allowExternalEmbedUrls: config?.allowExternalEmbedUrls === true,
          embedSandbox: config?.embedSandbox ?? 'scripts',
        };
      });
    },
  };
}

export type Playground = ReturnType<typeof createPlayground>;
