import { isWebUrl } from '../normalizer/media/file-name.ts';
import { type Output, refuse } from './output.ts';
import { type VerdictOptions, verdict } from './verdict.ts';
import { withStage } from './with-stage.ts';

export async function open(address: string | undefined, last: number, options: VerdictOptions): Promise<Output> {
  if (address && !isWebUrl(address)) return refuse(`open takes an http(s) URL such as http://127.0.0.1:18789, not “${address}”.`);
  return withStage('open', async (stage) => {
    const { showGateway, showTour } = await import('../playwright/demo/demo.ts');
    const { report, screenshot } = await (address ? showGateway(stage, address, last) : showTour(stage));
    if (!report) return { exitCode: 0 };
    const { stdout = '', exitCode } = verdict(report, options);
    const picture = `Screenshot: ${screenshot}\n`;
    // The tour's replies are broken on purpose.
    return { ...(options.json ? { stdout, stderr: picture } : { stdout: stdout + picture }), exitCode: address ? exitCode : 0 };
  });
}
