import { NEWEST_RELEASE, rulesNotice } from '../openclaw/releases.ts';
import type { Gateway } from './assemble/gateway.ts';

function fileNotes({ file, settings, hasPageState }: Gateway): (string | false)[] {
  if (!file) return [];
  if (file.form === 'transcript' || file.form === 'raw-stream') {
    return [
      ...(file.notes ?? []),
      !file.prose && 'The prose was left out of this file.',
      file.form === 'transcript'
        ? 'A transcript holds what was stored, and not what a page or a channel showed.'
        : 'A raw-stream log holds what the model wrote, and neither tool calls nor what was delivered.',
      !file.release &&
        `It names no release, so the rules of ${NEWEST_RELEASE} apply${file.surface ? '' : ', as for the Control UI'}.`,
    ];
  }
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
