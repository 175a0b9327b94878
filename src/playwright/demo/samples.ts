import fs from 'node:fs';
import path from 'node:path';
import type { Contents } from '../gateway/contents.ts';
import { buildOf } from '../paths.ts';

const page = (title: string, body: string) =>
  `<!doctype html><meta charset="utf-8"><title>${title}</title><body style="margin:12px;font:14px system-ui;background:#fff;color:#1f1f1f"><b>${title}</b>${body}`;

const bar = (percent: number) => `<div style="flex:1;height:${percent}%;background:#0b57d0;border-radius:3px 3px 0 0"></div>`;
const bars = (values: number[]) =>
  `<div style="display:flex;gap:6px;align-items:end;height:80px;margin:8px 0">${values.map(bar).join('')}</div>`;

const SCRIPT = '<p id="ran">Scripts are off.</p><script>document.getElementById("ran").textContent = "Script ran."</script>';

/** One second of a 440 Hz tone, as 8-bit mono WAV. */
function tone(): Uint8Array {
  const rate = 8000;
  const wav = Buffer.alloc(44 + rate);
  wav.write('RIFF', 0);
  wav.write('WAVEfmt ', 8);
  wav.write('data', 36);
  const header = { 4: 36 + rate, 16: 16, 20: 0x10001, 24: rate, 28: rate, 32: 0x80001, 40: rate };
  for (const [offset, value] of Object.entries(header)) wav.writeUInt32LE(value, Number(offset));
  for (let index = 0; index < rate; index++) wav[44 + index] = 128 + 40 * Math.sin((2 * Math.PI * 440 * index) / rate);
  return wav;
}

export const samples = (): Required<Contents> => ({
  files: {
    'out/chart.png': fs.readFileSync(path.join(buildOf('chrome'), 'icon-128.png')),
    'out/note.wav': tone(),
    'out/report.csv': 'day,builds\nMon,9\nTue,14\n',
    'out/page.html': page('A page', ''),
  },
  documents: {
    cv_status: page('Builds this week', bars([45, 70, 55, 90, 100]) + SCRIPT),
    cv_report: page('Weekly report', bars([80, 60, 40]) + SCRIPT),
  },
});
