import { join } from 'shlex';
import type { Component, Estate, Side } from '../../model/estate.ts';
import { groupBy } from '../../model/lists.ts';
import type { SdkVersion } from '../../model/scan.ts';
import { sdkLabel } from '../../model/wording.ts';
import { thisMachine } from '../../scanners/machine-name.ts';
import { withContext } from '../../service/context.ts';
import { findComponent } from '../../service/find-component.ts';
import type { Action } from '../action.ts';
import { printResult, table } from '../output.ts';

type Shown =
  'id' | 'name' | 'kind' | 'url' | 'environment' | 'owner' | 'era' | 'state' | 'classification' | 'conflicts';
type Found =
  'transports' | 'authentication' | 'authorizationServers' | 'versions' | 'capabilities' | 'extensions' | 'tools';

interface Row extends Pick<Component, Shown | Found>, Pick<Side, 'basis' | 'reason'> {
  /** For a stdio server. */
  command: string | null;
  /** For a stdio or loopback server. */
  machine: string | null;
  repository: string | null;
  hostApplication: string | null;
  downstream: string[];
  sdks: SdkVersion[];
  uses: string[];
  usedBy: string[];
}

export const run: Action = ({ operands: [name], options }) =>
  withContext(options, (ctx) => {
    const estate = ctx.result();
    const components = rowsOf(estate, name ? [findComponent(estate, name)] : estate.components);
    printResult(options, { components }, () => (name ? components.flatMap(inFull) : listOf(components)));
  });

function rowsOf(estate: Estate, components: Component[]): Row[] {
  const names = new Map(estate.components.map(({ id, name }) => [id, name]));
  const byClient = groupBy(estate.integrations, ({ client }) => client);
  const byServer = groupBy(estate.integrations, ({ server }) => server);
  return components.map((component) => {
    const { id, name, kind, url, environment, owner, era, side, state, classification, declared, conflicts } =
      component;
    const { transports, authentication, authorizationServers, versions, capabilities, extensions, tools } = component;
    const endpoint = component.endpoints[0]?.endpoint;
    return {
      ...{
        id,
        name,
        kind,
        url,
        environment,
        owner,
        era,
        basis: side.basis,
        reason: side.reason,
        state,
        classification,
      },
      ...{ transports, authentication, authorizationServers, versions, capabilities, extensions, tools },
      command: endpoint?.command ? join(endpoint.command) : null,
      machine: endpoint?.machine ?? null,
      repository: declared.repository ?? null,
      hostApplication: kind === 'host' ? name : (declared.hostApplication ?? null),
      downstream: declared.downstream ?? [],
      sdks: component.sdks.map(({ evidence: _, ...sdk }) => sdk),
      uses: byClient.get(id)?.map(({ server }) => names.get(server) ?? server) ?? [],
      usedBy: byServer.get(id)?.map(({ client }) => names.get(client) ?? client) ?? [],
      conflicts,
    };
  });
}

function listOf(components: Row[]): string[] {
  if (components.length === 0)
    return [
      'The register is empty. Start with "mcp-estate scan FOLDER", "mcp-estate probe URL --save" or "mcp-estate import FILE".',
    ];
  return table(
    ['Name', 'Kind', 'Era', 'Basis', 'Environment', 'Owner', 'Address or SDK'],
    components.map(({ name, kind, state, era, basis, environment, owner, url, command, machine, sdks }) => [
      name,
      state === 'active' ? kind : `${kind} (${state})`,
      era,
      basis,
      environment,
      owner,
      [url ?? command ?? sdks.map(sdkLabel).join(', '), machine && machine !== thisMachine() && `(on ${machine})`]
        .filter(Boolean)
        .join(' ') || null,
    ]),
  );
}

function inFull({ sdks, conflicts, ...row }: Row): string[] {
  const disagreements = conflicts.map(
    ({ field, declared, found }) => `${field} was entered as ${declared} but found to be ${found}`,
  );
  const facts = Object.entries({ ...row, sdks: sdks.map(sdkLabel), conflicts: disagreements }).map(([field, value]) => [
    field,
    [value ?? []].flat().join(', '),
  ]);
  return table(
    ['Field', 'Value'],
    facts.filter(([, value]) => value),
  ).slice(1);
}
