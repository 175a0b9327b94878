import { expect, test } from 'vitest';
import { openFile } from '../files/read/open-file.ts';
import { exportCapture } from '../files/write/export-capture.ts';
import { fixture } from '../testing/fixtures.ts';
import { codes } from '../testing/traffic.ts';
import { replay } from './turn-log.ts';

const summary = (turn) => ({
  codes: codes(turn).sort(),
  attachments: turn.attachments.map(({ outcome }) => outcome),
  embeds: turn.embeds.map(({ outcome }) => outcome),
});
const outside = 'delivery/outside-allowed-folders';

const RECORDINGS = [
  [
    '2026.9.6-mixed-history-reload',
    ['delivery/file-not-found', 'media/loopback-host', 'media/not-https'],
    ['delivered', 'rejected', 'delivered', 'rejected'],
    ['shown'],
  ],
  ['2026.9.6-media-outside-workspace-only', [outside, outside, outside], ['rejected', 'rejected', 'rejected', 'delivered'], []],
  [
    '2026.9.6-media-spellings',
    ['media/no-reference', 'media/path-traversal'],
    ['delivered', 'delivered', 'delivered', 'rejected', 'rejected'],
    [],
  ],
  ['2026.9.6-commentary-media', [], ['delivered', 'delivered'], []],
  ['2026.9.6-message-tool-missing', ['delivery/tool-error', 'delivery/tool-error'], ['rejected', 'rejected'], []],
  ['2026.9.6-show-widget-via-tool-call', [], [], ['shown']],
  ['2026.9.6-embed-url-same-origin', ['load/not-found'], [], ['shown', 'failed']],
  ['2026.9.6-block-streaming-embed', ['turn/doubled'], ['delivered'], ['shown', 'shown']],
  ['2026.9.6-abort', ['turn/aborted'], [], []],
  ['2026.9.6-model-error', ['turn/failed'], [], []],
  ['2026.7.1-embed-ref', [], [], ['shown']],
  ['2026.7.1-media-absolute', [], ['delivered'], []],
];

test.each(RECORDINGS)('%s', (name, found, attachments, embeds) => {
  expect(
    replay(openFile(fixture(`recordings/${name}.har`)))
      .turns()
      .map(summary),
  ).toEqual([{ codes: found, attachments, embeds }]);
});

test('2026.5.7 doubles a reply with media, and cannot load its own copy', () => {
  const [turn] = replay(openFile(fixture('recordings/2026.5.7-mixed-history-reload.har'))).turns();
  expect(codes(turn)).toEqual(expect.arrayContaining(['turn/doubled', 'load/unauthorized', 'media/shown-as-text']));
});

test.each([...RECORDINGS.map(([name]) => name), '2026.5.7-mixed-history-reload'])(
  'an export of %s has the same findings and no secret, with or without prose',
  (name) => {
    const events = openFile(fixture(`recordings/${name}.har`)).map((event, key) => ({ ...event, key }));
    const log = replay(events);
    for (const prose of [true, false]) {
      const capture = JSON.stringify(exportCapture(events, log, log.turns(), { prose }));
      expect(capture).not.toMatch(/FAKEFAKE|deadbeef/);
      expect(
        replay(openFile(Buffer.from(capture)))
          .turns()
          .map(summary),
      ).toEqual(log.turns().map(summary));
    }
  },
);
