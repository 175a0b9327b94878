import { parseUrl } from '../general/fields.ts';

const ID = /^[\w-]{11}$/;
const START_TIME = /^(?:\d+|(?=\d)(?:\d+h)?(?:\d+m)?(?:\d+s)?)$/;

function videoIdOf({ hostname, pathname, searchParams }: URL): string | undefined {
  const [, first = '', second, ...more] = pathname.split('/');
  if (hostname === 'youtu.be') return second === undefined ? first : undefined;
  if (more.length) return undefined;
  if (/^(?:www\.)?youtube-nocookie\.com$/.test(hostname)) return first === 'embed' ? second : undefined;
  if (!/^(?:www\.|m\.)?youtube\.com$/.test(hostname)) return undefined;
  if (pathname === '/watch') return searchParams.get('v') ?? undefined;
  return ['shorts', 'live', 'embed'].includes(first) ? second : undefined;
}

/** Whether a page that has YouTube cards draws one for this address. */
export function isYouTubeVideo(address = ''): boolean {
  const url = /youtu/i.test(address) ? parseUrl(address.trim()) : undefined;
  if (url?.protocol !== 'https:' || url.port || url.username || url.password) return false;
  const hasValidStart = ['start', 't']
    .map((name) => url.searchParams.getAll(name))
    .every((times) => times.length < 2 && times.every((time) => START_TIME.test(time)));
  return hasValidStart && ID.test(videoIdOf(url) ?? '');
}
