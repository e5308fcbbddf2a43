/** What can be told of one request from outside the client. It holds no argument, result or credential. */
export interface RequestFacts {
  /** The JSON-RPC method, or GET or DELETE. */
  method: string;
  transport: 'stdio' | 'streamable-http' | 'http+sse';
  era: 'modern' | 'legacy';
  /** False for a notification, a GET and a DELETE. */
  isRequest: boolean;
  /** How this caller's last `server/discover` went, before this request. */
  discovered: 'modern' | 'refused' | null;
  /** It came over HTTP+SSE, and the caller had not tried Streamable HTTP. */
  sseFirst: boolean;
  /** The keys of `_meta` that a modern request needs or should have, and this one lacks. */
  missingMeta: string[];
  /** Standard headers that are absent or differ from the body. */
  wrongHeaders: string[];
  /** The `Mcp-Param-*` headers that are wrong. Null where the tool marks no argument, or was not seen listed. */
  wrongParamHeaders: string[] | null;
  /** What it used that revision 2026-07-28 removed. */
  leftovers: string[];
  /** A stream with event ids had been cut on this caller. */
  afterCutStream: boolean;
  /** Where a state or answers went: `clean` is a later request without any, and null is nothing to tell. */
  input: 'retry' | 'elsewhere' | 'clean' | null;
  /** `dropped`: absent, though an earlier request on this session or connection had one. */
  token: 'header' | 'query' | 'dropped' | null;
  /** The trace keys in `_meta` that are not in W3C format. Null where it has none. */
  malformedTrace: string[] | null;
  deprecated: string[];
}
