import type { Json } from './vocabulary.ts';

/** One request and all that came back for it, with credentials removed. */
export interface Exchange {
  /** Says what the request was for. Checks refer to exchanges by it. */
  id: string;
  request: {
    /** Null on stdio, as is `url`. */
    method: string | null;
    url: string | null;
    headers: Record<string, string>;
    body: Json;
  };
  /** Null where nothing came back; `failure` says why. */
  response: {
    status: number | null;
    headers: Record<string, string>;
    /** Every JSON message, in order. */
    messages: Json[];
    /** The start of whatever was not JSON. */
    text: string | null;
  } | null;
  failure: string | null;
  milliseconds: number;
}
