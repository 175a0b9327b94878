import fs from 'node:fs';
import path from 'node:path';
import { safeJson } from '../files/write/terminal.ts';
import { escaped } from '../general/inert.ts';
import type { Output } from './output.ts';
import type { VerdictOptions } from './verdict.ts';
import { withStage } from './with-stage.ts';

const CAPTURE_FILE = 'rich-output-doctor.json';

export const doctor = (release: string | undefined, { json, paint }: VerdictOptions): Promise<Output> =>
  withStage('doctor', async (stage) => {
    const { version, trials, capture } = await (await import('../playwright/doctor.ts')).diagnose(stage, release);
    const file = capture && path.resolve(CAPTURE_FILE);
    if (file) fs.writeFileSync(file, capture);
    const played = trials.filter(({ faults }) => faults);
    const lines = [
      ...trials.flatMap(({ name, faults }) => {
        if (!faults) return paint('faint', `- ${name}: skipped, since this release lacks the feature`);
        return [faults.length ? paint('error', `✖ ${name}`) : `✓ ${name}`, ...faults.map((fault) => `    ${escaped(fault)}.`)];
      }),
      `${played.filter(({ faults }) => !faults?.length).length} of ${played.length} verdicts were right on OpenClaw ${escaped(version)}.`,
      ...(file ? [`Please report this to Rich Output Inspector, and attach ${file}. It holds only these test replies.`] : []),
    ];
    return { stdout: json ? safeJson({ version, trials, capture: file }) : `${lines.join('\n')}\n`, exitCode: file ? 1 : 0 };
  });
