import type { Component, FeatureUse } from '../../model/estate.ts';
import { isFresh, latest } from '../../model/time.ts';
import type { Evidence, Feature } from '../../model/vocabulary.ts';
import { scanEvidence } from './finds.ts';
import { type Parts, serves } from './parts.ts';

type Behaviour = Pick<Component, 'endpoints' | 'clientTest' | 'traffic' | 'trafficPeriods'>;

/** Every sign of a deprecated or removed feature. One stays until a look at the same place finds it gone. */
export function featureUsesOf(parts: Parts, behaviour: Behaviour): FeatureUse[] {
  return [...inSource(parts), ...inConfigs(parts, behaviour), ...inTests(behaviour), ...inTraffic(behaviour)];
}

function inSource(parts: Parts): FeatureUse[] {
  const otherRole = serves(parts) ? 'client' : 'server';
  return parts.code.flatMap(({ scan, usages, unit }) =>
    usages
      // A use of the other role's belongs to the project's other component, where it has one.
      .filter(({ role }) => role !== otherRole || !unit.roles.includes(otherRole))
      .map((usage): FeatureUse => {
        const { feature, context } = usage;
        return {
          feature,
          context,
          from: context === 'config' ? 'config' : 'source',
          evidence: scanEvidence(scan, usage, usage.match),
        };
      }),
  );
}

function inConfigs(parts: Parts, { endpoints }: Behaviour): FeatureUse[] {
  const evidence = (serves(parts) ? parts.configs : [])
    .filter(({ entry }) => entry.enabled && entry.endpoint.transport === 'http+sse')
    .map(({ scan, entry }) => scanEvidence(scan, entry, `"${entry.name}" is set up for HTTP+SSE`));
  const [description] = parts.descriptions;
  if (description && parts.declared.transport === 'http+sse' && !endpoints.some(({ probe }) => probe)) {
    evidence.push({
      basis: 'declared',
      at: description.at,
      summary: `${description.by} entered its transport as HTTP+SSE`,
    });
  }
  return evidence.map((each) => ({ feature: 'http-sse', from: 'config', context: 'config', evidence: each }));
}

function inTests({ endpoints, clientTest }: Behaviour): FeatureUse[] {
  return [...endpoints.map(({ probe }) => probe), clientTest].flatMap(
    (seen) =>
      seen?.body.features.map(({ feature, detail }) =>
        live(feature, seen.kind === 'probe' ? 'probe' : 'test', {
          basis: 'tested',
          at: seen.lastAt,
          summary: detail,
          observation: seen.id,
        }),
      ) ?? [],
  );
}

/** Traffic shows a use gone only by a long enough silence inside the recorded period. */
function inTraffic({ traffic, trafficPeriods }: Behaviour): FeatureUse[] {
  return traffic.flatMap(({ endpoint, caller, url, features }) => {
    if (features.length === 0) return [];
    const recordedUntil = latest(trafficPeriods.filter((period) => period.endpoint === endpoint).map(({ to }) => to));
    const summary = `Seen in traffic from ${caller ?? 'an unidentified caller'}${url ? ` to ${url}` : ''}`;
    return features
      .filter(({ lastAt }) => isFresh(lastAt, recordedUntil ?? lastAt))
      .map(({ feature, lastAt }) => live(feature, 'traffic', { basis: 'observed', at: lastAt, summary }));
  });
}

function live(feature: Feature, from: FeatureUse['from'], evidence: Evidence): FeatureUse {
  return { feature, from, context: 'code', evidence };
}
