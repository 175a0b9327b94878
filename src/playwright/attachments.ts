import fs from 'node:fs';
import type { TestInfo } from '@playwright/test';
import { reportText } from '../files/write/report-text.ts';
import { painter } from '../files/write/terminal.ts';
import { fieldsOf, stringsOf } from '../general/fields.ts';
import { escapedLines, withoutRunnerCommands } from '../general/inert.ts';
import { Scrubber } from '../redact/scrubber.ts';
import type { Gateway, GatewayOptions } from './gateway/gateway.ts';
import type { PageLog } from './watch.ts';

// What a failed test leaves in Playwright's report.

const MOST_WARNINGS = 100;
const LONGEST_WARNING = 1000;
const SHORTEST_SECRET = 8;

export const hasFailed = ({ status, expectedStatus }: TestInfo): boolean => status !== expectedStatus;

export async function attachFindings(log: PageLog, info: TestInfo): Promise<void> {
  const report = { ...(await log.report()), turns: await log.turns() };
  await info.attach('rich-output-findings', {
    body: withoutRunnerCommands(reportText(report, painter(false))),
    contentType: 'text/plain',
  });
  const path = info.outputPath('rich-output-capture.json');
  fs.writeFileSync(path, await log.capture());
  await info.attach('rich-output-capture', { path, contentType: 'application/json' });
}

/** A warning can quote an MCP server's whole command, and nothing says which of its words are secret. */
function givenValues({ env = {}, config }: GatewayOptions): string[] {
  const servers = Object.values(fieldsOf(fieldsOf(config?.mcp).servers)).map(fieldsOf);
  const ofServers = servers.flatMap(({ env: own, headers }) =>
    [own, headers].flatMap((values) => Object.values(fieldsOf(values))),
  );
  return stringsOf([...Object.values(env), ...ofServers]).filter(({ length }) => length >= SHORTEST_SECRET);
}

export async function attachWarnings(gateway: Gateway, options: GatewayOptions, info: TestInfo): Promise<void> {
  const warnings = gateway.logs().filter(({ level }) => /^(?:warn|error|fatal)$/.test(level));
  const messages = warnings.map(({ message }) => message.replace(/(?<=failed to start server "[^"]+") \(.*\):/, ':'));
  const scrubber = new Scrubber();
  for (const secret of [gateway.token, gateway.password ?? gateway.token, ...givenValues(options)]) scrubber.learnSecret(secret);
  scrubber.learnTexts(messages);
  const lines = warnings.map(
    ({ time, level }, at) => `${time} ${level} ${scrubber.scrub(messages[at] ?? '').slice(0, LONGEST_WARNING)}`,
  );
  const earlier = lines.length > MOST_WARNINGS ? [`${lines.length - MOST_WARNINGS} earlier ones are left out.`] : [];
  const body = [...earlier, ...lines.slice(-MOST_WARNINGS)].join('\n') || 'The gateway logged no warning during this test.';
  await info.attach('gateway-warnings', { body: withoutRunnerCommands(escapedLines(body)), contentType: 'text/plain' });
}
