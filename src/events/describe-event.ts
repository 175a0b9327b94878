import { stringOf } from '../general/fields.ts';
import { gistOf } from '../openclaw/decode.ts';
import { counted } from '../problems/problem.ts';
import type { TraceEvent } from './event.ts';

const UNREAD = {
  unknown: 'unknown frame',
  malformed: 'malformed frame',
  binary: 'binary frame',
  'too-deep': 'frame nested too deeply',
  'too-large': 'frame too large',
};

/** A frame that is not what a gateway sends, or that is past a limit. */
export const isUnreadable = (event: TraceEvent): boolean => event.kind === 'frame' && event.type in UNREAD;

/** An event in one line. */
export function describeEvent(event: TraceEvent): string {
  switch (event.kind) {
    case 'frame': {
      if (event.type !== 'req' && event.type !== 'res' && event.type !== 'event')
        return `${UNREAD[event.type]}${event.name && ` (${event.name})`}`;
      const head = event.text.slice(0, 400);
      const detail = event.type === 'event' ? gistOf(event) : [];
      return [
        event.name || 'response',
        ...detail,
        head.includes('"ok":false,"error"') && 'failed',
        event.asked && '(asked by the panel)',
      ]
        .filter(Boolean)
        .join(' ');
    }
    case 'http':
      return `${event.status || event.error || 'no answer'} ${event.url}${event.asked ? ' (asked by the panel)' : ''}`;
    case 'view':
      return `page shows ${counted(event.bubbles.length, 'bubble')}`;
    case 'card':
      return `page shows a ${event.place} card: ${event.state}`;
    case 'page':
      return `page loaded on ${event.origin}`;
    case 'socket':
      return `socket ${event.state}${event.code ? ` ${event.code}` : ''}`;
    case 'csp':
      return `${event.directive} blocked ${event.url}`;
    case 'proxy':
      return `widget sandbox: ${event.message}`;
    case 'widget':
      return `widget ${event.embed}: ${event.entry?.type ?? (event.look ? 'look' : event.size ? 'size' : event.dropped ? 'too many entries' : 'loading')}`;
    case 'app-message':
      return `${event.from === 'app' ? 'MCP App to page' : 'page to MCP App'}: ${event.method ?? (event.error === undefined ? 'answer' : 'refusal')}`;
    case 'theme':
      return `${event.mode} theme`;
    case 'screen':
      return `on screen: ${event.sessionKeys.join(', ')}`;
    case 'markup':
      return event.known ? 'page state available' : 'page state unavailable';
    case 'gap':
      return `${counted(event.count, 'event')} missing (${event.cause})`;
    case 'message':
      return `stored message (${stringOf(event.message.role)})`;
    case 'model-text':
      return 'the model’s text, from a raw-stream log';
    case 'file':
      return 'file opened';
    case 'refusal':
      return event.message;
  }
}
