import type { Check } from './check.ts';
import { observed } from './finding.ts';

export const framesMissing: Check = {
  name: 'Missed frames',
  run({ record: { gap, stream, final, hasAnswer } }) {
    if (!gap && !stream.missedOpening) return {};
    const whole = final !== undefined || hasAnswer;
    const finding = observed('turn/frames-missing', {
      what: `${gap?.what ?? 'The first deltas of this run were not seen'}.`,
      effect: whole ? 'The finished reply was seen all the same.' : 'The reply may be incomplete here.',
      events: [gap?.event],
      severity: whole ? 'info' : 'warning',
    });
    return { findings: [finding] };
  },
};
