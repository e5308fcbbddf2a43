/** The SDKs, wrappers and bridges in `sdks.json`. docs/scanning.md says how to add a range. */
import type { Ecosystem, Role } from '../model/vocabulary.ts';
import data from './sdks.json' with { type: 'json' };

/**
 * How one side stands to revision 2026-07-28. `default` speaks both eras unasked, `only` refuses legacy peers,
 * `opt-in` is legacy without a signal, `pass-through` relays without translating, `inherited` follows `delegatesTo`,
 * and `n/a` lacks the transport.
 */
export type ModernState = 'no' | 'opt-in' | 'default' | 'only' | 'pass-through' | 'inherited' | 'unknown' | 'n/a';

/** A name in code, or a flag, that bears on the era. */
export interface SdkSignal {
  effect: 'enables-modern' | 'modern-only' | 'legacy-only' | 'enables-legacy' | 'no-effect';
  identifier: string;
  /** The type, call or option that it belongs to. */
  within: string | null;
  /** The literal it is set to, or a description where no one literal applies. */
  value: string | null;
  transport: 'any' | 'stdio' | 'http';
}

export interface Side {
  /** Within reach, opt-ins included. Null where not established, or left to `delegatesTo`. */
  revisions: string[] | null;
  /** Set only where stdio reaches fewer. */
  stdioRevisions: string[] | null;
  /** `http` is Streamable HTTP: HTTP+SSE is legacy everywhere. */
  modern: { stdio: ModernState; http: ModernState };
  signals: SdkSignal[];
}

/** Versions from `from` up to `before` (exclusive) or `through` (inclusive). A bridge's client faces the real server. */
export interface SdkRange {
  from: string;
  before?: string;
  through?: string;
  revisions: string[] | null;
  client: Side | null;
  server: Side | null;
  /** Packages of the same ecosystem that do the talking. */
  delegatesTo: { name: string; constraint: string; how: 'dependency' | 'peer' | 'optional' | 'bundled' }[];
  basis: 'ran' | 'read-source' | 'read-docs';
  /** Kind, name (left out for the SDK's own package or repository), version or tag, and path. */
  sources: string[];
}

export interface Sdk {
  id: string;
  ecosystem: Ecosystem;
  names: string[];
  kind: 'official' | 'community' | 'wrapper' | 'bridge';
  roles: Role[];
  repo: string;
  checkedThrough: string;
  newestSeen: string;
  /** The Maven BOM whose own version is the version of these artifacts. */
  bom?: string;
  /** Modern support ships under these names, and never under this one. */
  succeededBy?: string[];
  /** Many projects use it without using MCP. */
  generalPurpose?: boolean;
  /** Oldest first. */
  ranges: SdkRange[];
}

/** The file leaves out what is empty, and gives one state where both transports agree. */
type WrittenSide =
  ModernState | (Side['modern'] & Partial<Pick<Side, 'revisions' | 'stdioRevisions'>> & { signals?: WrittenSignal[] });
type WrittenSignal = Pick<SdkSignal, 'effect' | 'identifier'> & Partial<SdkSignal>;
type WrittenRange = Omit<SdkRange, Role | 'revisions' | 'delegatesTo'> &
  Partial<Pick<SdkRange, 'revisions' | 'delegatesTo'> & Record<Role, WrittenSide>>;

function expandSide(written: WrittenSide | undefined, revisions: string[] | null): Side | null {
  if (!written) return null;
  const side = typeof written === 'string' ? { stdio: written, http: written } : written;
  return {
    revisions: side.revisions === undefined ? revisions : side.revisions,
    stdioRevisions: side.stdioRevisions ?? null,
    modern: { stdio: side.stdio, http: side.http },
    signals: (side.signals ?? []).map((signal) => ({ within: null, value: null, transport: 'any', ...signal })),
  };
}

function expandRange({ client, server, revisions = null, delegatesTo = [], ...rest }: WrittenRange): SdkRange {
  return {
    ...rest,
    revisions,
    delegatesTo,
    client: expandSide(client, revisions),
    server: expandSide(server, revisions),
  };
}

export const sdks: readonly Sdk[] = (data as (Omit<Sdk, 'ranges'> & { ranges: WrittenRange[] })[]).map((sdk) => ({
  ...sdk,
  ranges: sdk.ranges.map(expandRange),
}));

/** The form in which two spellings of one package are equal. */
export function canonicalName(ecosystem: string, name: string): string {
  if (ecosystem === 'pypi') return name.toLowerCase().replace(/[-_.]+/g, '-');
  if (ecosystem === 'swift') {
    const address = name.toLowerCase().replace(/^([\w+]+:\/\/)?([^/]*@)?(www\.)?/, '');
    return address.replace(':', '/').replace(/(\.git)?\/?$/, '');
  }
  return ecosystem === 'nuget' || ecosystem === 'composer' ? name.toLowerCase() : name;
}

export function packageKey(ecosystem: string, name: string): string {
  return `${ecosystem} ${canonicalName(ecosystem, name)}`;
}

const byName = new Map(sdks.flatMap((sdk) => sdk.names.map((name) => [packageKey(sdk.ecosystem, name), sdk] as const)));

export function findSdk(ecosystem: string, packageName: string): Sdk | undefined {
  return byName.get(packageKey(ecosystem, packageName));
}

export function sdkById(id: string): Sdk | undefined {
  return sdks.find((sdk) => sdk.id === id);
}
