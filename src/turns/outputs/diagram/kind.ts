import type { CodeBlock } from '../../../normalizer/code/blocks.ts';
import { diagramsIn, syntaxProblem } from '../../../normalizer/diagrams/find.ts';
import { faultOfDiagram } from '../../../normalizer/diagrams/parsed.ts';
import { measure } from '../../../openclaw/receipts.ts';
import { callsOf, goesElsewhere } from '../../calls/calls.ts';
import { drawnBubbles, isViewStable, noRedraw, unseen } from '../../readers/page/view.ts';
import type { Finding } from '../../receipts/finding.ts';
import { fromProblem, observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Output, OutputKind, Trace } from '../../receipts/output.ts';
import { failedAt, seenAt } from '../../receipts/trail.ts';

interface DiagramOutput extends Output {
  block: CodeBlock;
  /** How many earlier diagrams of the turn have as many letters. */
  twins: number;
}

const lettersOf = ({ text }: CodeBlock) => measure(text).letters;

function findDiagrams(turn: ObservedTurn): DiagramOutput[] {
  const { raw, reader, record } = turn;
  // A channel gets the code as text, and what is said before a tool call is folded away.
  if (reader === 'channel' || record.state === 'running') return [];
  const ofCalls = callsOf(turn).flatMap((call) =>
    call.message && !call.failed && !goesElsewhere(call, turn)
      ? diagramsIn(call.message.text).map((block) => ({ block, call }))
      : [],
  );
  const inReply = raw.isMirror ? [] : diagramsIn(raw.text).filter(({ inFile }) => inFile(0) >= raw.answerStart);
  const all = [...ofCalls, ...inReply.map((block) => ({ block, call: undefined }))];
  return all.map(({ block, call }, index) => ({
    name: all.length > 1 ? `Mermaid diagram ${index + 1}` : 'Mermaid diagram',
    where: call ? 'In a call of the message tool.' : 'In the reply.',
    span: call ? undefined : { start: block.inFile(0), end: block.inFile(block.text.length) },
    predictions: [],
    block,
    twins: all.slice(0, index).filter((other) => lettersOf(other.block) === lettersOf(block)).length,
  }));
}

/** The page names no line, so Mermaid's own parser is asked. Without its prose, a diagram cannot be parsed. */
function syntaxFinding({ block, span }: DiagramOutput, { gateway, raw }: ObservedTurn): Finding | null | undefined {
  const fault = gateway.file?.prose === false || raw.unfinished ? undefined : faultOfDiagram(block.text);
  if (!fault) return fault;
  const finding = fromProblem(syntaxProblem(block, { ...fault, advice: undefined }), raw.events);
  return { ...finding, advice: fault.advice ?? finding.advice, ...(!span && { span, fix: undefined }) };
}

function failure(output: DiagramOutput, state: string, turn: ObservedTurn): Finding {
  const events = [turn.record.view?.key];
  if (state !== 'error')
    return observed('diagram/not-drawn', {
      what: 'The page could not load its Mermaid renderer, or show the picture that it made.',
      events,
    });
  const found = syntaxFinding(output, turn);
  if (found) return { ...found, basis: 'observed', events: events.filter((key) => key !== undefined) };
  const what =
    found === null
      ? 'The page could not draw the diagram, although its syntax is valid.'
      : 'The page could not draw the diagram.';
  const advice =
    found === null
      ? 'Simplify the diagram, and leave out any HTML, images, icons and links.'
      : 'Give the reply to `rich-output check`, or paste it into the Playground, which name the line at fault.';
  return observed('diagram/syntax', { what, effect: 'The reader sees its source.', advice, events });
}

function onPage(output: DiagramOutput, turn: ObservedTurn): Trace {
  const { view } = turn.record;
  const bubbles = drawnBubbles(turn).filter(({ diagrams }) => diagrams);
  const drawn = bubbles.flatMap(({ diagrams = [] }) => diagrams);
  const state = drawn.filter(({ letters }) => letters === lettersOf(output.block))[output.twins]?.state;
  if (state === 'drawn') return { stages: [seenAt('shown', 'The page drew it.', view?.key)] };
  if (state && state !== 'rendering') return { stages: [failedAt('shown', failure(output, state, turn))] };
  if (bubbles.length && !drawn.length && isViewStable(turn)) {
    const claim = {
      what: 'This Control UI shows the diagram as code.',
      advice: 'Update OpenClaw, or attach the diagram as a picture.',
      events: [view?.key],
      absence: noRedraw(turn),
    };
    return { stages: [failedAt('shown', observed('diagram/not-drawn', claim))] };
  }
  const { note, ...rest } = unseen(turn);
  const stage = {
    ...rest,
    note: rest.status === 'unknown' && !rest.reason ? 'The page was not seen to draw the diagram.' : note,
  };
  const predicted = stage.status === 'unknown' && syntaxFinding(output, turn);
  return { stages: [predicted ? failedAt('shown', predicted) : stage] };
}

export const diagramKind: OutputKind<DiagramOutput> = {
  name: 'diagram',
  noun: 'diagram',
  find: (_, turn) => ({ outputs: findDiagrams(turn), claims: [] }),
  trace: { page: onPage, olderPage: onPage },
};
