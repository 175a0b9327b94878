import type { ReportedTurn } from '../../files/write/report.ts';
import type { Release } from '../../openclaw/releases.ts';
import type { ScriptedCall } from '../gateway/script.ts';

/** A reply whose fate is known by construction, on a release that has what it `needs`. */
export interface KnownReply {
  prompt: string;
  replies: (string | ScriptedCall)[];
  status: ReportedTurn['status'];
  /** For each file and then each embed, whether the reader gets it. */
  arrives: boolean[];
  needs?(release: Release): boolean;
}

const COUNTER = [
  '<button id="count" style="font-size:20px">0</button>',
  '<script>',
  'count.onclick = () => console.log("Clicks:", ++count.textContent);',
  'console.log("Ready", { clicks: 0 });',
  'document.querySelector("#total").textContent = 0;',
  '</script>',
].join('\n');

const widget = (title: string, widget_code: string) => ({ tools: [{ name: 'show_widget', args: { title, widget_code } }] });
const diagram = (start: string) => `The steps:\n\n\`\`\`mermaid\nflowchart LR\n  ${start} --> B[Ready]\n\`\`\``;
/** The first release in which the page was seen to draw one. */
const drawsDiagrams = ({ wire }: Release) => wire.namesRuns;
const hasWidgets = ({ wire }: Release) => wire.storesOutcomes;

/** The replies of the tour and of `doctor`. `out` is the folder of the sample files, as a reply names it. */
export const knownReplies = (out: string) =>
  ({
    text: { prompt: 'Say hello', replies: ['Hello, and **welcome**.'], status: 'ok', arrives: [] },
    picture: { prompt: 'Show me a picture', replies: [`Here it is.\n\nMEDIA:${out}/chart.png`], status: 'ok', arrives: [true] },
    file: {
      prompt: 'Show me a file',
      replies: [`The numbers.\n\nMEDIA:${out}/report.csv`],
      status: 'ok',
      arrives: [true],
      needs: hasWidgets,
    },
    missingFile: {
      prompt: 'Show me a missing file',
      replies: [`Not there.\n\nMEDIA:${out}/totals.png`],
      status: 'error',
      arrives: [false],
    },
    refused: {
      prompt: 'Show me a refused reference',
      replies: ['Refused.\n\nMEDIA:../other/chart.png'],
      status: 'error',
      arrives: [false],
    },
    voice: {
      prompt: 'Show me a voice note',
      replies: [`[[audio_as_voice]] Here is the summary, spoken.\n\nMEDIA:${out}/note.wav`],
      status: 'ok',
      arrives: [true],
      needs: hasWidgets,
    },
    document: {
      prompt: 'Show me a document',
      replies: ['The status.\n\n[embed ref="cv_status" title="Status" /]'],
      status: 'ok',
      arrives: [true],
    },
    widget: {
      prompt: 'Show me a widget that works',
      replies: [widget('Total', '<p>9 builds</p>'), 'There.'],
      status: 'ok',
      arrives: [true],
      needs: hasWidgets,
    },
    diagram: {
      prompt: 'Show me a diagram',
      replies: [diagram('A["Start (cold)"]')],
      status: 'ok',
      arrives: [],
      needs: drawsDiagrams,
    },
    brokenDiagram: {
      prompt: 'Show me a diagram with a mistake',
      replies: [diagram('A[Start (cold)]')],
      status: 'error',
      arrives: [],
      needs: drawsDiagrams,
    },
    failingEmbeds: {
      prompt: 'Show me embeds that fail',
      replies: [
        'Three embeds, none of which you will see.\n\n[embed ref="cv_gone" title="Missing" /]\n[embed url="/reports/today.html" title="Blocked" /]\n[embed ref="cv_status"]',
      ],
      status: 'error',
      arrives: [false, false, false],
    },
    throwingWidget: {
      prompt: 'Show me a widget',
      replies: [widget('Counter', COUNTER), 'The widget above came from the show_widget tool, and its script has a mistake.'],
      status: 'error',
      arrives: [true],
      needs: hasWidgets,
    },
  }) satisfies Record<string, KnownReply>;
