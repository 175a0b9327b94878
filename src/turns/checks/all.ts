import { announced } from './attachments/announced.ts';
import { attachments } from './attachments/attachments.ts';
import { channelDelivery } from './channel/delivery.ts';
import { channelRules } from './channel/rules.ts';
import type { Check } from './check.ts';
import { copies } from './copies/copies.ts';
import { directives } from './directives.ts';
import { canvasBlocks } from './embeds/carried.ts';
import { embeds } from './embeds/embeds.ts';
import { ending } from './ending.ts';
import { namelessFailure } from './nameless-failure.ts';
import { newerRules } from './newer-rules.ts';
import { tags } from './tags.ts';
import { tools } from './tools/tools.ts';

/** In the order in which they run: what lists an attachment or an embed comes before what traces it. */
export const CHECKS: readonly Check[] = [
  directives,
  canvasBlocks,
  tools,
  announced,
  attachments,
  embeds,
  tags,
  channelRules,
  channelDelivery,
  ending,
  copies,
  namelessFailure,
  newerRules,
];
