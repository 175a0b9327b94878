import { expect, test } from 'vitest';
import { Scrubber } from './scrubber.ts';

function scrub(text, ...others) {
  const scrubber = new Scrubber();
  scrubber.learnTexts([text, ...others]);
  return scrubber.scrub(text);
}
const KEY = 'Zq7Sekret4Mn8Bv2Cx6Lp0Wd';

test.each([
  `https://sam:${KEY}@example.com/a.png`,
  `https://sam:Zq7Sek/ret4Mn#8Bv2Cx@example.com/a.png`,
  `https://${KEY}@example.com/repo.git`,
  `postgres://app:${KEY}@db:5432/sales`,
  `cut in the middle of https://sam:Zq7Sekret`,
  `{"u":"https:\\/\\/sam:${KEY}@example.com\\/a"}`,
  `{"u":"https://example.com/a?v=1\\u0026sig=Zq7Sekret"}`,
  `<img src="https://example.com/a?v=1&amp;token=Zq7Sekret">`,
  'https://example.com/a?auth[token]=Zq7Sekret',
  'https://example.com/a?auth%5Btoken%5D=Zq7Sekret',
  `https://example.com/a.png?${KEY}`,
  `https://example.com/a?id=${KEY}`,
  'https://example.com/#access_token=Zq7Sekret',
  'https://example.com/a;jsessionid=Zq7Sekret',
  `https://api.example.com/file/bot123456:${KEY}/photo.jpg`,
  'https://example.com/go?next=https%3A%2F%2Fexample.org%2F%3Fsig%3DZq7Sekret',
  'https://example.com/go?to=/d?sig=Zq7Sekret',
  'MEDIA:out/a.png?token=Zq7Sekret',
  'fetch(base + "?api_key=Zq7Sekret")',
  `/api/chat/media/outgoing/s/1/full?mediaTicket=v1.eyJzY29wZSI6Im1lZGlhIn0.${KEY}`,
  `/api/artifacts/download/connection/${KEY}`,
  `http://127.0.0.1:18789/__openclaw__/cap/${KEY}/__openclaw__/canvas/a`,
  `authorization: bearer ${KEY}`,
  'Basic Zq7Sekret4Mn8Bv2==',
  `{"x-api-key": "${KEY}"}`,
  `{\\"password\\":\\"Zq7Sekret\\"}`,
  `export SERVICE_TOKEN=${KEY}`,
  `The key is ${'ghp'}_${KEY}abcdEFGH1234, so keep it.`,
  `Setup code:\n${KEY}`,
  'MEDIA:https://files.example.com/chart%20(1).png?sig=Zq7Sek',
  'MEDIA:"https://files.example.com/my chart.png?v=1&sig=Zq7Sek"',
  "MEDIA:https://files.example.com/sam's,chart.png?sig=a'Zq7Sek;ret4Mn",
  'MEDIA:https://files.example.com/my chart.png?sig=Zq7Sek',
  '![Chart](<https://files.example.com/a (1).png?sig=Zq7Sek>)',
  '[embed url="/__openclaw__/canvas/documents/cv_1/a (1).html?token=Zq7Sek" /]',
  `[embed url="/__openclaw__/canvas/documents/cv_1/index.html?appid=${KEY}" /]`,
  'access_token=ya29.Zq7Sekret',
  'password: `Zq7Sek`',
  '**Password:** Zq7Sek',
  '**Password**: **Zq7Sek**',
  'The password is Zq7Sekret.',
  'passphrase: correct horse Zq7Sek',
  '| API key | Zq7Sekret |',
  '<password>Zq7Sek</password>',
  'Authorization: Token Zq7Sek',
  'Cookie: theme=dark; sid=Zq7Sek',
  'mysql --password Zq7Sek --host db',
  '["login", "--api-key", "Zq7Sek"]',
  '{"token": {"value": "Zq7Sekret"}}',
  '{"name":"password","value":"Zq7Sek"}',
  '- name: API_KEY\n  value: Zq7Sek',
  '<input type="password" value="Zq7Sek">',
  "headers.set('Authorization', 'Token Zq7Sek')",
  'const apiKey: string = "Zq7Sek"',
  'DB_PASS=Zq7Sekret',
  'Server=db;Pwd=Zq7Sekret;',
  'machine db login sam password Zq7Sekret',
  'Password - Zq7Sekret',
  '**Password:**\n`Zq7Sekret`',
  'secret: |\n  Zq7Sekret',
  'next=login%3Fclient_secret%3DZq7Sekret',
  'curl -u admin:Zq7Sekret https://example.com',
  'mysql -u root -pZq7Sekret',
  `{"text":"It is:\\n${KEY}"}`,
  `MEDIA:/data/a.png and the key ${KEY}`,
  `<script>const k = "${KEY}";</script>`,
])('hides %s', (text) => {
  const scrubbed = scrub(text);
  expect(scrubbed).not.toMatch(/Zq7Sek|ret4Mn|8Bv2Cx/);
  expect(scrubbed).toHaveLength(text.length);
  expect(scrub(scrubbed)).toBe(scrubbed);
});

