import type { Fields } from '../general/fields.ts';
import type { Fact } from './facts.ts';
import { type Kept, keep, type Shape } from './shape.ts';

/** What a response needs to know of its request, since it names neither method nor subject. */
export interface RequestSummary {
  sessionKey?: string;
  docId?: string;
  viewId?: string;
  artifactId?: string;
  /** It asked for a stretch of history other than the newest. */
  older?: boolean;
}

export interface Exchange {
  id?: string;
  request: RequestSummary;
  /** Set when the gateway refused. */
  error?: string;
  errorType?: string;
}

/** One body: the fields that are kept of it, and what they say. */
export interface Body {
  shape: Shape;
  decode(body: unknown, exchange: Exchange): Fact[];
}

export interface Method {
  req?: Body;
  res?: Body;
  event?: Body;
  /** The newest frame of these types describes the connection, and is needed long after it came. */
  lasting?: string[];
  /** Gives what to read of a response's payload, where its shape alone cannot say what has to stay in the page. */
  excerpt?(payload: Fields): object;
  /** Its credential fields are what signs the user in. */
  signsIn?: boolean;
}

type MaybeFact = Fact | undefined | false | '';

export function body<const S extends { readonly [field: string]: Shape }>(
  shape: S,
  read: (kept: Kept<S>, exchange: Exchange) => MaybeFact | MaybeFact[] = () => undefined,
): Body {
  const decode: Body['decode'] = (written, exchange) =>
    [read(keep(shape, written) ?? ({} as Kept<S>), exchange)].flat().filter((fact) => typeof fact === 'object');
  return { shape, decode };
}
