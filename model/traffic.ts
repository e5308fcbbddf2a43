import type { Feature, Instant } from './vocabulary.ts';

/** The calls of one caller to one server under one revision, summed. */
export interface TrafficTotal {
  /** The key of the server's endpoint. */
  endpoint: string;
  /** Null for stdio. */
  url: string | null;
  /** Self-declared; null where the traffic does not say. */
  caller: string | null;
  callerVersion: string | null;
  era: 'modern' | 'legacy' | 'unknown';
  revision: string | null;
  calls: number;
  firstAt: Instant;
  lastAt: Instant;
  /** The last call that the server served, and the last that it refused over the revision. */
  lastServedAt: Instant | null;
  lastRefusedAt: Instant | null;
  features: { feature: Feature; lastAt: Instant }[];
}

/** A period in which an endpoint's traffic was recorded. Silence counts only inside one. */
export interface TrafficPeriod {
  endpoint: string;
  from: Instant;
  to: Instant;
  /** Why calls in this period may be missing from the record, so that its silence shows nothing. */
  doubt?: string;
}

export interface Traffic {
  totals: TrafficTotal[];
  periods: TrafficPeriod[];
}
