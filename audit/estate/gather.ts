import { callerAlias, endpointAlias } from '../../model/aliases.ts';
import type { EndpointState, Estate, Records } from '../../model/estate.ts';
import { append, compareText, groupBy, unique } from '../../model/lists.ts';
import type { TrafficTotal } from '../../model/traffic.ts';
import { clientSides } from './client-side.ts';
import { componentOf } from './component.ts';
import { readDeclarations } from './declarations.ts';
import { gatherFinds } from './finds.ts';
import { gatherGroups } from './groups.ts';
import { type Call, gatherIntegrations, type Member } from './integrations.ts';
import { isComponent, type Parts, partsOf, serves } from './parts.ts';
import { Predictions } from './predictions.ts';
import { endpointsOf, type Surroundings, serverSide } from './server-side.ts';
import { gatherSources, indexObservations } from './sources.ts';

export function gatherEstate(records: Records): Estate {
  const { now, traffic } = records;
  const seen = indexObservations(records.observations);
  const declarations = readDeclarations(records.decisions);
  const around: Surroundings = { now, seen, predictions: new Predictions(declarations.wrappers) };
  const sources = gatherSources(records, seen);
  const entered = [...declarations.descriptions.values()].flatMap(({ fields }) => fields.endpoint?.key ?? []);
  const finds = gatherFinds(sources, traffic.totals, new Set(entered));
  const everyone = gatherGroups(finds, declarations)
    .map((group) => partsOf(group, finds, declarations))
    .filter(isComponent)
    .sort((left, right) => compareText(left.name, right.name) || compareText(left.id, right.id));
  const endpoints = new Map(everyone.filter(serves).map((parts) => [parts, endpointsOf(parts, around)]));
  const calls = placeCalls(traffic.totals, everyone, endpoints);
  const taken = groupBy(calls, ({ server }) => server);
  const made = groupBy(calls, ({ client }) => client);
  const periods = groupBy(traffic.periods, ({ endpoint }) => endpoint);

  const members = everyone.map((parts): Member => {
    const own = endpoints.get(parts);
    const totals = (own ? taken : made).get(parts)?.map(({ total }) => total) ?? [];
    const recorded = unique([
      ...(own?.map(({ endpoint }) => endpoint.key) ?? []),
      ...totals.map(({ endpoint }) => endpoint),
    ]);
    const tests = parts.aliases.flatMap((alias) => seen.at('client-test', alias) ?? []);
    const clientTest = tests.sort((left, right) => right.run - left.run)[0] ?? null;
    const asClient = clientSides(parts, clientTest, own ? [] : totals, around);
    const component = componentOf(parts, {
      side: own ? serverSide(parts, own, around) : asClient(null),
      endpoints: own ?? [],
      clientTest,
      traffic: totals,
      trafficPeriods: recorded.flatMap((key) => periods.get(key) ?? []),
    });
    return { parts, component, asClient };
  });
  return {
    components: members.map(({ component }) => component),
    integrations: gatherIntegrations(members, calls, around),
    sources,
    wrappers: declarations.wrappers,
  };
}

/** Finds the components at the two ends of each sum of traffic. */
function placeCalls(
  totals: readonly TrafficTotal[],
  everyone: readonly Parts[],
  endpoints: Map<Parts, EndpointState[]>,
): Call[] {
  if (totals.length === 0) return [];
  const answering = new Map<string, Parts[]>();
  for (const parts of everyone) {
    const keys = endpoints.get(parts)?.map(({ endpoint }) => endpoint.key) ?? [];
    for (const key of unique([...parts.aliases, ...keys])) append(answering, key, parts);
  }
  return totals.flatMap((total) => {
    const servers =
      answering.get(total.endpoint) ??
      answering.get(endpointAlias({ url: total.url, command: null, machine: null })) ??
      [];
    const callers = answering.get(callerAlias(total.caller)) ?? [];
    return servers.flatMap((server) => {
      // One name may be registered in several environments.
      const client = callers.find(({ declared }) => declared.environment === server.declared.environment) ?? callers[0];
      return client ? [{ total, client, server }] : [];
    });
  });
}
