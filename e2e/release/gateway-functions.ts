import fs from 'node:fs';
import path from 'node:path';
import { serve } from './serve.ts';

/** Older releases have no step that rewrites a stored message. */
const OPTIONAL = ['applyAssistantDeliveryDirectives'];
const WANTED = ['parseReplyDirectives', 'createOutboundPayloadPlan', 'filterMessagingToolMediaDuplicates', ...OPTIONAL];

export const scriptsIn = (folder) =>
  fs
    .readdirSync(folder)
    .filter((name) => /\.m?js$/.test(name))
    .map((name) => path.join(folder, name));

/** The gateway's own parsing functions. Its chunks keep their names, so one more export line reaches them. */
export async function gatewayFunctions(dist) {
  const found = {};
  for (const file of scriptsIn(dist)) {
    const source = fs.readFileSync(file, 'utf8');
    const names = WANTED.filter((name) => !found[name] && source.includes(`\nfunction ${name}(`));
    if (names.length) Object.assign(found, (await import(serve(file, `${source}\nexport const wanted = { ${names} };`))).wanted);
  }
  const missing = WANTED.filter((name) => !found[name] && !OPTIONAL.includes(name));
  if (missing.length)
    throw new Error(`This release has no function ${missing.join(', ')}. Update e2e/release/gateway-functions.ts.`);
  return found;
}
