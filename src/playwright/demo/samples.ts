import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../paths.ts';

const page = (title, body) =>
  `<!doctype html><meta charset="utf-8"><title>${title}</title><body style="margin:12px;font:14px system-ui;background:#fff;color:#1f1f1f"><b>${title}</b>${body}`;

const bars = (values) =>
  `<div style="display:flex;gap:6px;align-items:end;height:80px;margin:8px 0">${values.map((value) => `<div style="flex:1;height:${value}%;background:#0b57d0;border-radius:3px 3px 0 0"></div>`).join('')}</div>`;

const SCRIPT = '<p id="ran">Scripts are off.</p><script>document.getElementById("ran").textContent = "Script ran."</script>';

const DOCUMENTS = {
  cv_status: page('Builds this week', bars([45, 70, 55, 90, 100]) + SCRIPT),
  cv_report: page('Weekly report', bars([80, 60, 40]) + SCRIPT),
};

/** One second of a 440 Hz tone. */
function tone() {
  const rate = 8000;
  const wav = Buffer.alloc(44 + rate);
  wav.write('RIFF', 0);
  wav.write('WAVEfmt ', 8);
  wav.write('data', 36);
  for (const [offset, value] of [
    [4, 36 + rate],
    [16, 16],
    [20, 0x10001],
    [24, rate],
    [28, rate],
    [32, 0x80001],
    [40, rate],
  ])
    wav.writeUInt32LE(value, offset);
  for (let index = 0; index < rate; index++) wav[44 + index] = 128 + 40 * Math.sin((2 * Math.PI * 440 * index) / rate);
  return wav;
}

function write(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
}

function writeDocument(state, id, html) {
  write(path.join(state, 'canvas/documents', id, 'index.html'), html);
  write(
    path.join(state, 'canvas/documents', id, 'manifest.json'),
    JSON.stringify({ id, localEntrypoint: 'index.html', cspSandbox: 'scripts' }),
  );
}

export function writeSamples(home, state, workspace) {
  const picture = fs.readFileSync(path.join(ROOT, 'assets/icon-128.png'));
  write(path.join(workspace, 'out/chart.png'), picture);
  write(path.join(workspace, 'out/note.wav'), tone());
  write(path.join(workspace, 'out/report.csv'), 'day,builds\nMon,9\nTue,14\n');
  write(path.join(workspace, 'out/page.html'), page('A page', ''));
  write(path.join(home, 'elsewhere/outside.png'), picture);
  for (const [id, html] of Object.entries(DOCUMENTS)) writeDocument(state, id, html);
}
