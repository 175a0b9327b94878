import { channelTitle } from '../normalizer/channels/channel-rules.ts';
import { catalogue } from '../problems/catalogue.ts';
import { counted, isError, isLoud } from '../problems/problem.ts';
import type { Attachment, Embed, Turn } from './turn.ts';

/** It was drawn, and then failed, as when its script throws. */
export const isBroken = ({ outcome, findings }: Embed): boolean => outcome === 'shown' && findings.some(isError);

const isLost = ({ outcome, findings }: Attachment) => outcome === 'rejected' && findings.some(isLoud);

function share(count: number, all: number, noun: string, what: string): string[] {
  if (!count) return [];
  return [all === 1 ? `the ${noun} ${what}` : `${count} of ${counted(all, noun)} ${what}`];
}

function faultsOf({ attachments, embeds, channel, findings }: Turn): string[] {
  const [lost, failed] = [attachments.filter(isLost), embeds.filter((embed) => embed.outcome === 'failed' || isBroken(embed))];
  const told = new Set([...lost, ...failed].flatMap((item) => item.findings));
  const others = findings.filter((finding) => isLoud(finding) && !told.has(finding) && finding.code !== 'channel/refused');
  const worst = others.find(isError) ?? others[0];
  return [
    ...(channel?.outcome === 'refused' ? [`${channelTitle(channel.name)} refused a message`] : []),
    ...share(lost.length, attachments.length, 'file', 'did not arrive'),
    ...share(failed.length, embeds.length, 'embed', 'failed'),
    ...(worst ? [catalogue[worst.code].title] : []),
  ];
}

function unknownsOf({ attachments, embeds }: Turn): string[] {
  const count = (items: (Attachment | Embed)[]) => items.filter(({ outcome }) => outcome === 'unknown').length;
  const parts = [
    ...share(count(attachments), attachments.length, 'file', 'arrived'),
    ...share(count(embeds), embeds.length, 'embed', 'showed'),
  ];
  return [`not known whether ${parts.join(' or ') || 'it all worked'}`];
}

function successesOf({ attachments, embeds, channel }: Turn): string[] {
  const files = attachments.filter(({ outcome }) => outcome === 'delivered').length;
  const parts = [
    ...(channel ? [`sent to ${channelTitle(channel.name)}`] : []),
    ...(files ? [`${counted(files, 'file')} arrived`] : []),
    ...(embeds.length ? [`${counted(embeds.length, 'embed')} showed`] : []),
  ];
  return parts.length ? parts : ['the reply arrived'];
}

/** A turn's status in a few words. */
export function headlineOf(turn: Turn): string {
  const faults = faultsOf(turn);
  const otherwise =
    turn.status === 'ok'
      ? successesOf(turn)
      : turn.status === 'waiting'
        ? [turn.goesOn ? 'still running' : 'waiting for the outcome']
        : unknownsOf(turn);
  return (faults.length ? faults : otherwise).join('; ').replace(/^./, (letter) => letter.toUpperCase());
}
