import { isInUse, isServer } from '../../audit/in-use.ts';
import type { Component } from '../../model/estate.ts';
import { unique } from '../../model/lists.ts';
import type { AuditResult } from '../../model/result.ts';
import { type Basis, eras } from '../../model/vocabulary.ts';
import { counted } from '../../model/wording.ts';
import { perResult } from './estate-index.ts';
import { type Listed, Listing, type ListQuery } from './listing.ts';

type Shown = 'id' | 'name' | 'kind' | 'era' | 'state' | 'environment' | 'owner' | 'classification' | 'transports';

export interface ComponentRow extends Pick<Component, Shown> {
  basis: Basis | null;
  /** Its URL or command, or else where it was found. */
  address: string | null;
  sdks: string[];
  integrations: number;
  conflicts: number;
}

/** "package version" for each SDK that was found, direct ones first, or else for the one that was entered. */
export function sdkNames({ sdks, declared }: Component): string[] {
  if (sdks.length === 0) return declared.sdk ? [`${declared.sdk} ${declared.sdkVersion ?? ''}`.trim()] : [];
  const ordered = sdks.toSorted((left, right) => Number(right.direct) - Number(left.direct));
  return unique(ordered.map((sdk) => `${sdk.package} ${sdk.version ?? sdk.range ?? ''}`.trim()));
}

function sdkPackages({ sdks, declared }: Component): string[] {
  return sdks.length === 0 && declared.sdk ? [declared.sdk] : unique(sdks.map((sdk) => sdk.package));
}

function addressOf({ url, endpoints, declared, places }: Component): string | null {
  const code = places.find(({ host }) => !host);
  const folder = code && (code.file === '.' ? code.source : `${code.source}/${code.file}`);
  const configs = places.length > 0 ? `Seen in ${counted(places.length, 'place')}` : null;
  return url ?? endpoints[0]?.endpoint.command?.join(' ') ?? declared.repository ?? folder ?? configs;
}

const integrationCounts = perResult(({ integrations }) => {
  const counts = new Map<string, number>();
  for (const { client, server } of integrations) {
    counts.set(client, (counts.get(client) ?? 0) + 1);
    counts.set(server, (counts.get(server) ?? 0) + 1);
  }
  return counts;
});

/** All that a search for a component looks in. */
export function componentText(component: Component): string {
  const { name, kind, era, environment, owner, classification, tools, declared } = component;
  const entered = [declared.hostApplication, declared.notes, ...(declared.downstream ?? [])];
  return [name, kind, era, environment, owner, classification, addressOf(component)]
    .concat(
      sdkNames(component),
      tools,
      entered.filter((each) => each !== undefined),
    )
    .join('\n');
}

const componentListing = perResult((result) => {
  const counts = integrationCounts(result);
  return new Listing(result.components, {
    text: (each) => [componentText(each)],
    facets: {
      role: (each) => (isServer(each) ? 'server' : 'client'),
      kind: ({ kind }) => kind,
      era: ({ era }) => era,
      environment: ({ environment }) => environment,
      owner: ({ owner }) => owner,
      classification: ({ classification }) => classification,
      transport: ({ transports }) => transports,
      sdk: sdkPackages,
      state: (each) => [
        'all',
        each.state,
        ...(isInUse(each) ? ['in-use'] : []),
        ...(each.conflicts.length > 0 ? ['conflicts'] : []),
      ],
    },
    sorts: {
      name: ({ name }) => name,
      kind: ({ kind }) => kind,
      era: ({ era }) => eras.indexOf(era),
      environment: ({ environment }) => environment,
      owner: ({ owner }) => owner,
      classification: ({ classification }) => classification,
      transports: ({ transports }) => transports[0] ?? null,
      sdks: (each) => sdkNames(each)[0] ?? null,
      integrations: ({ id }) => counts.get(id) ?? 0,
    },
  });
});

export type ComponentFacet = keyof ReturnType<ReturnType<typeof componentListing>['page']>['facets'];

export function componentRow(result: AuditResult, component: Component): ComponentRow {
  const { id, name, kind, era, state, environment, owner, classification, transports } = component;
  return {
    ...{ id, name, kind, era, state, environment, owner, classification, transports },
    basis: component.side.basis,
    address: addressOf(component),
    sdks: sdkNames(component),
    integrations: integrationCounts(result).get(id) ?? 0,
    conflicts: component.conflicts.length,
  };
}

function withDefaults(query: ListQuery): ListQuery {
  return { ...query, state: query.state || 'in-use', sort: query.sort || 'name' };
}

export function listComponents(result: AuditResult, query: ListQuery): Listed<ComponentRow, ComponentFacet> {
  const listed = componentListing(result).page(withDefaults(query));
  return { ...listed, rows: listed.rows.map((each) => componentRow(result, each)) };
}

export function matchingComponents(result: AuditResult, query: ListQuery): Component[] {
  return componentListing(result).matching(withDefaults(query));
}
