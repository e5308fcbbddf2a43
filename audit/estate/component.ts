import { callerAlias, isEntryAlias } from '../../model/aliases.ts';
import type { Component, Place, SeenSdk } from '../../model/estate.ts';
import { unique, uniqueBy } from '../../model/lists.ts';
import type { ProbeReport } from '../../model/probe.ts';
import { earliest } from '../../model/time.ts';
import type { Transport } from '../../model/vocabulary.ts';
import { sdkLabel } from '../../model/wording.ts';
import { featureUsesOf } from './feature-uses.ts';
import { scanEvidence } from './finds.ts';
import { type Parts, serves } from './parts.ts';
import { declaredSdk } from './predictions.ts';

export type Behaviour = Pick<Component, 'side' | 'endpoints' | 'clientTest' | 'traffic' | 'trafficPeriods'>;

export function componentOf(parts: Parts, behaviour: Behaviour): Component {
  const { id, aliases, name, kind, declared } = parts;
  const { side, endpoints, clientTest, traffic, trafficPeriods } = behaviour;
  const probes = endpoints.flatMap(({ probe }) => probe?.body ?? []);
  // A server that wants a login cannot be judged, but does show how it authenticates.
  const attempts = endpoints.flatMap(({ probe, gap }) => [gap, probe].flatMap((seen) => seen?.body ?? []));
  const probed = (of: (probe: ProbeReport) => string[], otherwise: string[] = []): string[] =>
    probes.length > 0 ? unique(probes.flatMap(of)) : otherwise;
  const issuers = unique(attempts.flatMap((attempt) => attempt.authorizationServers.map(({ issuer }) => issuer)));
  const authentication = attempts.find((attempt) => attempt.authentication !== 'unknown')?.authentication;
  const transports = transportsOf(parts, behaviour);
  const sdks = sdksOf(parts);
  const component: Component = {
    id,
    aliases,
    name,
    kind,
    url: endpoints.find(({ endpoint }) => endpoint.url)?.endpoint.url ?? null,
    environment: declared.environment ?? null,
    owner: declared.owner ?? null,
    classification: declared.classification ?? null,
    era: side.era,
    side,
    state: stateOf(parts),
    declared,
    conflicts: [],
    revision: parts.descriptions.reduce((last, { revision }) => Math.max(last, revision), 0),
    suggestedOwners: unique(parts.code.flatMap(({ unit }) => unit.owners)),
    transports: transports.length > 0 || !declared.transport ? transports : [declared.transport],
    // A probe can only name the kind, so a person's own description of it is the more exact.
    authentication: declared.authentication ?? authentication ?? null,
    authorizationServers:
      issuers.length > 0 || !declared.authorizationServer ? issuers : [declared.authorizationServer],
    versions: probed(({ versions }) => versions, side.revisions ?? declared.versions),
    capabilities: probed(({ capabilities }) => capabilities, declared.capabilities),
    extensions: probed(({ extensions }) => extensions, declared.extensions),
    tools: probed(({ tools }) => tools?.map((tool) => tool.name) ?? declared.tools ?? [], declared.tools),
    sdks,
    endpoints,
    places: placesOf(parts),
    featureUses: featureUsesOf(parts, behaviour),
    sourceRead: sourceReadOf(parts),
    clientTest,
    traffic,
    trafficPeriods,
  };
  component.conflicts = conflictsIn(component, authentication);
  return component;
}

function stateOf({ declared, aliases, finds, descriptions, kind }: Parts): Component['state'] {
  if (declared.retired) return 'retired';
  if (aliases.some(isEntryAlias) || declared.endpoint) return 'active';
  if (finds.length === 0) return 'gone';
  if (descriptions.length === 0 && finds.every(({ alias }) => alias.startsWith(callerAlias(null)))) return 'unreviewed';
  const switchedOff = finds.every(
    ({ configs, endpoint }) => !endpoint && configs.length > 0 && configs.every(({ entry }) => !entry.enabled),
  );
  return kind === 'server' && switchedOff ? 'retired' : 'active';
}

