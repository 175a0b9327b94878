import type { ConsoleEntry, LookFault } from '../../../events/widget.ts';
import { authorsCode } from '../../../openclaw/widget-document.ts';
import type { ProblemCode } from '../../../problems/catalogue.ts';
import { quote } from '../../../problems/problem.ts';
import type { WidgetLoad } from '../../assemble/widget-loads.ts';
import type { Claim, Finding } from '../../receipts/finding.ts';
import { observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Stage } from '../../receipts/trail.ts';
import { step, unknownAt } from '../../receipts/trail.ts';
import { WITHOUT_EVAL } from './blocked.ts';
import { isEvalAttempt } from './console.ts';
import type { Given } from './tracer.ts';

/** A fault is reported or gone within five seconds, unless the browser slows the frame's timers. */
const LOOK_DUE = 15_000;

const CUT_ADVICE = {
  'cut-down': 'Remove the fixed height so that it grows, or set overflow-y: auto so that it scrolls.',
  'cut-sideways': 'Set overflow-x: auto on it so that it scrolls, or let its content shrink to the width of the chat.',
};

function claimOf(
  { cause, element, style, text = '', pixels, background }: LookFault,
  name: string,
): [ProblemCode, Omit<Claim, 'events'>] {
  switch (cause) {
    case 'empty':
      return ['widget/blank', { what: `${name} shows nothing: \`${element}\` is empty.` }];
    case 'loading':
      return [
        'widget/blank',
        {
          what: `${name} still shows only ${quote(text)}.`,
          advice: 'Check what its script waits for. A widget cannot fetch, so write its data into the script.',
        },
      ];
    case 'hidden':
      return [
        'widget/blank',
        {
          what: `${name} shows nothing: \`${element}\` has \`${style}\`.`,
          advice: `Remove that style from \`${element}\`, or make sure that the script which reveals it runs.`,
        },
      ];
    case 'no-size':
      return [
        'widget/blank',
        {
          what: `${name} shows nothing: \`${element}\` has \`${style}\`, which comes to 0 px.`,
          advice: `Give \`${element}\` or its parent a size in px. A percentage needs a parent whose size is set.`,
        },
      ];
    case 'faint':
      return [
        'widget/unreadable',
        { what: `${quote(text)} in ${name} cannot be read: \`${element}\` has \`${style}\` on a background of ${background}.` },
      ];
    case 'eval-error':
      return [
        'widget/script-error',
        { what: `${name} shows an error, because it needs eval and the sandbox blocks that.`, advice: WITHOUT_EVAL },
      ];
    default: {
      const where = cause === 'cut-down' ? 'below' : 'beside';
      return [
        'widget/clipped',
        {
          what: `${name} hides ${pixels} px ${where} what it shows, from ${quote(text)} on: \`${element}\` has \`${style}\`.`,
          advice: CUT_ADVICE[cause],
        },
      ];
    }
  }
}

/** The line of the author's code that sets the style at fault, or else names the element. */
function lineOf({ element, style }: LookFault, code: string): number | undefined {
  const [tag, name = tag] = element.split(/[#.]/).map((part) => part.replace(/[^\w-]/g, '.'));
  const named = code.search(new RegExp(name === tag ? `(?:<|^|[\\s,}>])${tag}\\b` : `[#."'\\s=]${name}(?![\\w-])`, 'm'));
  const property = /([\w-]+):[^:]*$/.exec(style)?.[1];
  const styled = property ? code.indexOf(property, named) : -1;
  return named < 0 ? undefined : code.slice(0, (styled < 0 ? named : styled) + 1).split('\n').length;
}

/** What is wrong with what the reader sees. A script's error already explains a widget that never drew. */
export function lookFindings({ look, entries }: WidgetLoad, name: string, html: Given | undefined): Finding[] {
  const has = (...types: ConsoleEntry['type'][]) => entries.some(({ type }) => types.includes(type));
  return (look?.faults ?? []).flatMap((fault) => {
    const [code, claim] = claimOf(fault, name);
    const isExplained = code === 'widget/blank' && (has('exception', 'rejection') || (fault.cause === 'loading' && has('error')));
    const isHarmless = fault.cause === 'eval-error' && !entries.some(isEvalAttempt);
    return isExplained || isHarmless
      ? []
      : {
          ...observed(code, { ...claim, events: [look?.event] }),
          line: html && lineOf(fault, authorsCode(html.html)),
          isLate: look?.isLate,
        };
  });
}

/** The `shown` step, while the look does not yet allow a verdict. */
export function awaitLook(
  { look, expectsLook, entries, loadedAt = 0 }: WidgetLoad,
  name: string,
  turn: ObservedTurn,
): Stage | undefined {
  const hasThrown = entries.some(({ type }) => type === 'exception' || type === 'rejection');
  if (!expectsLook || hasThrown || (look && !look.pending)) return undefined;
  const until = (look?.time ?? loadedAt) + LOOK_DUE;
  if (turn.now < until)
    return {
      ...step('shown', 'waiting', look ? 'The widget may not have finished drawing.' : 'Waiting to see what the widget shows.'),
      until,
      reason: 'unknown/look',
    };
  return unknownAt('shown', 'unknown/look', `What ${name} shows was not seen${look ? ' once it had finished drawing' : ''}.`);
}
