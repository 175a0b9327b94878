import { describe, expect, test } from 'vitest';
import { normalize } from '../normalizer/normalize.ts';
import { agent, assistant, CAPABILITY, chat, errorBlock, imageBlock, run, stored, text, user } from '../testing/frames.ts';
import { codes, messages, Traffic } from '../testing/traffic.ts';

const WORKSPACE = '/home/dev/.openclaw/workspace';
const ROOTS = { localMediaPreviewRoots: [WORKSPACE, '/home/dev/.openclaw/media'] };
const framePath = (id) => `/__openclaw__/cap/${CAPABILITY}/__openclaw__/canvas/documents/${id}/index.html`;
const asked = (version, config) => new Traffic(version, config).send('r').frames(stored(user('r')));
const said = (reply, version, config) => asked(version, config).frames(run('r', reply));
const byGateway = (model, content) => ({
  role: 'assistant',
  model,
  content,
  idempotencyKey: 'r:assistant-media',
  __openclaw: { id: 'copy' },
});
const blockedCard = (name) => [{ cards: [{ text: `${name} Unavailable Outside allowed folders`, blocked: true }] }];

function expectFinding({ turn }, code, words) {
  expect(codes(turn)).toEqual([code]);
  expect(messages(turn)).toMatch(words);
}

describe('vanished', () => {
  test('history ends at the question, and the bubble goes', () => {
    expectFinding(
      said('Backup finished.').history(user('r')).view('r', []),
      'turn/vanished',
      /a history response lacks it.*removed its bubble/,
    );
  });
  test('the next question removes the answer: from history, or only from the page', () => {
    expectFinding(said('First answer.').history(user('r'), user('next')), 'turn/vanished', /by the gateway or by a proxy/);
    expectFinding(
      said('First answer.').history(user('r'), assistant('r', 'First answer.'), user('next')).view('r', [], { followed: true }),
      'turn/vanished',
      /The page lost it/,
    );
  });
  test('a later history heals it, and a bubble off screen proves nothing', () => {
    expect(codes(said('Answer.').history(user('r')).history(user('r'), assistant('r', 'Answer.')).view('r', []).turn)).toEqual(
      [],
    );
  });
});

describe('doubled', () => {
  test('by the gateway’s media copy', () => {
    const reply = `Weekly totals below.\nMEDIA:${WORKSPACE}/totals.png`;
    const copy = byGateway('gateway-injected', [text('Weekly totals below.'), imageBlock('totals.png')]);
    expectFinding(
      said(reply, '2026.5.7', ROOTS).history(user('r'), assistant('r', reply), copy),
      'turn/doubled',
      /media copy.*wrote it once/,
    );
  });
  test('by its delivery record', () => {
    expectFinding(
      said('Noted.').history(user('r'), assistant('r', 'Noted.'), byGateway('delivery-mirror', [text('Noted.')])),
      'turn/doubled',
      /delivery record/,
    );
  });
  test('by a stored copy that overtakes its stream', () => {
    const traffic = asked().frames(
      chat('r', 'delta', 'Tests are'),
      stored(assistant('r', 'Tests are passing.')),
      chat('r', 'delta', 'Tests are passing.'),
    );
    expectFinding(
      traffic.view('r', [{ text: 'Tests are passing.' }, { text: 'Tests are passing.' }]),
      'turn/doubled',
      /overtook its stream/,
    );
  });
  test('by several carriers of one widget', () => {
    const preview = { kind: 'canvas', render: 'url', viewId: 'cv', url: '/__openclaw__/canvas/documents/cv/index.html' };
    const traffic = said('[embed ref="cv" /]').history(
      user('r'),
      assistant('r', [text('[embed ref="cv" /]'), { type: 'canvas', preview }]),
    );
    expectFinding(traffic.view('r', [{ frames: [{ title: '' }, { title: '' }] }]), 'turn/doubled', /2 frames for 1 embed/);
  });
});

describe('attachment never sent', () => {
  test('one nameless warning', () => {
    const traffic = said(`Files:\nMEDIA:${WORKSPACE}/absent.png`, '2026.7.1', ROOTS).frames(
      stored(byGateway('gateway-injected', [text('Files:\n⚠️ Media failed.')])),
    );
    expectFinding(traffic, 'delivery/failed', /does not say which.*may be wrong/);
  });
  test('audio with nothing to play', () => {
    expectFinding(
      asked()
        .frames(chat('r', 'final'))
        .history(user('r'), assistant('r', [{ type: 'audio' }])),
      'delivery/failed',
      /audio block has neither data nor a URL/,
    );
  });
  test('media lost before the socket leaves no trace, and none is invented', () => {
    expect(said('The screenshot above shows the login page.').turn).toMatchObject({ attachments: [], findings: [] });
  });
  test('directives in a tool result', () => {
    const result = { content: [text('[[audio_as_voice]]\nMEDIA:/tmp/hello.mp3')] };
    expectFinding(
      said('Done.').frames(agent('r', 'tool', { phase: 'result', name: 'speak', toolCallId: 'c', result })),
      'media/wrong-surface',
      /tool result/,
    );
  });
});

