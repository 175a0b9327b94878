import { fieldsOf } from '../../../general/fields.ts';
import { SPEECH_BESIDE_FILE } from '../../../normalizer/tool-use.ts';
import { latest } from '../../assemble/record.ts';
import { type Call, goesToWebChat } from '../../calls/calls.ts';
import { callStage } from '../../readers/channel/message-calls.ts';
import type { Finding } from '../../receipts/finding.ts';
import { inferred, observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Output, OutputKind, Trace } from '../../receipts/output.ts';
import { isStopped } from '../../receipts/predictions.ts';
import { failedAt, step, unknownAt } from '../../receipts/trail.ts';
import { filesOf } from '../file/find.ts';
import { fileKind } from '../file/kind.ts';
import { tagsOf } from '../tag/find.ts';

/** Audio that the gateway added by itself, and that no reference names. */
const addedAudio = (turn: ObservedTurn) => filesOf(turn).find(({ origin, file }) => origin === 'block' && file?.kind === 'audio');

const onlyOnChannel = (call: Call): Finding =>
  inferred('speech/no-audio', {
    what: 'The message tool’s voiceText is spoken only on a channel, so the web chat gets no audio.',
    advice: 'Write the words in the reply between [[tts:text]] and [[/tts:text]], and set tts.auto to "tagged".',
    events: [call.event],
  });

function unspokenCall(call: Call): Finding | undefined {
  // The gateway hands a message to the web chat before the step in which it makes speech.
  if (goesToWebChat(call)) return onlyOnChannel(call);
  if (!call.message?.attachments.length) return undefined;
  return inferred(SPEECH_BESIDE_FILE.code, { ...SPEECH_BESIDE_FILE, events: [call.event] });
}

function onPage({ call }: Output, turn: ObservedTurn): Trace {
  const { record, raw, recent } = turn;
  const audio = addedAudio(turn);
  // The audio is also a file, which has the findings.
  if (audio)
    return {
      stages: (fileKind.trace[turn.reader]?.(audio, turn).stages ?? []).map((stage) => ({ ...stage, findings: undefined })),
    };
  if (record.state === 'running' || recent)
    return { stages: [{ ...step('gateway', 'waiting', 'No audio has been stored yet.'), awaits: 'waiting for the speech' }] };
  const what = 'A speech tag asks for speech, but the gateway stored no audio.';
  const finding = call
    ? onlyOnChannel(call)
    : observed('speech/no-audio', { what, events: raw.events, absence: { of: 'messages' } });
  return { stages: [failedAt('gateway', finding)] };
}

function onChannel({ call }: Output, turn: ObservedTurn): Trace {
  // When the provider fails, the text is sent alone, and with the same receipt.
  const { mediaUrl } = fieldsOf(call?.result?.fields.details);
  return {
    stages: [
      call && mediaUrl
        ? callStage(call, turn)
        : unknownAt('sent', 'unknown/speech', 'A channel’s receipt does not say whether the message had audio.'),
    ],
  };
}

/** The gateway marks the row that holds the speech of a written answer. */
function speechWithoutText({ record, recent }: ObservedTurn): Finding | undefined {
  const speech = [...record.rows.values()].map(latest).find((copy) => copy?.isSpeechOfAnswer);
  if (!speech || record.hasAnswer || recent) return undefined;
  const what = 'The speech of a written answer is stored, but the answer is not.';
  return observed('speech/no-text', {
    what,
    effect: 'The reader gets “Audio reply” and a player.',
    events: [speech.event],
    absence: { of: 'messages' },
  });
}

export const speechKind: OutputKind = {
  name: 'speech',
  noun: 'speech',
  find(parts, turn) {
    const claims = parts.filter(({ type, name }) => type === 'argument' && name === 'voiceText');
    const calls = claims.flatMap(({ call }) => (call?.message && call.failed === false ? call : []));
    const ofCalls = calls.map((call) => {
      const unspoken = unspokenCall(call);
      const stoppedAt = unspoken && failedAt('gateway', unspoken);
      return { name: 'speech of voiceText', where: 'In a call of the message tool.', predictions: [], call, stoppedAt };
    });
    const tag = tagsOf(turn).find((each) => each.directive.name === 'tts' && !isStopped(each));
    return {
      claims: parts.filter((part) => claims.includes(part) || (part.type === 'call' && calls.some((call) => call === part.call))),
      outputs: [...ofCalls, ...(tag ? [{ name: 'speech', where: 'In a speech tag.', predictions: [] }] : [])],
    };
  },
  trace: { page: onPage, olderPage: onPage, channel: onChannel },
  remarks: (turn) => ({ findings: [speechWithoutText(turn)] }),
};
