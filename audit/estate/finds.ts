import { hostForCaller, hostName } from '../../knowledge/hosts.ts';
import { callerAlias, codeAlias, endpointAlias, hostAlias } from '../../model/aliases.ts';
import type { Endpoint } from '../../model/endpoint.ts';
import type { SourceState } from '../../model/estate.ts';
import { groupBy } from '../../model/lists.ts';
import type { Seen } from '../../model/observation.ts';
import { isWithin, joinPath } from '../../model/paths.ts';
import type { ConfigEntry, Problem, SdkUse, Signal, Unit, Usage } from '../../model/scan.ts';
import type { TrafficTotal } from '../../model/traffic.ts';
import type { Basis, ComponentKind, Evidence } from '../../model/vocabulary.ts';
import { serverAliases } from './setups.ts';

/** All that scans and logs showed under one alias. A component is made of any number of these. */
export interface Find {
  alias: string;
  kind: ComponentKind;
  name: string;
  code: CodeFind | null;
  /** For a server, the entries that point at it; for a host application, the entries it holds. */
  configs: ConfigFind[];
  /** Set where only traffic shows a server. */
  endpoint: Endpoint | null;
}

export interface CodeFind {
  scan: Seen<'scan'>;
  unit: Unit;
  location: string;
  sdks: SdkUse[];
  usages: Usage[];
  signals: Signal[];
  gaps: Problem[];
}

export interface ConfigFind {
  scan: Seen<'scan'>;
  entry: ConfigEntry;
  /** The alias of the server that it points at. */
  server: string;
  hostVersion: string | null;
}

type AliasOf = (entry: ConfigEntry) => string;
type FindAt = (alias: string, kind: ComponentKind, name: string) => Find;

export function gatherFinds(
  sources: readonly SourceState[],
  traffic: readonly TrafficTotal[],
  knownEndpoints: Set<string>,
): Map<string, Find> {
  const finds = new Map<string, Find>();
  const findAt: FindAt = (alias, kind, name) => {
    const find = finds.get(alias) ?? { alias, kind, name, code: null, configs: [], endpoint: null };
    finds.set(alias, find);
    return find;
  };
  const aliasOf = serverAliases(sources.flatMap(({ scan }) => scan ?? []));
  for (const { scan, gap } of sources) {
    if (!scan) continue;
    addCode(scan, gap ? [{ file: '.', reason: gap.body.reason }] : [], findAt);
    addConfigs(scan, findAt, aliasOf);
    for (const { endpoint } of scan.body.servers) knownEndpoints.add(endpoint.key);
  }
  for (const total of traffic) {
    findAt(callerAlias(total.caller), 'client', total.caller ?? 'Unidentified callers');
    const host = total.caller && hostForCaller(total.caller);
    if (host) findAt(hostAlias(host), 'host', hostName(host));
    if (knownEndpoints.has(total.endpoint)) continue;
    const endpoint = trafficEndpoint(total);
    findAt(endpoint.url ? endpointAlias(endpoint) : endpoint.key, 'server', total.url ?? total.endpoint).endpoint ??=
      endpoint;
  }
  return finds;
}

function addCode(scan: Seen<'scan'>, sourceGaps: Problem[], findAt: FindAt): void {
  const { source, units, problems } = scan.body;
  const inUnit = ({ unit }: { unit: string }): string => unit;
  const sdks = groupBy(scan.body.sdks, inUnit);
  const usages = groupBy(scan.body.usages, inUnit);
  const signals = groupBy(scan.body.signals, inUnit);
  for (const unit of units) {
    const code: CodeFind = {
      scan,
      unit,
      location: joinPath(source.locator, unit.id),
      sdks: sdks.get(unit.id) ?? [],
      usages: usages.get(unit.id) ?? [],
      signals: signals.get(unit.id) ?? [],
      gaps: [...sourceGaps, ...problems.filter(({ file }) => isWithin(file, unit.id) || file in scan.body.keptFrom)],
    };
    const isOnlyConfig =
      code.sdks.length === 0 && code.usages.length > 0 && code.usages.every(({ context }) => context === 'config');
    for (const role of unit.roles.length > 0 ? unit.roles : (['server'] as const)) {
      const find = findAt(codeAlias(role, source.machine, code.location), isOnlyConfig ? 'gateway' : role, unit.name);
      // Two sources can hold one folder. The later scan knows better.
      if (!find.code || find.code.scan.run < scan.run) find.code = code;
    }
  }
}

function addConfigs(scan: Seen<'scan'>, findAt: FindAt, aliasOf: AliasOf): void {
  const versions = groupBy(scan.body.hosts, ({ host }) => host);
  for (const entry of scan.body.servers) {
    // Where several are installed the oldest is listed first, and assumes least.
    const config = {
      scan,
      entry,
      server: aliasOf(entry),
      hostVersion: versions.get(entry.host)?.[0]?.version ?? null,
    };
    findAt(config.server, 'server', entry.name).configs.push(config);
    findAt(hostAlias(entry.host), 'host', hostName(entry.host)).configs.push(config);
  }
}

function trafficEndpoint({ endpoint: key, url }: TrafficTotal): Endpoint {
  const transport = url ? 'http (unspecified)' : 'stdio';
  return {
    key,
    transport,
    url,
    command: null,
    cwd: null,
    env: {},
    headers: {},
    query: {},
    masked: !url,
    variables: [],
    machine: null,
  };
}

export function scanEvidence(
  scan: Seen<'scan'>,
  where: { file: string; line?: number | null },
  summary: string,
  basis: Basis = 'predicted',
): Evidence {
  const { file, line } = where;
  const at = scan.body.keptFrom[file] ?? scan.lastAt;
  return { basis, at, summary, source: scan.body.source.locator, file, line: line ?? undefined, observation: scan.id };
}
