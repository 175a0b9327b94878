import { rulesNotice } from '../openclaw/releases.ts';
import type { Gateway } from './assemble/gateway.ts';

function fileNotes({ file, settings, hasPageState }: Gateway): (string | false)[] {
  if (!file) return [];
  return [
    !file.prose && 'The prose was left out of this file.',
    !hasPageState && 'This file has no page state, so what the page drew is not known.',
    !settings.config && 'This file lacks the gateway’s settings.',
  ];
}

/** What limits all findings, in a sentence each. */
export function notesOn(gateway: Gateway): string[] {
  const { version } = gateway.settings;
  return [
    version && rulesNotice(version),
    !gateway.markupKnown && 'Page state unavailable: this Control UI’s markup is not known.',
    ...fileNotes(gateway),
  ].filter((note) => typeof note === 'string');
}
