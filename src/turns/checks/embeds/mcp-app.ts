import type { TargetOf } from '../../../openclaw/embed-target.ts';
import { PHRASES } from '../../../openclaw/phrases.ts';
import { MAY_HAVE_HEALED } from '../check.ts';
import { observed } from '../finding.ts';
import { failedAt, step } from '../trail.ts';
import { sandboxNeeds, sandboxStage } from './sandbox.ts';
import { givenBy, pending, type Tracer } from './tracer.ts';

export const mcpApp: Tracer<TargetOf<'mcp-app'>> = {
  needs: ({ viewId }) => [{ name: 'app', id: viewId }, ...sandboxNeeds(viewId)],
  trace(embed, turn) {
    const responses = turn.evidence({ name: 'app', id: embed.target.viewId });
    const response = responses.at(-1);
    if (!response)
      return { stages: [pending('gateway', turn, 'The page has not asked for it; it asks only for apps on screen.')] };
    const { hosted, error = '', key } = response;
    if (hosted) {
      const served = step('gateway', 'ok', 'The gateway sent the app.');
      const html = givenBy(hosted, responses);
      return { stages: [served, sandboxStage(embed, html, turn)], html };
    }
    const what = `The gateway refused the view of ${embed.name}: “${error}”`;
    if (turn.mayHaveHealed(key)) return { stages: [step('gateway', 'unknown', `${what} ${MAY_HAVE_HEALED}`)] };
    const advice = PHRASES.expired.test(error) ? 'Have the model call the tool again, which makes a new view.' : undefined;
    const finding = observed('load/app-unavailable', {
      what,
      effect: 'The page shows an error in place of the app.',
      advice,
      events: [key],
    });
    return { stages: [failedAt('gateway', finding)] };
  },
};
