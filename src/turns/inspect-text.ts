import type { Normalized } from '../normalizer/types.ts';
import type { Settings } from './assemble/record.ts';
import { embedOutputOf } from './outputs/embed/embed.ts';
import { distinctFiles } from './outputs/file/file.ts';
import { tagOutputOf } from './outputs/tag/find.ts';
import type { Output } from './receipts/output.ts';
import { isExample } from './receipts/predictions.ts';
import { predictedReceipt } from './receipts/receipt.ts';
import type { Written } from './receipts/written.ts';
import { ofKind, writtenIn } from './receipts/written.ts';
import type { Inspection } from './turn.ts';
import { viewsOf } from './views.ts';

/** The four panes for text that no gateway has seen, and for the tool calls that go with it. */
export function inspectText(text: string, result: Normalized, settings: Settings, ofTools: Written[] = []): Inspection {
  const { written, general } = writtenIn(result, { events: [], where: 'In the input.', origin: 'reply' });
  const acting = [...written, ...ofTools].filter((each) => !isExample(each));
  const predicted = (kind: string, outputs: Output[]) =>
    outputs.map((output) => ({ ...output, ...predictedReceipt(output), kind, noun: kind }));
  const outputs = [
    ...predicted('file', distinctFiles(ofKind(acting, 'media'))),
    ...predicted(
      'embed',
      ofKind(acting, 'embed').map((embed) => embedOutputOf(embed, result.rules)),
    ),
    ...predicted('tag', ofKind(acting, 'tag').map(tagOutputOf)),
  ];
  return {
    ...viewsOf(outputs, written.filter(isExample), general),
    outputs,
    tools: [],
    prediction: settings.channel && result.sends ? { channel: settings.channel, sends: result.sends } : undefined,
    raw: { text, source: 'typed', note: '' },
    visibleText: result.text,
    rules: result.rules,
    settings,
  };
}