test.each([
  'let s=1;s=0;for(const k of keys){s+=k}',
  'const t=ok?s=0:1,key=a&key=b;x=y/z?sig=1:2',
  'const token = nextToken(); const password = form.password1.value; secret = compute2values(a)',
  '{ token: "keyword", password: "Password", apiKey: process.env.API_KEY }',
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is a script's text
  'fetch(`https://example.com/a?token=${token}`); fetch("https://example.com/b?key=" + key)',
  '<script src="https://cdn.jsdelivr.net/gh/user/repo@0a1b2c3d4e5f60718293a4b5c6d7e8f901234567/plot.js"></script>',
  '<link href="https://fonts.googleapis.com/css2?family=Roboto+Mono:wght@400;700&display=swap">',
  '<img src="data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==">',
  'http://localhost:5173/@vite/client and https://example.com:8443/img/logo@2x.png',
  'https://example.com/reports/quarterly-summary-2026-final.pdf?page=2&author=sam&s=64',
  'MEDIA:/data/3f2a9c1e7b4d8f60a5c3e1b7d9f20486.png',
  'WebGL2RenderingContext, createSVGTransformFromMatrix and UNPACK_PREMULTIPLY_ALPHA_WEBGL',
  'Donaudampfschifffahrtsgesellschaft, report-2026-10-03T12-30-00Z and node_modules/@types/d3-scale-chromatic/index',
  '{"max_tokens": 4096, "totalTokens": 12345, "password": null}',
  'The password is wrong. Enter your password: <password>',
  '<script>login({ password: typed, token: next, credentials: "include" }); x=a1+b2-c3/d4+e5-f6/g7+h8-i9</script>',
  '<style>#password:focus{color:red}</style><path d="M13 17h-2v2h2v-2zm0-4h-2v2h2V7z"/>',
  '<script>JSON.parse(atob("eyJ0b3RhbCI6OSwiZGF5IjoiTW9uIn0"))</script>',
  '<script integrity="sha384-oqVuAfXRKap7fdgcCY5uykM6+R9GqQ8K/uxy9rx7HNQlGYl1kPzQho1wx4JwY8wC"></script>',
  '[embed ref="cv_3f2a9c1e7b4d8f60a5c3e1b7d9f20486" /] [[reply_to:3f2a9c1e-7b4d-8f60-a5c3-e1b7d9f20486]]',
  '<script>var bt=function(){},pw=1e3*t+n2-40</script>',
  '/mcp-app-sandbox?csp=eyJyZXNvdXJjZURvbWFpbnMiOlsiaHR0cHM6Ly9lc20uc2giXX0&v=1',
  'A basic understanding of bearer instruments.',
  'PWD=/home/sam/project2026, pass: 12, low-pass: filtered, and docker run -u 1000:1000',
  'Your token:\nMEDIA:chart2026.png\nThe password reset2026.pdf is attached.',
  'mailto:sam@example.com, or http://[::1]:8080/a',
])('leaves %s', (text) => {
  const [scrubber, isDocument] = [new Scrubber(), text.startsWith('<')];
  scrubber.learnTexts([text], isDocument);
  expect(scrubber.scrub(text, isDocument)).toBe(text);
});

test('only the secret of an address changes, and different secrets stay different', () => {
  const script = (a, b) =>
    `a='https://example.com/a?sig=${a}';s=0;b("https://example.com/a?sig=${b}&v=2");p{background:url(/i?token=${a})}`;
  expect(scrub(script('Zq7Sekret', 'Mn4Bv7Cxy'))).toBe(script('xxxxxxxx1', 'xxxxxxxx2'));
});

test('a secret that one text gives away is hidden in another', () => {
  expect(scrub(`It is ${KEY}.`, `/__openclaw__/cap/${KEY}`)).toBe(`It is ${'1'.padStart(KEY.length, 'x')}.`);
});

test('a number becomes a string in JSON, and what a cut leaves of a key stays the opening of its placeholder', () => {
  expect(JSON.parse(scrub('{"password": 48213907}'))).toEqual({ password: 'xxxxx1' });
  expect(scrub(`It is ${KEY.slice(0, 12)}`, `It is ${KEY}.`)).toBe(`It is ${'x'.repeat(12)}`);
});
