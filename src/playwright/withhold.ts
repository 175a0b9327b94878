import type { Page } from '@playwright/test';

/** This runs in the page. */
function dropRequests(methods: string): void {
  const pattern = new RegExp(`"method":"(?:${methods})"`);
  const { prototype } = WebSocket;
  prototype.send = new Proxy(prototype.send, {
    apply: (send, socket, args) => (pattern.test(String(args[0]).slice(0, 200)) ? undefined : Reflect.apply(send, socket, args)),
  });
}

/** Keeps the page from sending requests whose method fits a pattern. Call it before the page is watched, so that they are still seen. */
export async function withhold(page: Page, methods: RegExp): Promise<void> {
  await page.addInitScript(dropRequests, methods.source);
}
