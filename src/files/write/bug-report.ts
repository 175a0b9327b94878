import { describeEvent } from '../../events/describe-event.ts';
import type { TraceEvent } from '../../events/event.ts';
import { escapedLines } from '../../general/inert.ts';
import { channelTitle } from '../../normalizer/channels/channel-rules.ts';
import { catalogue } from '../../problems/catalogue.ts';
import { isError, isWarningOrError } from '../../problems/problem.ts';
import type { Finding } from '../../turns/receipts/finding.ts';
import type { Judged } from '../../turns/receipts/output.ts';
import type { Turn } from '../../turns/turn.ts';
import { replay } from '../../turns/turn-log.ts';
import type { Attachment, Embed } from '../../turns/views.ts';
import { type Capture, eventsOf } from '../capture-format.ts';
import { evidenceFields, shortened } from './evidence-fields.ts';

const LONGEST_REPLY = 6000;
const MOST_EVENTS = 8;

/** A fence longer than any run of backticks inside, so that nothing can close it early. */
function fenced(written: string): string {
  const text = escapedLines(written);
  let longest = 2;
  for (const [run] of text.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${text}\n${fence}`;
}

const embedName = ({ preview }: Embed) => `The embed ${preview?.viewId ?? preview?.url ?? preview?.title ?? ''}`.trim();

function written({ raw, tags, tools }: Turn): string[] {
  const removed = tags.flatMap(({ origin, name }) => (origin === 'gateway' ? name : []));
  const calls = tools.map(({ name, args }) => `${name} ${shortened(JSON.stringify(args) ?? '')}`);
  return [
    `Source: ${raw.source}. ${raw.note}`,
    fenced(shortened(raw.text, LONGEST_REPLY)),
    ...(removed.length ? ['Tags that the gateway had taken off:', fenced(removed.join(' '))] : []),
    ...(calls.length ? ['Tool calls:', fenced(calls.join('\n'))] : []),
  ];
}

function expected({ attachments, embeds, tags, others }: Turn): string[] {
  return [
    'The run finishes, and its reply is shown once and whole.',
    ...attachments.map(({ source }) => `${source} is attached.`),
    ...embeds.map((embed) => `${embedName(embed)} is shown, and runs without errors.`),
    ...tags.map((tag) => `${tag.name} is applied, and not shown.`),
    ...others.map(({ name }) => `The reader gets ${name}.`),
  ];
}

function fate(name: string, { outcome, trail }: Attachment | Embed | Judged): string {
  const failed = trail.find(({ status }) => status === 'failed');
  const doubt = trail.find(({ status }) => status !== 'ok');
  return `${name}: ${outcome}${failed ? ` at the step “${failed.name}”.` : doubt ? `. ${doubt.note}` : '.'}`;
}

function actual({ attachments, embeds, tags, findings, verdict, channel, status, others, unknowns }: Turn): string[] {
  const fates = [
    ...(channel ? [`To ${channelTitle(channel.name)}: ${channel.outcome}.`] : []),
    ...(verdict?.status === 'ok' ? [verdict.text] : []),
    ...attachments.map((attachment) => fate(attachment.source, attachment)),
    ...embeds.map((embed) => fate(embedName(embed), embed)),
    ...tags.map((tag) => `${tag.name}: ${tag.isApplied ? 'applied' : 'ignored'}.`),
    ...others.map((output) => fate(output.name, output)),
    ...unknowns.map(({ message }) => message),
  ];
  return [
    ...(fates.length ? [fenced(fates.join('\n'))] : []),
    ...findings.flatMap(({ code, severity, basis, message, advice }) => [
      `**${catalogue[code].title}** (\`${code}\`, ${severity}, ${basis})`,
      fenced(`${message}\nReason: ${catalogue[code].why}\nAdvice: ${advice}`),
    ]),
    ...(findings.length ? [] : [status === 'ok' ? 'No problem was found.' : 'It is not known whether everything was delivered.']),
  ];
}

function evidence(findings: Finding[], events: TraceEvent[]): string[] {
  const keys = new Set(findings.flatMap((finding) => (finding.basis === 'observed' ? finding.events : [])));
  const shown = [...keys]
    .slice(0, MOST_EVENTS)
    .sort((a, b) => a - b)
    .flatMap((key) => events[key] ?? []);
  return [
    ...(shown.length ? ['### Evidence'] : []),
    ...shown.map((event) => fenced(`${describeEvent(event)}\n${JSON.stringify(evidenceFields(event), null, 1)}`)),
    ...(keys.size > MOST_EVENTS ? [`${keys.size - MOST_EVENTS} more events are in the turn’s capture.`] : []),
  ];
}

/** It is made of our own words alone, since it stands outside any fence. */
function opening(findings: Finding[], version = ''): string[] {
  const loud = findings.filter(isWarningOrError);
  const worst = loud.find(isError) ?? loud[0];
  const where = /^\d{4}\.[\w.-]{1,30}$/.test(version) ? ` on OpenClaw ${version}` : '';
  if (!worst) return [`## A reply’s rich output${where}`, 'No error or warning was found in it.'];
  const { title, why } = catalogue[worst.code];
  const others = new Set(loud.filter(({ code }) => code !== worst.code).map(({ code }) => catalogue[code].title));
  return [
    `## ${title}${where}`,
    '### Summary',
    fenced([`${title}. ${why}`, ...(others.size ? [`Also: ${[...others].join('; ')}.`] : [])].join('\n')),
  ];
}

/** Markdown for OpenClaw's tracker. It is built from a capture, so it holds nothing that a capture may not. */
export function bugReport(capture: Capture, environment: { inspector: string; browser: string }): string {
  const events = eventsOf(capture);
  const turns = replay(events).turns();
  const findings = turns.flatMap((turn) => turn.findings);
  const { version, config } = turns[0]?.settings ?? {};
  const facts = {
    OpenClaw: version,
    'Rules applied': turns[0]?.rules,
    Browser: environment.browser,
    'Rich Output Inspector': environment.inspector,
    embedSandbox: config?.embedSandbox,
    allowExternalEmbedUrls: config?.allowExternalEmbedUrls,
    basePath: config && (config.basePath || 'none'),
  };
  const sections = [
    ...opening(findings, version),
    ...(capture.prose ? [] : ['Chat text is left out: outside directives, each letter is an x and each digit a 0.']),
    ...(capture.altered ? ['Some texts were altered: what looked like a secret is replaced by x’s.'] : []),
    ...turns.flatMap((turn) => [
      ...['### What the model wrote', ...written(turn)],
      ...['### Expected', fenced(expected(turn).join('\n'))],
      ...['### Actual', ...actual(turn)],
    ]),
    ...evidence(findings, events),
    '### Versions and settings',
    fenced(
      Object.entries(facts)
        .map(([name, value]) => `${name}: ${value ?? 'unknown'}`)
        .join('\n'),
    ),
  ];
  return `${sections.join('\n\n')}\n`;
}
