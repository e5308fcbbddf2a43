/** The words every layer shares. Free of dependencies, so that the command line starts quickly. */

export const statuses = ['pass', 'warn', 'fail', 'unknown', 'not-applicable'] as const;
export type Status = (typeof statuses)[number];

export const bases = ['tested', 'observed', 'predicted', 'declared'] as const;
export type Basis = (typeof bases)[number];

export const eras = ['modern', 'dual', 'legacy', 'mixed', 'unknown'] as const;
export type Era = (typeof eras)[number];

/** Worst first. */
export const verdicts = ['breaks', 'unknown', 'at-risk', 'works'] as const;
export type Verdict = (typeof verdicts)[number];

export const roles = ['client', 'server'] as const;
export type Role = (typeof roles)[number];

export const componentKinds = ['server', 'client', 'host', 'gateway'] as const;
export type ComponentKind = (typeof componentKinds)[number];

export const transports = ['stdio', 'streamable-http', 'http+sse', 'http (unspecified)', 'websocket'] as const;
export type Transport = (typeof transports)[number];

export const ecosystems = ['npm', 'pypi', 'golang', 'nuget', 'cargo', 'maven', 'gem', 'composer', 'swift'] as const;
export type Ecosystem = (typeof ecosystems)[number];

/** What revision 2026-07-28 deprecates or removes. Decisions refer to these ids: never rename one. */
export const features = [
  'sessions',
  'handshake',
  'resumability',
  'resource-subscribe',
  'server-requests',
  'old-tasks',
  'ping',
  'roots',
  'sampling',
  'include-context',
  'logging',
  'http-sse',
  'dcr',
  'retired-error-codes',
  'sticky-routing',
  'header-allow-list',
] as const;
export type Feature = (typeof features)[number];

/** An ISO 8601 instant in UTC. These sort as text. */
export type Instant = string;
/** A calendar day, `YYYY-MM-DD`. */
export type Day = string;

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Why a claim is made, and where to look. */
export interface Evidence {
  basis: Basis;
  at: Instant;
  summary: string;
  source?: string;
  file?: string;
  line?: number;
  /** The stored observation that holds the wire exchanges or the scan. */
  observation?: number;
  link?: string;
}

/** What long work is given, so that it can be watched and stopped. */
export interface Work {
  signal: AbortSignal;
  progress(update: Progress): void;
}

export interface Progress {
  message: string;
  done?: number;
  total?: number;
}
