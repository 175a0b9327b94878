import { tools } from '../calls/tools.ts';
import { ending } from '../ending.ts';
import { directives } from '../parts.ts';
import { channelDelivery } from '../readers/channel/delivery.ts';
import { channelRules } from '../readers/channel/rules.ts';
import { namelessFailure } from '../readers/older-page/nameless-failure.ts';
import { newerRules } from '../readers/page/newer-release.ts';
import type { Check } from '../receipts/observed-turn.ts';
import { canvasBlocks } from './embed/carried.ts';
import { embeds } from './embed/embeds.ts';
import { announced } from './file/announced.ts';
import { attachments } from './file/attachments.ts';
import { tags } from './tag/tag.ts';
import { copies } from './text/copies.ts';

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
