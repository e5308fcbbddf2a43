import type { Endpoint } from '../../model/endpoint.ts';
import type { EndpointOrigin, EndpointState, Side } from '../../model/estate.ts';
import { groupBy } from '../../model/lists.ts';
import { isFresh } from '../../model/time.ts';
import type { Instant, Transport } from '../../model/vocabulary.ts';
import type { CodeFind, ConfigFind } from './finds.ts';
import { type Parts, sinceReplaced } from './parts.ts';
import type { Predictions } from './predictions.ts';
import { combinedSide, mostTelling, probedSide, scannedOrEntered, unknownSide, unlessStale } from './sides.ts';
import { type ObservationIndex, unlessOvertaken } from './sources.ts';

export interface Surroundings {
  now: Instant;
  seen: ObservationIndex;
  predictions: Predictions;
}

interface Mention {
  endpoint: Endpoint;
  origin: EndpointOrigin;
  config?: ConfigFind;
}

/** Those that people entered come first. */
export function endpointsOf(parts: Parts, around: Surroundings): EndpointState[] {
  const { now, seen } = around;
  return [...groupBy(mentionsOf(parts), ({ endpoint }) => endpoint.key)].map(([key, mentions]) => {
    const { endpoint } = mentions[0] as Mention;
    const probe = seen.at('probe', key);
    const gap = unlessOvertaken(seen.at('probe-gap', key), probe);
    const attempt = gap ?? probe;
    const side = attempt
      ? unlessStale(probedSide(attempt), now, 'run an audit')
      : predictedSide(
          parts,
          endpoint.transport,
          mentions.flatMap(({ config }) => config ?? []),
          around,
        );
    const current = !gap && probe !== null && isFresh(probe.lastAt, now);
    return {
      endpoint,
      origins: mentions.map(({ origin }) => origin),
      probe,
      gap,
      current,
      verify: seen.at('verify', key),
      side: sinceReplaced(side, parts),
    };
  });
}

export function serverSide(parts: Parts, endpoints: readonly EndpointState[], around: Surroundings): Side {
  const sides = endpoints.map(({ side }) => side);
  const examined = sides.filter(({ basis }) => basis !== null);
  return (
    combinedSide(examined, 'mixed') ?? sides[0] ?? predictedSide(parts, parts.declared.transport ?? null, [], around)
  );
}

function mentionsOf({ id, descriptions, declared, configs, finds }: Parts): Mention[] {
  const entered = descriptions.flatMap(({ fields: { endpoint }, endpointFile }): Mention[] =>
    endpoint && declared.endpoint ? [{ endpoint, origin: { from: 'entered', component: id, file: endpointFile } }] : [],
  );
  const configured = configs
    .filter(({ entry }) => entry.enabled)
    .map((config): Mention => {
      const { entry, scan } = config;
      return { endpoint: entry.endpoint, origin: { from: 'config', source: scan.body.source, entry }, config };
    });
  const observed = finds.flatMap(({ endpoint }): Mention[] =>
    endpoint ? [{ endpoint, origin: { from: 'traffic' } }] : [],
  );
  return [...entered, ...configured, ...observed];
}

function predictedSide(
  parts: Parts,
  transport: Transport | null,
  configs: ConfigFind[],
  { predictions, now }: Surroundings,
): Side {
  const code = parts.code.filter((project) => configs.every((config) => canBeRunBy(project, config)));
  const candidates = [
    combinedSide(
      code.map((project) => predictions.fromCode(project, 'server')(transport)),
      'unknown',
    ),
    combinedSide(
      configs.flatMap((config) => predictions.fromLauncher(config) ?? []),
      'unknown',
    ),
  ].filter((side) => side !== null);
  const entered = predictions.fromPerson(parts.declared, parts.descriptions[0], 'server', transport);
  const side = scannedOrEntered(mostTelling(candidates), entered, now);
  const reason =
    transport && (parts.declared.endpoint || configs.length > 0 || parts.finds.length > 0)
      ? 'It has not been probed: approve it and run an audit.'
      : 'Give it a URL or a repository, or enter its era.';
  const found = side ?? unknownSide(reason);
  return transport && transport !== 'http (unspecified)' ? { ...found, transports: [transport] } : found;
}

/** A launcher fetches a release, which is the repository's code only where the versions are the same. */
function canBeRunBy({ unit }: CodeFind, { entry }: ConfigFind): boolean {
  return (
    entry.bridged || entry.package === null || (entry.version !== null && entry.version === unit.published?.version)
  );
}
