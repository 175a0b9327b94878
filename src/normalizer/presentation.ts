import type { Fields } from '../general/fields.ts';
import { fieldsOf, isFields, listOf, stringOf } from '../general/fields.ts';
import { quote } from '../problems/problem.ts';
import type { ChannelRules } from './channels/channel-rules.ts';
import { textOf } from './input-text.ts';
import type { Fault } from './report.ts';

const TYPES = ['text', 'context', 'divider', 'buttons', 'select', 'table', 'chart'];

export interface Button {
  label: string;
  value?: string;
  /** Without a value, an address or an action, a click could do nothing. */
  acts: boolean;
}

export const presentationBlocks = (args: Fields): Fields[] => listOf(fieldsOf(args.presentation).blocks).map(fieldsOf);

export function buttonsOf(block: Fields): Button[] {
  return listOf(block.buttons).map((each) => {
    const { label, text, value, callbackData, callback_data: data, url, webApp, web_app: app, action } = fieldsOf(each);
    const sent = stringOf(value ?? callbackData ?? data)?.trim();
    return {
      label: stringOf(label ?? text)?.trim() ?? '',
      value: sent,
      acts: Boolean(sent || url || webApp || app || isFields(action)),
    };
  });
}

export const fitsChannel = ({ value = '' }: Button, channel: ChannelRules | undefined): boolean =>
  new TextEncoder().encode(value).length <= (channel?.longestButtonValue ?? Infinity);

function buttonFault(button: Button, channel: ChannelRules | undefined): Fault | undefined {
  const code = 'presentation/dropped';
  if (!button.label) return { code, what: 'A button has no label.', effect: 'The gateway drops it.' };
  if (!button.acts)
    return { code, what: `The button ${quote(button.label)} has no value, url or action.`, effect: 'The gateway drops it.' };
  if (fitsChannel(button, channel)) return undefined;
  const what = `The value of the button ${quote(button.label)} is over ${channel?.title}’s limit of ${channel?.longestButtonValue} bytes.`;
  return { code: 'presentation/value-too-long', what, effect: 'The reader gets its label as text.' };
}

function blockFaults(block: Fields, channel: ChannelRules | undefined): Fault[] {
  const dropped = (what: string): Fault[] => [
    { code: 'presentation/invalid-block', what, effect: 'The gateway drops the block.' },
  ];
  const { type, caption, headers, rows } = block;
  if (!TYPES.includes(String(type))) return dropped(`There is no block of the type ${quote(String(type))}.`);
  const isTable = caption && listOf(rows).length && listOf(rows).every((row) => listOf(row).length === listOf(headers).length);
  if (type === 'table' && !isTable) return dropped('A table needs a caption, headers, and rows with one cell for each header.');
  return buttonsOf(block).flatMap((button) => buttonFault(button, channel) ?? []);
}

const isText = ({ type }: Fields) => type === 'text' || type === 'context';

/** What is lost of the message tool's presentation blocks on the way to a channel. */
export function presentationFaults(args: Fields, channel: ChannelRules | undefined): Fault[] {
  const blocks = presentationBlocks(args);
  const lost = channel && textOf(args) ? blocks.filter(isText) : [];
  return [
    ...blocks.flatMap((block) => blockFaults(block, channel)),
    ...lost.map(
      ({ text }): Fault => ({
        code: 'presentation/text-dropped',
        what: `The call has a message and the text block ${quote(String(text))}.`,
        effect: `${channel?.title} gets only the message.`,
      }),
    ),
  ];
}

function tableText({ caption, headers, rows }: Fields): string {
  const cellsOf = (row: unknown) => listOf(row).map((cell, column) => `${listOf(headers)[column]}: ${cell}`);
  return [`${caption} (table)`, ...listOf(rows).map((row) => `- ${cellsOf(row).join('; ')}`)].join('\n');
}

const bullets = (buttons: Button[]) => buttons.flatMap(({ label, acts }) => (label && acts ? `- ${label}` : [])).join('\n');

/** Beside a message, only tables are written out, and the title with them. */
function textsOfBlocks(args: Fields, channel: ChannelRules): string[] {
  const [blocks, title = ''] = [presentationBlocks(args), stringOf(fieldsOf(args.presentation).title)];
  const isTable = (block: Fields) => block.type === 'table' && !blockFaults(block, channel).length;
  if (!textOf(args))
    return [
      title,
      ...blocks.map((block) =>
        isTable(block) ? tableText(block) : (isText(block) && stringOf(block.text)) || bullets(buttonsOf(block)),
      ),
    ];
  const tables = blocks.filter(isTable).map(tableText);
  return [
    ...(tables.length ? [title, ...tables] : []),
    bullets(blocks.flatMap(buttonsOf).filter((button) => !fitsChannel(button, channel))),
  ];
}

/** The blocks as a channel with buttons, and no other blocks, gets them: Markdown that follows the message, and labels. */
export function presentedOn(args: Fields, channel: ChannelRules): { texts: string[]; buttons: string[] } {
  const blocks = presentationBlocks(args);
  return {
    texts: textsOfBlocks(args, channel).filter(Boolean),
    buttons: blocks.flatMap((block) => [
      ...buttonsOf(block).flatMap((button) => (buttonFault(button, channel) ? [] : button.label)),
      ...listOf(block.options).flatMap((option) => stringOf(fieldsOf(option).label) ?? []),
    ]),
  };
}
