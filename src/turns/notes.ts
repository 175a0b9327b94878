import { DEFAULT_RELEASE, rulesNotice } from '../openclaw/releases.ts';
import type { Coverage } from './assemble/coverage.ts';
import type { Gateway } from './assemble/gateway.ts';

function fileNotes({ file, settings, hasPageState }: Gateway, coverage: Coverage): (string | false | undefined)[] {
  if (!file) return [];
  if (file.form === 'transcript' || file.form === 'raw-stream') {
    return [
      ...(file.notes ?? []),
      !file.prose && 'The prose was left out of this file.',
      coverage.lacksFrames,
      !file.release &&
        `The file names no OpenClaw release, so the rules of ${DEFAULT_RELEASE} apply${file.surface || file.channel ? '' : ', as for the Control UI where a prompt names no channel'}.`,
    ];
  }
  return [
    !file.prose && 'The prose was left out of this file.',
    !hasPageState && 'This file has no page state, so what the page drew is not known.',
    !settings.config && 'This file lacks the gateway’s settings.',
  ];
}

/** What limits all findings, in a sentence each. */
export function notesOn({ gateway, coverage }: { gateway: Gateway; coverage: Coverage }): string[] {
  const { version } = gateway.settings;
  return [
    version && rulesNotice(version),
    !coverage.markupKnown && 'This Control UI’s markup is not recognised, so what the page drew is unknown.',
    coverage.unreadable.size > 0 && `Skipped unrecognised fields: ${[...coverage.unreadable].sort().join(', ')}.`,
    gateway.historyRefused.size > 0 &&
      `The gateway refused the history of ${[...gateway.historyRefused].join(', ')}, so earlier turns may be missing. Reload the page.`,
    ...fileNotes(gateway, coverage),
  ].filter((note) => typeof note === 'string');
}
