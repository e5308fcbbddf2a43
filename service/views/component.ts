import { describeSdk } from '../../audit/profiles/sdk.ts';
import { tally } from '../../audit/summary.ts';
import { featureInfo } from '../../knowledge/features.ts';
import type { FeatureInfo } from '../../model/deprecation.ts';
import type { Endpoint } from '../../model/endpoint.ts';
import type { Component, EndpointState, FeatureUse, SeenSdk, Side } from '../../model/estate.ts';
import { groupBy } from '../../model/lists.ts';
import type { AuditResult } from '../../model/result.ts';
import { type Feature, type Instant, type Status, statuses, type Verdict, verdicts } from '../../model/vocabulary.ts';
import { type ComponentRow, componentRow } from './components.ts';
import { componentAt } from './estate-index.ts';

export interface EndpointView {
  endpoint: Endpoint;
  side: Side;
  current: boolean;
  probe: { observation: number; at: Instant; quick: boolean; checks: Record<Status, number> } | null;
  gap: { observation: number; at: Instant; reason: string } | null;
}

type Heavy = 'sdks' | 'endpoints' | 'featureUses' | 'clientTest' | 'traffic' | 'trafficPeriods';

export interface ComponentView extends Omit<Component, Heavy> {
  row: ComponentRow;
  verdicts: Record<Verdict, number>;
  deprecations: number;
  gate: { id: string; open: boolean; met: number; criteria: number } | null;
  sdks: (SeenSdk & { speaks: string })[];
  endpoints: EndpointView[];
  features: (FeatureInfo & { feature: Feature; uses: FeatureUse[] })[];
  /** The servers that a person said it uses. */
  entered: { alias: string; name: string }[];
}

function endpointView({ endpoint, side, current, probe, gap }: EndpointState): EndpointView {
  return {
    endpoint,
    side,
    current,
    probe: probe && {
      observation: probe.id,
      at: probe.lastAt,
      quick: probe.body.quick,
      checks: tally(statuses, probe.body.checks, ({ status }) => status),
    },
    gap: gap && { observation: gap.id, at: gap.lastAt, reason: gap.body.reason },
  };
}

export function viewComponent(result: AuditResult, id: string): ComponentView {
  const component = componentAt(result, id);
  const {
    sdks,
    endpoints,
    featureUses,
    clientTest: _test,
    traffic: _traffic,
    trafficPeriods: _periods,
    ...rest
  } = component;
  const cells = result.cells.filter(({ clientId, serverId }) => clientId === component.id || serverId === component.id);
  const gate = result.gates.find(({ subjectId }) => subjectId === component.id);
  const uses = new Set(component.declared.uses);
  const names = new Map(
    result.components.flatMap(({ aliases, name }) =>
      aliases.filter((each) => uses.has(each)).map((each) => [each, name]),
    ),
  );
  return {
    ...rest,
    row: componentRow(result, component),
    verdicts: tally(verdicts, cells, ({ verdict }) => verdict),
    deprecations: result.deprecations.filter(({ componentId }) => componentId === component.id).length,
    gate: gate
      ? {
          id: gate.id,
          open: gate.open,
          met: gate.criteria.filter(({ met }) => met).length,
          criteria: gate.criteria.length,
        }
      : null,
    sdks: sdks.map((sdk) => ({ ...sdk, speaks: describeSdk(sdk).summary })),
    endpoints: endpoints.map(endpointView),
    features: Array.from(
      groupBy(featureUses, ({ feature }) => feature),
      ([feature, uses]) => ({ ...featureInfo[feature], feature, uses }),
    ),
    entered: [...uses].map((alias) => ({ alias, name: names.get(alias) ?? alias })),
  };
}
