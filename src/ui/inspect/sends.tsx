import { Reply } from 'lucide-preact';
import { channelRulesOf } from '../../normalizer/channels/channel-rules.ts';
import { CURRENT_MESSAGE } from '../../normalizer/channels/sends.ts';
import type { Send } from '../../normalizer/types.ts';
import { counted } from '../../problems/problem.ts';
import type { ChannelFate, Prediction } from '../../turns/readers/channel/summary.ts';
import { Limited } from '../parts/limited.tsx';
import { StatusIcon } from '../parts/status-icon.tsx';
import { Text } from '../parts/text.tsx';

const LONGEST_SHOWN = 300;

function Bubble({ send: { kind, text, files, replyTo, buttons = [] } }: { send: Send }) {
  const isLong = text !== undefined && text.length > LONGEST_SHOWN;
  return (
    <li class="bubble" data-kind={kind}>
      {replyTo && (
        <p class="faint">
          <Reply size={11} aria-hidden /> <Text value={replyTo === CURRENT_MESSAGE ? 'to the prompt' : `to message ${replyTo}`} />
        </p>
      )}
      {files.length > 0 && (
        <p>
          <span class="count">{kind === 'voice' ? 'voice note' : kind}</span> <Text value={files.join(', ')} />
        </p>
      )}
      {text && <Text value={isLong ? `${text.slice(0, LONGEST_SHOWN / 2)} … ${text.slice(-LONGEST_SHOWN / 2)}` : text} />}
      {buttons.length > 0 && (
        <p class="faint">
          <Text value={`Buttons: ${buttons.join(', ')}`} />
        </p>
      )}
      {isLong && <p class="faint">{counted(text.length, 'character')}</p>}
    </li>
  );
}

/** The messages that a channel's reader should get, and what the log says of them. */
export function Sends({ prediction: { channel, sends }, fate }: { prediction: Prediction; fate?: ChannelFate }) {
  const { title, assumes } = channelRulesOf(channel) ?? {};
  return (
    <section class="item" aria-label={`Predicted for ${title}`}>
      <div class="item-head">
        <strong>Predicted for {title}</strong>
        {fate && <span class={`fate ${fate.outcome}`}>{fate.step.status === 'waiting' ? 'waiting' : fate.outcome}</span>}
      </div>
      <ol class="bubbles">
        <Limited items={sends}>{(send, index) => <Bubble key={index} send={send} />}</Limited>
      </ol>
      {!sends.length && <p class="faint">No message.</p>}
      {fate && (
        <p>
          <StatusIcon status={fate.step.status} /> <Text value={fate.step.note} />
        </p>
      )}
      <p class="faint">This assumes that {assumes}.</p>
    </section>
  );
}
