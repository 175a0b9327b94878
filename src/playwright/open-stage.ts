import type { Page } from '@playwright/test';
import type { ReportedTurn } from '../files/write/report.ts';
import type { TestChannel } from '../openclaw/test-channels.ts';
import { channelReader } from './channels/reader.ts';

import type { Chat } from './chat.ts';
import { chatIn } from './chat.ts';
import { awaitChat } from './composer.ts';
import type { Contents } from './gateway/contents.ts';
import { writeContents } from './gateway/contents.ts';
import type { Gateway } from './gateway/gateway.ts';
import type { Reply } from './gateway/script.ts';
import type { AsStep } from './steps.ts';
import { withoutStep } from './steps.ts';
import { logOf, type PageLog } from './watch.ts';

/** One turn to play, with the files and documents that it needs. */
export interface Scene extends Contents {
  prompt?: string;
  replies: Reply[];
  /** Default: the web chat. */
  channel?: TestChannel;
}

/** A gateway's Control UI, ready for turns. The commands and the fixtures all play through this. */
export interface OpenStage {
  gateway: Gateway;
  page: Page;
  log: PageLog;
  chat: Chat;
  play(scene: Scene): Promise<ReportedTurn>;
  /** Goes to an empty conversation, and forgets the turns so far. */
  startOver(): Promise<void>;
}

/** A channel's direct messages land in the main session. */
export const newChatUrl = (gateway: Gateway): Promise<string> =>
  gateway.standIns.length ? gateway.mainChat() : gateway.newChat();

export async function openStage(page: Page, gateway: Gateway, url: string, asStep: AsStep = withoutStep): Promise<OpenStage> {
  const { standIns, model } = gateway;
  const log = await logOf(page);
  const chat = chatIn(page, log, model.script, asStep);
  let played = 0;

  async function show(address: string): Promise<void> {
    await page.goto(address);
    await awaitChat(page, gateway.password);
  }

  async function play({ replies, channel, prompt = `Turn ${++played}.`, ...contents }: Scene): Promise<ReportedTurn> {
    writeContents(gateway, contents);
    const standIn = standIns.find((each) => each.channel === channel);
    if (!standIn) return chat.send(prompt, { replies });
    return (await channelReader(log, standIn, model.script, asStep).send(prompt, { replies })).turn;
  }

  async function startOver(): Promise<void> {
    const address = await newChatUrl(gateway);
    // An address that differs only in its fragment would not load the page again.
    await page.goto('about:blank');
    log.forgetTurns();
    model.script.clear();
    await show(address);
  }

  await show(url);
  return { gateway, page, log, chat, play, startOver };
}
