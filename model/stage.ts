import type { RequestFacts } from './request-facts.ts';
import type { Feature } from './vocabulary.ts';
import type { Exchange } from './wire.ts';

/** What staged servers saw a client do. It holds arguments and credentials, so it lives in memory only. */

export type StageTransport = 'http' | 'stdio';

export type Party = 'server' | 'first issuer' | 'second issuer';

export type Purpose =
  | 'mcp'
  | 'resource-metadata'
  | 'issuer-metadata'
  | 'register'
  | 'authorize'
  | 'token'
  | 'revoke'
  | 'schema'
  | 'nothing';

/** One request to a staged party. The body of an OAuth request is its parameters, wherever they travelled. */
export interface Turn extends Exchange {
  party: Party;
  purpose: Purpose;
  /** When it arrived, in milliseconds on a steady clock. */
  at: number;
  /** On stdio: which start of the server took it. */
  process?: number;
  /** Set for MCP requests and notifications. */
  facts?: RequestFacts;
  features?: Feature[];
  /** Set on a token request whose verifier does not match its challenge. */
  wrongVerifier?: boolean;
}

export interface Ending {
  /** `left`: a person ran the client, and went on to the next case. */
  kind: 'finished' | 'failed' | 'killed' | 'hung' | 'looped' | 'left';
  /** Worded to follow "It". */
  words: string;
}

export interface Run {
  turns: Turn[];
  ending: Ending;
}
