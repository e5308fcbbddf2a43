import type { Decision, Wrapper } from './decision.ts';
import type { Endpoint } from './endpoint.ts';
import type { Fields } from './fields.ts';
import type { Seen } from './observation.ts';
import type { Speaks } from './profile.ts';
import type { ConfigEntry, Problem, SdkVersion, Source } from './scan.ts';
import type { Traffic, TrafficPeriod, TrafficTotal } from './traffic.ts';
import type { Basis, ComponentKind, Era, Evidence, Feature, Instant, Transport } from './vocabulary.ts';

/** Everything the register held at `now`. With `knowledge/`, it is all that a verdict may depend on. */
export interface Records {
  now: Instant;
  observations: Seen[];
  /** Oldest first. */
  decisions: Decision[];
  traffic: Traffic;
}

/** The records, gathered into components and the integrations between them. */
export interface Estate {
  components: Component[];
  integrations: Integration[];
  sources: SourceState[];
  wrappers: Wrapper[];
}

/** One party to a connection, by the best evidence there is for it. */
export interface Side extends Speaks {
  era: Era;
  /** Null where there is no evidence at all. A probe or a client test is `tested` evidence of its own side. */
  basis: Basis | null;
  /** The transports it offers or uses. Empty where that is not known. */
  transports: Transport[];
  /** When it was last seen to change, if ever. A test or traffic from before then is out of date. */
  since: Instant | null;
  evidence: Evidence[];
}

export interface Component {
  /** Stable across rescans, upgrades and renames. */
  id: string;
  /** Every key that it is known by, `id` first. Look decisions up under all of them. */
  aliases: string[];
  name: string;
  kind: ComponentKind;
  url: string | null;
  environment: string | null;
  owner: string | null;
  classification: string | null;
  era: Era;
  side: Side;
  /** `gone`: nothing shows it any more. `unreviewed`: a caller seen only in traffic, under a self-declared name. */
  state: 'active' | 'gone' | 'retired' | 'unreviewed';
  /** What people entered. The fields around it prefer evidence to this, and `conflicts` shows where they differ. */
  declared: Fields;
  conflicts: { field: string; declared: string; found: string }[];
  /** The id of the last decision that described it, to detect edits that collide. */
  revision: number;
  suggestedOwners: string[];
  transports: Transport[];
  authentication: string | null;
  authorizationServers: string[];
  versions: string[];
  capabilities: string[];
  extensions: string[];
  tools: string[];
  sdks: SeenSdk[];
  endpoints: EndpointState[];
  /** The repositories, images and configs it was found in. */
  places: Place[];
  featureUses: FeatureUse[];
  /** Source code was read for it, so the lack of a use there means something. */
  sourceRead: { at: Instant; gaps: Problem[] } | null;
  clientTest: Seen<'client-test'> | null;
  /** For a server, the calls it took; for a client, those it made. */
  traffic: TrafficTotal[];
  trafficPeriods: TrafficPeriod[];
}

export interface SeenSdk extends SdkVersion {
  evidence: Evidence;
}

export interface Place {
  /** The alias that this place gave the component, by which it can be split off. */
  alias: string;
  source: string;
  file: string;
  line: number | null;
  commit: string | null;
  /** For a config entry. */
  host: string | null;
  unpinned: boolean;
  at: Instant;
}

export interface FeatureUse {
  feature: Feature;
  from: 'source' | 'config' | 'probe' | 'test' | 'traffic';
  /** Uses in tests and examples are shown, but nothing relies on them. */
  context: 'code' | 'test' | 'example' | 'config';
  evidence: Evidence;
}

/** Where the real, unmasked entry for an endpoint can be read. */
export type EndpointOrigin =
  | { from: 'config'; source: Source; entry: ConfigEntry }
  | { from: 'entered'; component: string; file: string | null }
  | { from: 'traffic' };

export interface EndpointState {
  endpoint: Endpoint;
  origins: EndpointOrigin[];
  /** The last probe that reached an era. It may be stale or overtaken: see `current`. */
  probe: Seen<'probe'> | null;
  /** A later probe that reached none. */
  gap: Seen<'probe-gap'> | null;
  /** `probe` is fresh, and no later attempt failed. */
  current: boolean;
  verify: Seen<'verify'> | null;
  side: Side;
}

/** A client that uses a server, in the server's environment. */
export interface Integration {
  id: string;
  /** Component ids. */
  client: string;
  server: string;
  environment: string | null;
  /** How it is known. */
  evidence: Evidence[];
  /** One for each distinct way in which the two meet: forty laptops may run three versions of a host. */
  routes: Route[];
  traffic: TrafficTotal[];
  test: Seen<'pairing-test'> | null;
}

export interface Route {
  /** Where a bridge sits between them, what the bridge speaks to the server. */
  client: Side;
  server: Side;
  transport: Transport | null;
}

export interface SourceState {
  key: string;
  source: Source;
  imported: boolean;
  /** The last scan that worked, and a later one that did not. */
  scan: Seen<'scan'> | null;
  gap: Seen<'scan-gap'> | null;
}
