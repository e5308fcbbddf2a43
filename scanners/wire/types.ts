import type { LookupFunction } from 'node:net';
import type { Json } from '../../model/vocabulary.ts';
import type { Exchange } from '../../model/wire.ts';

export interface WireRequest {
  /** Becomes the id of the exchange. */
  id: string;
  /** Sent as it is. Without one, the request is a plain HTTP call. */
  body?: Json;
  /** HTTP only, as is `headers`. The default is POST. */
  method?: string;
  /** Laid over the endpoint's own, in any letter case. Null leaves that header out. */
  headers?: Record<string, string | null>;
  /** Milliseconds for the whole reply. */
  timeout?: number;
  /** HTTP only: once the headers are in, wait no longer than this. For a stream that may stay idle. */
  bodyTimeout?: number;
  /** Sees each message as it arrives. Return true to stop before the answer, as on a stream that has none. */
  onMessage?(message: Json): boolean | undefined;
  /** Called once the request has left this process. */
  onSent?(): void;
  /** Cuts this request short: closes its HTTP stream, or sends `notifications/cancelled` on stdio. */
  signal?: AbortSignal;
  /** Milliseconds that it may still take once the work is cancelled. */
  grace?: number;
  /** Is sent even after the work was cancelled, such as the DELETE that ends a session. */
  cleanUp?: boolean;
}

/** One socket, or one process. Requests that overlap on HTTP take a socket each. */
export interface Connection {
  /** Never rejects: a failure is in the exchange. What it gives is not redacted; store `Wire.recorded()`. */
  send(request: WireRequest): Promise<Exchange>;
  /** On stdio: closes stdin, ends the process and its children, and says whether it had exited by itself. */
  close(patience?: number): Promise<boolean>;
  /** On stdio: changes how long the waiting requests may still take. */
  waitOnly?(milliseconds: number): void;
}

export interface NetworkOptions {
  /** PEM text of certificate authorities to trust beside the system's. */
  ca?: string;
  /** PEM text of a client certificate and its key. */
  cert?: string;
  key?: string;
  lookup?: LookupFunction;
}

export interface WireOptions {
  signal: AbortSignal;
  /** Milliseconds for one reply. */
  timeout?: number;
  network?: NetworkOptions;
  /** Given all that a process writes to stderr, unredacted. */
  onStderr?(chunk: string): void;
  /** More values to keep out of the record. */
  secrets?: string[];
}

/** What a connection shares with the wire that opened it. */
export interface WireState extends WireOptions {
  /** In the order they were sent. */
  exchanges: Exchange[];
  /** Ends each request that is still waiting. */
  waiting: Set<() => void>;
  /** Received so far. */
  bytes: number;
  /** The address that the endpoint's name led to. Unset behind a proxy. */
  address?: string;
}

export const limits = {
  timeout: 10_000,
  /** For the first reply of a process, which may have to be downloaded before it starts. */
  startTimeout: 30_000,
  replyBytes: 32 * 1024 * 1024,
  endpointBytes: 256 * 1024 * 1024,
  messages: 10_000,
  nesting: 200,
  keptText: 2_000,
  redirects: 3,
} as const;