describe('401 on media', () => {
  const source = `${WORKSPACE}/plot.png`;
  test.each([
    ['sent', /carried a credential.*never checked/],
    ['empty', /header was empty/],
    ['none', /no credential/],
  ])('with the credential %s', (credential, words) => {
    expectFinding(said(`MEDIA:${source}`, '2026.7.1', ROOTS).check(source, 401, { credential }), 'load/unauthorized', words);
  });
  test('on an older page’s block, which its line may yet make up for', () => {
    const block = imageBlock('plot.png', 'p');
    const traffic = said(`MEDIA:${source}`, '2026.5.12', ROOTS).history(
      user('r'),
      assistant('r', `MEDIA:${source}`),
      byGateway('gateway-injected', [block]),
    );
    traffic.view('r', [{ text: '' }]).http(block.url, 401);
    const outcomeAfter = (seconds) =>
      traffic.turns(traffic.time + seconds * 1000).map(({ settled, attachments }) => [settled, attachments[0].outcome]);
    expect(outcomeAfter(1)).toEqual([[false, 'unknown']]);
    expect(outcomeAfter(60)).toEqual([[true, 'rejected']]);
  });
  test('on the config, which the page reports as a folder problem', () => {
    expectFinding(
      said(`MEDIA:${source}`, '2026.5.7', null)
        .http('/__openclaw/control-ui-config.json', 401)
        .view('r', blockedCard('plot.png')),
      'load/unauthorized',
      /not loaded its list of allowed folders/,
    );
  });
});

describe('folder verdicts', () => {
  test('the page refuses an allowed file without asking', () => {
    expectFinding(
      said('MEDIA:/home/dev/.openclaw/media/note.mp3', '2026.5.7', ROOTS).view('r', blockedCard('note.mp3')),
      'delivery/failed',
      /without asking the gateway/,
    );
  });
  test('a file on another drive', () => {
    expectFinding(
      said('MEDIA:/mnt/archive/page1.png', '2026.7.1', ROOTS),
      'delivery/outside-allowed-folders',
      /none of the folders/,
    );
    const traffic = said('MEDIA:/mnt/archive/page1.png').check('/mnt/archive/page1.png', 200, {
      check: { available: false, code: 'outside-allowed-folders' },
    });
    expectFinding(
      traffic.history(user('r'), assistant('r', [errorBlock('page1.png', 'delivery-failed')])),
      'delivery/outside-allowed-folders',
      /outside-allowed-folders/,
    );
  });
});

describe('blank embeds', () => {
  test('a first 401 is not the cause once the frame has a capability on another port', () => {
    const frames = [{ title: 'a', src: `http://127.0.0.1:9000${framePath('a')}` }];
    const traffic = said('[embed ref="a" /]', '2026.7.1').http('/__openclaw__/canvas/documents/a/index.html', 401, {
      via: 'frame',
    });
    const { embeds, findings } = traffic.view('r', [{ frames }]).turn;
    expect([embeds[0].outcome, findings]).toEqual(['unknown', []]);
    expect(embeds[0].trail.at(-2).note).toContain('on 127.0.0.1:9000, and the page on 127.0.0.1:18789');
  });
  const embed = (id) => said(`[embed ref="${id}" /]`, '2026.7.1');
  test('blocked by policy, or answered 401 without a capability', () => {
    const logo = () => said('[embed url="/__openclaw__/canvas/logo.png" /]');
    expectFinding(
      logo().add({ kind: 'csp', directive: 'frame-src', url: 'http://localhost/__openclaw__/canvas/logo.png' }),
      'load/framing-denied',
      /frame-src policy/,
    );
    expectFinding(logo().http('/__openclaw__/canvas/logo.png', 401), 'load/unauthorized', /no capability prefix/);
  });
  test('a capability that was never renewed', () => {
    const traffic = embed('cv_later');
    traffic.time += 11 * 60_000;
    expectFinding(traffic.http(framePath('cv_later'), 401), 'load/unauthorized', /11 minutes earlier and never renewed/);
  });
  test('a proxy’s login page', () => {
    expectFinding(
      embed('cv').http(framePath('cv'), 302, { redirect: '/login' }).http('/login', 200, { deniesFraming: true }),
      'load/framing-denied',
      /redirected to “\/login”.*login page/,
    );
  });
  test('white on arrival and right after a reload: no finding, but the trail says what differed', () => {
    const traffic = embed('cv').http('/__openclaw__/canvas/documents/cv/index.html', 401).http(framePath('cv'), 200);
    expect(codes(traffic.turn)).toEqual([]);
    expect(traffic.turn.embeds[0].trail.find(({ name }) => name === 'loaded').note).toMatch(/401 without a capability/);
  });
  test('an outside site', () => {
    expectFinding(said('[embed url="https://status.example.com/" /]'), 'embed/external-blocked', /external embeds are off/);
  });
  test('the sandbox port is not forwarded', () => {
    const traffic = said('[embed ref="cv" /]').call('canvas.document.view', { docId: 'cv' }, { html: '', sandboxPort: 18790 });
    expectFinding(
      traffic.http('http://127.0.0.1:18790/mcp-app-sandbox', 0, { error: 'net::ERR_CONNECTION_REFUSED' }),
      'load/sandbox-unreachable',
      /port 18790.*gateway itself is fine/,
    );
  });
});

