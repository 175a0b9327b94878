import { parseHTML } from 'linkedom';
import { afterEach, expect, test, vi } from 'vitest';
import { promptKey } from '../events/prompt-key.ts';
import { openFile } from '../files/read/open-file.ts';
import { ENTRY_ID, MESSAGE_TEXT, SELECTORS } from '../openclaw/selectors.ts';
import { fixture } from '../testing/fixtures.ts';
import { claimsAdded } from '../testing/gaps.ts';
import { notesOn } from '../turns/notes.ts';
import { replay } from '../turns/turn-log.ts';
import { ViewWatcher } from './view-watcher.ts';

/** What the real page had drawn at the end of this recording. */
const HTML = String(fixture('transcript-2026.9.6.html'));
const RECORDING = openFile(Buffer.from(String(fixture('recordings/2026.9.6-page.json')).replace(/"until":\d+,/, '')));

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** The recording, with what the recorder makes of some markup in place of its own views. */
function seenAs(html) {
  const { document, MutationObserver } = parseHTML(
    `<html><body>${html.replace('</openclaw-app>', '<textarea></textarea>$&')}</body></html>`,
  );
  for (const element of document.querySelectorAll('*'))
    for (const { name, value } of element.attributes)
      if (name.startsWith('data-property-')) element[name.slice(14).replace(/-./g, (part) => part[1].toUpperCase())] = value;
  vi.stubGlobal('document', document).stubGlobal('MutationObserver', MutationObserver);
  vi.useFakeTimers({ now: RECORDING.at(-1).time + 1000 });
  const seen = [];
  new ViewWatcher((event) => seen.push(event), { hasSignedIn: true, promptKey }).expectBubble();
  vi.runAllTimers();
  // A widget is heard only if the page can say which embed holds it.
  const ids = seen.flatMap(({ bubbles = [] }) => bubbles.flatMap(({ frames }) => frames.map(({ id }) => id)));
  const isSeen = ({ kind, embed }) => kind !== 'view' && (embed === undefined || ids.includes(embed));
  return replay([...RECORDING.filter(isSeen), ...seen]);
}

const renamed = (name) => HTML.replace(new RegExp(`(?<![\\w-])${name}(?![\\w-])`, 'g'), `${name}-v2`);
const NAMES = [
  ...new Set(
    Object.values(SELECTORS)
      .join(' ')
      .match(/[a-z][\w-]+/g),
  ),
  ENTRY_ID,
  MESSAGE_TEXT,
].filter((name) => renamed(name) !== HTML);

test('the page’s own markup gives the verdicts that were recorded', () => {
  const statuses = (log) => log.turns().map(({ status }) => status);
  expect(statuses(seenAs(HTML))).toEqual(['ok', 'ok', 'error', 'ok', 'error', 'error', 'error', 'ok']);
  expect(statuses(seenAs(HTML))).toEqual(statuses(replay(RECORDING)));
  expect(NAMES).toEqual(expect.arrayContaining(['chat-bubble', 'chat-assistant-attachment-card--blocked', 'user']));
});

test.each(NAMES)('with %s renamed, each status and outcome stays as it was or is unknown', (name) => {
  expect(claimsAdded(seenAs(renamed(name)).turns(), [seenAs(HTML).turns()])).toEqual([]);
});

test.each([
  ['chat-bubble', /markup is not recognised/],
  ['chat-assistant-attachment-card--blocked', /the markup of cards/],
  [MESSAGE_TEXT, /the markup of text/],
])('with %s renamed, the panel says so once, and a refused file is still an error', (name, words) => {
  const log = seenAs(renamed(name));
  expect(notesOn(log).filter((note) => words.test(note))).toHaveLength(1);
  expect(log.turns()[2]).toMatchObject({ status: 'error', attachments: [{ outcome: 'rejected' }] });
});

test('a row that is prepared off screen, or still loading, is not taken for drawn', () => {
  const viewsOf = (html) => [...seenAs(html).turns()].filter(({ id }) => seenAs(html).record(id).view).length;
  expect(viewsOf(HTML)).toBe(8);
  expect(viewsOf(HTML.replaceAll('data-virtual-row-key=', 'data-prepared-row="true" inert $&'))).toBe(0);
  expect(viewsOf(HTML.replaceAll('class="chat-group ', 'role="status" $&'))).toBe(0);
});
