import type { TestChannel } from '../../openclaw/test-channels.ts';
import { DiscordApi } from './discord.ts';
import type { StandIn } from './stand-in.ts';
import { BotApi } from './telegram.ts';

export const STAND_INS: Record<TestChannel, new () => StandIn> = { telegram: BotApi, discord: DiscordApi };