describe('directive syntax and leaks', () => {
  test.each([
    [`Done!\n**MEDIA:${WORKSPACE}/poster.png**`, '2026.9.6', 'media/not-at-line-start'],
    [`Your export:\n\`\`\`\nMEDIA:${WORKSPACE}/export.png\n\`\`\``, '2026.9.6', 'media/in-code'],
    ['MEDIA:"/w/front view.png" "/w/side view.png"', '2026.9.6', 'media/swallowed-text'],
    ['[embed ref="cv_plan" /]\nRead this before deploying.\n[/embed]', '2026.5.7', 'embed/body-discarded'],
    ['[embed ref="cv_plan" /]\nRead this before deploying.\n[/embed]', '2026.9.6', 'embed/stray-closer'],
    ['MEDIA:build/preview.png', '2026.7.1', 'media/shown-as-text'],
    ['[[reply_to_current] Yes, that works.', '2026.7.1', 'tag/malformed'],
    ['Image: https://cdn.example.com/a.png?Expires=1900000000&Signature=abc123…wxyz', '2026.9.6', 'media/masked-url'],
    ['![Floor plan](https://cdn.example.com/plan.png)', '2026.9.6', 'media/markdown-image'],
  ])('%j on %s', (reply, release, code) => {
    expect(codes(normalize(reply, { release }))).toEqual([code]);
    expect(codes(said(reply, release).turn)).toEqual([code]);
  });
  test.each(['2026.8.2', '2026.9.4'])('the gateway of %s attaches a relative path that its page could not', (release) => {
    const traffic = said('MEDIA:out/a.png', release);
    expect(traffic.turn.attachments[0].outcome).toBe('unknown');
    const block = imageBlock('a.png', 'a');
    const { turn } = traffic.history(user('r'), assistant('r', [block])).http(block.url, 200);
    expect([turn.attachments[0].outcome, codes(turn)]).toEqual(['delivered', []]);
  });
  test('a tag that reappears in the completed message', () => {
    expectFinding(said('[[reply_to_current]] Meeting moved to three.'), 'tag/leaked', /is valid/);
  });
  test('a false error card beside a delivered file', () => {
    const traffic = said('MEDIA:/tmp/out.png').check('/tmp/out.png', 200, {
      check: { available: false, code: 'outside-allowed-folders' },
    });
    traffic
      .history(user('r'), assistant('r', [imageBlock('out.png')]))
      .view('r', [{ ...blockedCard('out.png')[0], images: [{ name: 'out.png', loaded: true }] }]);
    expect(traffic.turn).toMatchObject({ findings: [], attachments: [{ outcome: 'delivered' }] });
    expect(traffic.turn.attachments[0].trail.at(-1).note).toMatch(/for another reference/);
  });
});

describe('cut text, wrong type, wrong card', () => {
  test('history shortens a long answer', () => {
    const short = assistant('r', `${'x'.repeat(8000)}\n...(truncated)...`, {
      __openclaw: { id: 'm', runId: 'r', truncated: true },
    });
    expectFinding(
      asked()
        .frames(chat('r', 'final', 'x'.repeat(32_000)))
        .history(user('r'), short),
      'turn/text-cut',
      /8,018 characters of 32,000.*not seen to fetch the rest/,
    );
  });
  test('the live reply stops at a double bracket', () => {
    expectFinding(
      asked().frames(chat('r', 'final', 'The log said'), stored(assistant('r', 'The log said [[W42] slow disk.'))),
      'turn/text-cut',
      /unclosed double bracket/,
    );
  });
  test('HTML for an image under a base path', () => {
    const traffic = said('Here.')
      .history(user('r'), assistant('r', [text('Here.'), imageBlock('a.png', 'a1')]))
      .http('/team/api/chat/media/outgoing/s/a1/full', 200, { contentType: 'text/html' });
    expectFinding(traffic, 'load/wrong-content-type', /web page from “\/team\/api/);
  });
  test('a URL with no extension becomes a file card', () => {
    const { turn } = said('MEDIA:https://files.example.com/assets/7f3a').view('r', [
      { cards: [{ text: '7f3a', blocked: false }] },
    ]);
    expect(turn.attachments[0].trail.at(-1).note).toMatch(/file card.*no extension/);
  });
});
