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
    /** Where an HTTP+SSE stream said that messages go. */
    endpointEvent?: string;
  } | null;
  /** Why the request got no answer, worded to follow a colon. The same cause always has the same words. */
  failure: string | null;
  cause?: FailureCause;
  /** The end of what a process wrote to stderr, kept where it gave no answer. */
  stderr?: string;
  milliseconds: number;
}

export type FailureCause =
  | 'timeout'
  | 'unreachable'
  | 'closed'
  | 'exit'
  | 'over-limit'
  | 'not-sent'
  /** The sender cut the request short, or cancelled the work. */
  | 'cut';