function transportsOf(parts: Parts, { endpoints, side }: Behaviour): Transport[] {
  if (parts.kind === 'host') return unique(parts.configs.map(({ entry }) => entry.transport));
  if (endpoints.length === 0) return side.transports;
  const entered = parts.declared.transport;
  return unique(
    endpoints.map(
      ({ probe, endpoint: { transport } }) =>
        probe?.body.transport ?? (transport === 'http (unspecified)' && entered ? entered : transport),
    ),
  );
}

function sdksOf(parts: Parts): SeenSdk[] {
  const launched = serves(parts) ? parts.configs.filter(({ entry }) => !entry.bridged) : [];
  const found = [
    ...parts.code.flatMap(({ scan, sdks }) =>
      sdks.map((sdk) => ({ sdk, evidence: scanEvidence(scan, sdk, sdkLabel(sdk)) })),
    ),
    ...launched.flatMap(({ scan, entry }) =>
      entry.sdks.map((sdk) => ({ sdk, evidence: scanEvidence(scan, entry, sdkLabel(sdk)) })),
    ),
  ];
  const entered = found.length === 0 && declaredSdk(parts.declared);
  const [description] = parts.descriptions;
  if (entered && description) {
    found.push({
      sdk: entered,
      evidence: { basis: 'declared', at: description.at, summary: `Entered by ${description.by}` },
    });
  }
  return uniqueBy(found, ({ sdk }) => sdkLabel(sdk)).map(
    ({ sdk: { ecosystem, package: name, version, range, direct }, evidence }) => ({
      ecosystem,
      package: name,
      version,
      range,
      direct,
      evidence,
    }),
  );
}

function placesOf({ finds }: Parts): Place[] {
  return finds.flatMap(({ alias, code, configs }) => {
    const places = configs.map(({ scan, entry: { file, line, host, unpinned } }): Place => {
      return { alias, source: scan.body.source.locator, file, line, commit: null, host, unpinned, at: scan.lastAt };
    });
    if (!code) return places;
    const { scan, unit } = code;
    const source = scan.body.source.locator;
    return [
      { alias, source, file: unit.id, line: null, commit: unit.commit, host: null, unpinned: false, at: scan.lastAt },
      ...places,
    ];
  });
}

function sourceReadOf({ code }: Parts): Component['sourceRead'] {
  const read = code.filter(({ unit }) => unit.hasSource);
  const oldest = earliest(read.map(({ scan }) => scan.lastAt));
  return oldest ? { at: oldest, gaps: read.flatMap(({ gaps }) => gaps) } : null;
}

function conflictsIn(component: Component, authentication: string | undefined): Component['conflicts'] {
  const { declared, era, transports, versions, sdks, authorizationServers } = component;
  const conflicts: Component['conflicts'] = [];
  const compare = (field: string, entered: string | undefined, found: (string | null)[]): void => {
    const known = found.filter((value) => value && value !== 'unknown' && value !== 'http (unspecified)');
    if (entered && known.length > 0 && !known.includes(entered))
      conflicts.push({ field, declared: entered, found: known.join(', ') });
  };
  compare('era', declared.era, [era]);
  compare('transport', declared.transport, transports);
  compare('versions', declared.versions?.toSorted().join(', '), [versions.toSorted().join(', ')]);
  compare(
    'sdkVersion',
    declared.sdkVersion,
    sdks.map(({ version }) => version),
  );
  compare('authorizationServer', declared.authorizationServer, authorizationServers);
  const saysOpen = /^(none|no|open|anonymous)$/i.test(declared.authentication ?? '');
  if (authentication && saysOpen !== (authentication === 'none'))
    compare('authentication', declared.authentication, [authentication]);
  return conflicts;
}
