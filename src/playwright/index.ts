export type { ReportedTurn as Turn } from '../files/write/report.ts';
export type { ChannelReader, ChannelReader as Telegram } from './channels/reader.ts';
export type { Chat } from './chat.ts';
export { type Fixtures, type OpenClawOptions, test } from './fixtures.ts';
export type { Gateway } from './gateway/gateway.ts';
export type { Reply, ToolOutput } from './gateway/script.ts';
export { expect } from './matchers.ts';
export { type Watcher, type WatchOptions, watch } from './watch.ts';
