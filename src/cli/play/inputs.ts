import fs from 'node:fs';
import path from 'node:path';
import type { ReportedTurn } from '../../files/write/report.ts';
import { fieldsOf, stringsOf } from '../../general/fields.ts';
import { isWebUrl } from '../../normalizer/media/file-name.ts';
import { reloadPlugin } from '../../openclaw/questions.ts';
import { documentIdOf } from '../../openclaw/routes.ts';
import { writeContents } from '../../playwright/gateway/contents.ts';
import type { Gateway } from '../../playwright/gateway/gateway.ts';
import { isFolder } from '../check/paths.ts';
import type { RunConfig } from './config.ts';
import { documentFile } from './subject.ts';

// What a reply uses besides its own file, and how a change to each reaches the running gateway.

const isWithin = (folder: string, file: string) => `${file}${path.sep}`.startsWith(path.resolve(folder) + path.sep);

/** The folders of the plugins that a trusted configuration loads. */
export const pluginFolders = ({ config }: RunConfig): string[] =>
  stringsOf(fieldsOf(fieldsOf(config.plugins).load).paths).map((folder) => path.resolve(folder));

/** The workspace's files that some turns attach, and the documents beside it that they embed, whether or not they exist. */
export function filesUsedBy(turns: ReportedTurn[], workspace: string | undefined): string[] {
  if (!workspace) return [];
  const files = turns.flatMap(({ attachments }) =>
    attachments.flatMap(({ source }) => (isWebUrl(source) ? [] : path.resolve(workspace, source))),
  );
  const ids = turns.flatMap(({ embeds }) =>
    embeds.flatMap(({ preview }) => documentIdOf(preview?.url ?? '')?.match(/^(?!cv_[\da-f]{32}$)\w[\w.-]*$/) ?? []),
  );
  return [...files.filter((file) => isWithin(workspace, file)), ...ids.map((id) => path.resolve(documentFile(workspace, id)))];
}

/** Brings the gateway's copy of each changed file up to date, and reloads each plugin that has changed. */
export async function applyChanges(
  changed: string[],
  gateway: Gateway,
  workspace: string | undefined,
  plugins: string[],
): Promise<void> {
  for (const file of changed.filter((each) => workspace && isWithin(path.join(workspace, '..'), each) && !isFolder(each))) {
    const isDocument = isWithin(path.join(workspace ?? '', '../canvas/documents'), file);
    const name = path.relative(workspace ?? '', file);
    if (!isDocument && !isWithin(workspace ?? '', file)) continue;
    if (!fs.existsSync(file)) fs.rmSync(path.join(gateway.workspace, name), { force: true, recursive: true });
    else if (!isDocument) writeContents(gateway, { files: { [name]: fs.readFileSync(file) } });
  }
  for (const folder of plugins.filter((each) => changed.some((file) => isWithin(each, file)))) {
    const manifest = path.join(isFolder(folder) ? folder : path.dirname(folder), 'openclaw.plugin.json');
    await gateway.call(reloadPlugin(String(fieldsOf(JSON.parse(fs.readFileSync(manifest, 'utf8'))).id)));
  }
}
