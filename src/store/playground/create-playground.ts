import { batch, effect, signal } from '@preact/signals';
import { parsedDiagrams, wantedDiagrams } from '../../normalizer/diagrams/parsed.ts';
import { DEFAULT_RELEASE } from '../../openclaw/releases.ts';
import type { Edit } from '../../problems/problem.ts';
import { maskOnScreen } from '../../redact/mask.ts';
import type { ToolCall } from '../../turns/calls/remarks.ts';
import { textOfTurn } from '../../turns/text-of-turn.ts';
import type { Turn } from '../../turns/turn.ts';
import type { Diagrams } from '../diagrams.ts';
import { JobWorker } from '../job-worker.ts';
import { type Analysis, analyse, type PlaygroundOptions, type Trial } from './analyse.ts';
import type { Agreement } from './compare-releases.ts';
import type { Job, Wanted } from './trial-worker.ts';

/** A longer text is read in a worker, and only once the typing pauses. */
export const LONGEST_AT_ONCE = 20_000;
const COMPARE_AFTER = 100;

const startWorker = () => new Worker(new URL('./trial-worker.ts', import.meta.url), { type: 'module' });

/** What stands beside the editor's text, and is undone and redone with it. */
export interface Beside {
  tools: ToolCall[];
  options: PlaygroundOptions;
}

/** A change that the editor makes as one step of its history. With no span, `text` takes the place of all. */
export type Request = Partial<Edit> & Partial<Pick<Beside, 'tools'>> & { options?: Partial<PlaygroundOptions> };

export function createPlayground(diagrams: Diagrams) {
  /** The editor's text, as it last reported it. */
  const text = signal('');
  const tools = signal<ToolCall[]>([]);
  const options = signal<PlaygroundOptions>({
    release: DEFAULT_RELEASE,
    surface: 'control-ui',
    markdownImages: false,
    allowExternalEmbedUrls: false,
    embedSandbox: 'scripts',
  });
  /** Text from a file has been here, and edits cannot show that none of it is left. */
  const hadFileText = signal(false);
  /** Changes that the editor has yet to make, each as a step that can be undone. */
  const requested = signal<Request[]>([]);
  const trialOf = (): Trial => ({ text: text.value, options: options.value, tools: tools.value });
  const analysis = signal({ text: '', ...analyse(trialOf()) });
  /** Absent while it is worked out. */
  const agreements = signal<Agreement[] | undefined>([]);
  const analyser = new JobWorker<Job, Analysis & Wanted>(startWorker);
  const comparer = new JobWorker<Job, Agreement[]>(startWorker);

  effect(() => {
    const trial = trialOf();
    void diagrams.revision.value;
    const show = (found: (Analysis & Partial<Wanted>) | undefined) => {
      if (found) analysis.value = { text: trial.text, ...found };
      for (const source of found?.wanted ?? []) wantedDiagrams.add(source);
      void diagrams.parseWanted();
    };
    analyser.stop();
    if (trial.text.length > LONGEST_AT_ONCE) void analyser.run({ name: 'analyse', trial, parsed: parsedDiagrams }).then(show);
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

  const request = (change: Request) => {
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
    /** The editor reports what it now holds. */
    typed(now: string, beside: Beside): void {
      batch(() => {
        text.value = now;
        tools.value = beside.tools;
        options.value = beside.options;
      });
    },

    load(turn: Turn, isFromFile: boolean): void {
      const { config } = turn.settings;
      hadFileText.value ||= isFromFile;
      request({
        text: maskOnScreen(textOfTurn(turn)),
        tools: turn.tools,
        options: {
          release: turn.rules,
          surface: turn.channel ? 'channel' : 'control-ui',
          channel: turn.prediction?.channel,
          allowExternalEmbedUrls: config?.allowExternalEmbedUrls === true,
          embedSandbox: config?.embedSandbox ?? 'scripts',
        },
      });
    },
  };
}

export type Playground = ReturnType<typeof createPlayground>;
