const CAPABILITY = /((?:\/|%2F)__openclaw__(?:\/|%2F)cap(?:\/|%2F)|\boc_cap=)([\w-]+)/gi;
const TICKET = /(mediaTicket(?:=|%3D)|\b(?=v1\.[\w-]{16}))([\w.-]+)/gi;
const USER_INFO = /(:\/\/)([^\s/?#"'<>\\]{1,2048})(?=@)/g;
const BEARER = /(\bBearer )([\w.~+/=-]{16,})/g;
const QUERY_VALUE = /([?&#;]([\w.%-]{1,64})=)([^\s&#"'<>\\`]+)/g;
const SIGNING_NAME = /sig|token|key|secret|credential|auth|policy|ticket|pass|pwd|hmac|hash|jwt|^(?:code|s|sas)$/i;
/** The gateway's own parameters, by which evidence is matched to a turn. */
const PLAIN_NAME = /^(?:source|session|sessionKey|agentId|csp)$/;
/** A URL inside a parameter can have a query or credentials of its own. */
const NESTED_URL = /\?|%3F|%2F%2F[^/]*%40/i;
const OPAQUE_VALUE = /^[\w%+/=.~-]{20}/;

/** Hides capability URLs and media tickets on screen. The length stays, so spans still fit. */
export function maskOnScreen(text: string): string {
  const dots = (_: string, lead: string, secret: string) => lead + '•'.repeat(secret.length);
  return text.replace(CAPABILITY, dots).replace(TICKET, dots);
}

/** Hides everything that grants access, for text that leaves the panel. Lengths and findings stay as they were. */
export class Scrubber {
  /** Each capability keeps a name of its own, so that a stale one can still be told from a fresh one. */
  readonly #capabilities = new Map<string, string>();

  learn(text: string): void {
    for (const { 2: secret = '' } of text.matchAll(CAPABILITY)) {
      if (secret.length >= 8 && !this.#capabilities.has(secret))
        this.#capabilities.set(secret, String(this.#capabilities.size + 1).padStart(secret.length, 'x'));
    }
  }

  scrub(text: string): string {
    const cross = (secret: string) => secret.replace(/[^…:,)\]*]/g, 'x');
    const crossed = (_: string, lead: string, secret: string) => lead + cross(secret);
    let scrubbed = text
      .replace(CAPABILITY, (_, lead: string, secret: string) => lead + (this.#capabilities.get(secret) ?? cross(secret)))
      .replace(TICKET, crossed)
      .replace(USER_INFO, crossed)
      .replace(BEARER, crossed)
      .replace(QUERY_VALUE, (whole, lead: string, name: string, value: string) => {
        const secret = PLAIN_NAME.test(name)
          ? NESTED_URL.test(value)
          : SIGNING_NAME.test(name) || OPAQUE_VALUE.test(value) || NESTED_URL.test(value);
        return secret ? lead + cross(value) : whole;
      });
    for (const [secret, name] of this.#capabilities) if (scrubbed.includes(secret)) scrubbed = scrubbed.replaceAll(secret, name);
    return scrubbed;
  }
}
