import type { Check } from './check.ts';
import { observed } from './finding.ts';

export const ending: Check = {
  name: 'The end of the run',
  run({ record: { state, ending: end, live }, mayHaveHealed }) {
    const events = [end?.event];
    // In history, a failed attempt can be followed by one that worked.
    const severity = !live && end && mayHaveHealed(end.event) ? 'info' : undefined;
    if (state === 'aborted') {
      const what = 'The run was stopped before it finished.';
      return { findings: [observed('turn/aborted', { what, effect: 'The text so far is kept.', events, severity })] };
    }
    if (state !== 'failed') return {};
    const words = [end?.providerError, end?.error].filter(Boolean).map((text) => `“${text}”`);
    const what = words.length ? `The gateway says ${words.join(' and ')}.` : 'The gateway gave no reason.';
    return { findings: [observed('turn/failed', { what, events, severity })] };
  },
};
