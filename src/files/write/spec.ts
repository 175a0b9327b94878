import { escaped, inertJson } from '../../general/inert.ts';
import { isWebUrl } from '../../normalizer/media/file-name.ts';
import { climbs, hasScheme, isRooted } from '../../normalizer/media/reference.ts';
import { PLAIN_TEXT, WEB_PAGE } from '../../openclaw/file-limits.ts';
import { DISPLAY_TOOLS, toolPolicy } from '../../openclaw/tools.ts';
import { catalogue } from '../../problems/catalogue.ts';
import { isWarningOrError } from '../../problems/problem.ts';
import { identityOf } from '../../turns/outputs/file/file.ts';
import type { Attachment } from '../../turns/views.ts';
import type { Capture } from '../capture-format.ts';
import { missingSteps } from './missing-steps.ts';
import { type Replay, replaysOf, repliesOf } from './replay.ts';

// Whatever comes from a capture enters a spec through one of the literals or `comment`, and in no other way.

/** A text of several lines keeps them. */
function literal(text: string): string {
  if (!text.includes('\n')) return inertJson(JSON.stringify(text));
  const lines = text.split('\n').map((line) => inertJson(JSON.stringify(line)).slice(1, -1));
  return `\`${lines.join('\n').replace(/\\(.)|`|\$(?=\{)/g, (found, after) => (after === '"' ? after : after ? found : `\\${found}`))}\``;
}

const keyLiteral = (name: string) => (/^[a-z]\w*$/i.test(name) ? name : `[${literal(name)}]`);
const valueLiteral = (value: unknown) => (typeof value === 'string' ? literal(value) : inertJson(JSON.stringify(value)));
const comment = (text: string) => `// ${escaped(text)}`;
const indented = (lines: string[]) => lines.map((line) => `  ${line}`);
const block = (opening: string, lines: string[], closing: string) => (lines.length ? [opening, ...indented(lines), closing] : []);

const ONE_PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

/** Just enough of a file that the test does not fail for the lack of it. */
function standInFor(source: string): string | undefined {
  if (/\.png$/i.test(source)) return `Buffer.from('${ONE_PIXEL}', 'base64')`;
  if (/\.pdf$/i.test(source)) return JSON.stringify('%PDF-1.4\n%%EOF');
  if (/\.json$/i.test(source)) return literal('{}');
  return /\.(?:txt|md|csv)$/i.test(source) || PLAIN_TEXT.test(source) || WEB_PAGE.test(source) ? literal('Stand-in') : undefined;
}

function fileLines({ source, findings }: Attachment): string[] {
  if (isRooted(identityOf(source)) || hasScheme(source) || climbs(source))
    return [comment(`SUPPLY: ${source} has to exist on this machine, or be moved into the workspace and listed here.`)];
  const wasMissing = findings.some(({ code }) => code === 'delivery/file-not-found');
  const [name, standIn] = [literal(identityOf(source)), wasMissing ? undefined : standInFor(source)];
  if (standIn) return [comment('SUPPLY: the real file, in place of this stand-in.'), `${name}: ${standIn},`];
  return [
    comment(wasMissing ? 'SUPPLY: this file, which was not found.' : 'SUPPLY: this file.'),
    comment(`${name}: fs.readFileSync('path/to/file'),`),
  ];
}

function optionLines({ turn, text, documents, lackedDocuments }: Replay): string[] {
  const files = turn.attachments.filter(({ source }) => source && !isWebUrl(source) && text.includes(source));
  const held = Object.entries(documents).map(([id, html]) => `${literal(id)}: ${literal(html)},`);
  const wasMissing = (id: string) =>
    turn.embeds.some(
      ({ preview, outcome, target }) =>
        target && outcome === 'failed' && (preview?.viewId === id || preview?.url?.includes(`/${id}/`)),
    );
  const lacked = lackedDocuments.flatMap((id) =>
    wasMissing(id)
      ? [comment('SUPPLY: this document, which did not load.'), comment(`${literal(id)}: '<p>…</p>',`)]
      : [comment('SUPPLY: the real document, in place of this stand-in.'), `${literal(id)}: '<p>Stand-in</p>',`],
  );
  const isStrict = turn.settings.config?.embedSandbox === 'strict';
  return [
    isStrict ? "config: { ...config, gateway: { controlUi: { embedSandbox: 'strict' } } }," : 'config,',
    ...block('files: {', files.flatMap(fileLines), '},'),
    ...block('documents: {', [...held, ...lacked], '},'),
  ];
}

function replyLines(reply: ReturnType<typeof repliesOf>[number]): string[] {
  if (typeof reply === 'string') return [`${literal(reply)},`];
  const calls = reply.tools.flatMap(({ name, args }) => [
    `{ name: ${literal(name)}, args: {`,
    ...indented(Object.entries(args).map(([field, value]) => `${keyLiteral(field)}: ${valueLiteral(value)},`)),
    '} },',
  ]);
  return block('{ tools: [', calls, '] },');
}

function testLines(played: Replay, index: number): string[] {
  const { turn, channel, leftOut } = played;
  const title = `${index + 1}. ${turn.prompt.slice(0, 60).replace(/\s+/g, ' ').trim().toWellFormed() || 'A reply'}`;
  const faults = new Set(turn.findings.filter(isWarningOrError).map(({ code }) => `It had ${code}: ${catalogue[code].title}.`));
  const fixture = channel ?? 'chat';
  const body = [
    ...block(`await ${fixture}.send('Replay', { replies: [`, repliesOf(played).flatMap(replyLines), '] });'),
    ...missingSteps(played).flatMap((step) => [
      comment('SUPPLY: this step, and remove the next line.'),
      `supply(${literal(step)});`,
    ]),
    'await expect(chat).toHaveNoProblems();',
  ];
  const lines = [
    ...[...faults, ...leftOut].map(comment),
    ...block('test.use({ openclaw: {', optionLines(played), '} });'),
    ...block(`test('has no problems', async ({ ${channel ? `chat, ${channel}` : 'chat'} }) => {`, body, '});'),
  ];
  return ['', ...block(`test.describe(${literal(title)}, () => {`, lines, '});')];
}

/** A Playwright spec that plays each turn of a capture again, and expects no problems. */
export function specOf(capture: Capture): string {
  const tests = replaysOf(capture).flatMap(testLines);
  const head = [
    ...(tests.some((line) => line.includes('fs.readFileSync')) ? ["import fs from 'node:fs';"] : []),
    "import { expect, test } from 'rich-output-inspector/playwright';",
    '',
    '// These replies come from a capture, so only tools that show output may run, and the page loads nothing from elsewhere.',
    `const config = ${JSON.stringify(toolPolicy(DISPLAY_TOOLS))
      .replace(/"(\w+)":/g, ' $1: ')
      .replaceAll('}', ' }')};`,
    ...(tests.some((line) => /^\s*supply\(/.test(line))
      ? ['const supply = (step) => {', "  throw new Error('SUPPLY: ' + step);", '};']
      : []),
    'test.beforeEach(async ({ context, gateway: { port } }) => {',
    "  const hosts = [port, port + 1].map((each) => '127.0.0.1:' + each);",
    '  await context.route(({ host }) => !hosts.includes(host), (route) => route.abort());',
    '});',
  ];
  return `${[...head, ...tests].join('\n')}\n`;
}
