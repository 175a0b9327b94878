import type { Page } from '@playwright/test';
import { createSession, type Question } from '../openclaw/questions.ts';
import { releaseFor } from '../openclaw/releases.ts';
import { chatPath, namesSession } from '../openclaw/routes.ts';
import { awaitChat } from './composer.ts';
import { newSessionKey } from './gateway/gateway.ts';
import { until } from './wait.ts';
import { logOf } from './watch.ts';

declare const window: { __richOutputSocket?: WebSocket };

function rememberSocket(): void {
  const { prototype } = WebSocket;
  prototype.send = new Proxy(prototype.send, {
    apply(send, socket, args) {
      if (String(args[0]).includes('"type":"req"')) window.__richOutputSocket = socket;
      return Reflect.apply(send, socket, args);
    },
  });
}

/** Runs in the page, whose socket is signed in however the user's gateway wants. Resolves to the gateway's refusal, if any. */
function request(question: Question): Promise<string | undefined> {
  const id = `rich-output-${Math.random()}`;
  return new Promise((resolve) => {
    window.__richOutputSocket?.addEventListener(
      'message',
      ({ data }) => String(data).includes(id) && resolve(JSON.parse(data).error?.message),
    );
    window.__richOutputSocket?.send(JSON.stringify({ type: 'req', id, ...question }));
  });
}

/** Opens a new conversation on a gateway of the user's own, unless its address names one. */
export async function openOwnChat(page: Page, url: string, password?: string): Promise<void> {
  const { gateway } = (await logOf(page)).log;
  await page.addInitScript(rememberSocket);
  await page.goto(url);
  if (password) await awaitChat(page, password);
  const why = () =>
    gateway.refusal ? `The gateway says “${gateway.refusal}”. Add #token=… to \`url\`, or set \`password\`` : 'Check `url`';
  await until(
    () => `the Control UI to connect. ${why()}`,
    () => gateway.connected,
    30_000,
  );
  if (namesSession(url)) return awaitChat(page);

  const key = newSessionKey(undefined, gateway.sessionKey('main').split(':')[1]);
  const refusal =
    releaseFor(gateway.settings.version).wire.sessionsMustExist && (await page.evaluate(request, createSession(key)));
  if (refusal) throw new Error(`The gateway refused to make a conversation: ${refusal}`);
  const { origin, pathname, hash } = new URL(url);
  await page.goto(origin + chatPath(pathname.replace(/\/(?:chat\/?)?$/, ''), key) + hash);
  await awaitChat(page, password);
}
