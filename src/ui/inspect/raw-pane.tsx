import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import type { Span } from '../../problems/problem.ts';
import { maskOnScreen } from '../../redact/mask.ts';
import { COPIES, nameOfCopy } from '../../turns/outputs/text/names.ts';
import type { Inspection } from '../../turns/turn.ts';
import { CopyButton } from '../parts/buttons.tsx';
import { Checkbox } from '../parts/fields.tsx';
import { highlighted, revealed } from '../parts/text.tsx';
import { useStore } from '../parts/use-store.ts';
import { Pane, type PaneProps, pointing } from './pane.tsx';

/** Past this, text is drawn in unnumbered stretches, of which the browser lays out only those in view. */
const MOST_NUMBERED_LINES = 300;
const STRETCH = /[\s\S]{0,2000}[^\n]{0,6000}\n?/gu;
/** Later directives go unmarked here, and are still listed beside. */
const MOST_MARKS = 1000;

type Mark = Span & { tone: string };

function marksOf({ outputs, examples }: Inspection): Mark[] {
  const marks = [...outputs.filter(({ kind }) => kind !== 'text'), ...examples].flatMap(({ span, findings }) => {
    const tone =
      (['error', 'warning', 'info'] as const).find((severity) => findings.some((finding) => finding.severity === severity)) ??
      'ok';
    // A repeated reference has no item of its own, only a finding.
    return [span, ...findings.map((finding) => finding.span)].flatMap((place) => (place ? { ...place, tone } : []));
  });
  return marks.sort((a, b) => a.start - b.start || b.end - a.end).slice(0, MOST_MARKS);
}

function Lines({
  text,
  marks,
  pointed,
  patterns,
}: {
  text: string;
  marks: Mark[];
  pointed: PaneProps['pointed'];
  patterns?: RegExp[];
}) {
  const numbered = text.length < 30_000 && text.split('\n', MOST_NUMBERED_LINES + 1).length <= MOST_NUMBERED_LINES;
  let lineStart = 0;
  let next = 0;
  const lines = (numbered ? text.split(/(?<=\n)/) : (text.match(STRETCH) ?? []).filter(Boolean)).map((line, index) => {
    const end = lineStart + line.length - (line.endsWith('\n') ? 1 : 0);
    const parts: ComponentChildren[] = [];
    let done = lineStart;
    for (let mark = marks[next]; mark && mark.start <= end; mark = marks[++next]) {
      const [from, to] = [Math.max(mark.start, done), Math.min(mark.end, end)];
      if (to > from) {
        // What stands just before a directive is often why it failed.
        const before = text.slice(done, from);
        parts.push(
          before.length <= 4 ? revealed(before, patterns) : highlighted(before, patterns),
          <span class={`directive ${mark.tone}`} dir="ltr" {...pointing(pointed, mark)}>
            {revealed(text.slice(from, to), patterns)}
          </span>,
        );
        done = to;
      }
      if (mark.end > end) break;
    }
    parts.push(highlighted(text.slice(done, end), patterns));
    lineStart += line.length;
    return (
      <div key={index} class="line">
        <span dir="auto">{parts}</span>
      </div>
    );
  });
  return <div class={numbered ? 'source numbered' : 'source long'}>{lines}</div>;
}

export function RawPane({ inspection, turn, pointed }: PaneProps) {
  const { filter } = useStore();
  const visible = useSignal(false);
  const { raw, visibleText } = inspection;
  const text = visible.value ? visibleText : raw.text;
  const tools = (
    <>
      <Checkbox label="Visible" checked={visible.value} onChange={(checked) => (visible.value = checked)} />
      <CopyButton what="text" value={text} />
    </>
  );
  return (
    <Pane name="Raw text" tools={tools}>
      {text && (
        <Lines
          text={maskOnScreen(text)}
          marks={visible.value ? [] : marksOf(inspection)}
          pointed={pointed}
          patterns={turn && filter.value.highlights(turn)}
        />
      )}
      {!text && raw.source !== 'none' && <p class="empty">{visible.value ? 'No text stays visible.' : 'No text.'}</p>}
      {turn && (
        <p class="origin">
          {raw.source !== 'none' && raw.source !== 'typed' && (
            <strong title={COPIES[raw.source].is}>From {nameOfCopy(raw.source)}. </strong>
          )}
          {raw.note}
        </p>
      )}
    </Pane>
  );
}
