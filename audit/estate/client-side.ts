import type { Side } from '../../model/estate.ts';
import { groupBy } from '../../model/lists.ts';
import type { Seen } from '../../model/observation.ts';
import { isFresh, latest } from '../../model/time.ts';
import type { TrafficTotal } from '../../model/traffic.ts';
import type { Instant, Transport } from '../../model/vocabulary.ts';
import { type Parts, sinceReplaced } from './parts.ts';
import type { Surroundings } from './server-side.ts';
import { agreesWith, combinedSide, observedSide, scannedOrEntered, testedSide, unknownSide } from './sides.ts';

/** A client's side over a transport, or over all that it uses. */
export type ClientSides = (transport: Transport | null) => Side;

export function clientSides(
  parts: Parts,
  test: Seen<'client-test'> | null,
  traffic: TrafficTotal[],
  around: Surroundings,
): ClientSides {
  const { predictions, now } = around;
  let projects: ClientSides[] | undefined;
  const sides = new Map<Transport | null, Side>();
  const workOut: ClientSides = (transport) => {
    projects ??= parts.code.map((project) => predictions.fromCode(project, 'client'));
    const installs = parts.kind === 'host' ? parts.configs.filter(({ entry }) => !entry.bridged) : [];
    const found = [
      ...projects.map((sideOver) => sideOver(transport)),
      ...installs.map((config) => predictions.fromHost(config)),
    ];
    const entered = predictions.fromPerson(parts.declared, parts.descriptions[0], 'client', transport);
    const expected = scannedOrEntered(combinedSide(found, 'unknown'), entered, now) ?? unknownSide(nothingKnown(parts));
    return byBehaviour(sinceReplaced(expected, parts), madeOver(test, transport), traffic, now);
  };
  return (transport) => {
    const side = sides.get(transport) ?? workOut(transport);
    sides.set(transport, side);
    return side;
  };
}

/** Behaviour outranks a prediction, until the client changes or the evidence goes stale. */
export function byBehaviour(
  expected: Side,
  test: Seen<'client-test'> | null,
  traffic: readonly TrafficTotal[],
  now: Instant,
): Side {
  const stands = (at: Instant): boolean => isFresh(at, now) && at >= (expected.since ?? '');
  const tested = test && test.body.era !== 'unknown' && stands(test.lastAt) ? testedSide(test) : null;
  // An old version on legacy and a new one on modern do not add up to one that speaks both.
  const versions = groupBy(
    traffic.filter(({ lastAt }) => stands(lastAt)),
    ({ callerVersion }) => callerVersion,
  );
  const shown =
    tested ??
    combinedSide(
      [...versions.values()].flatMap((calls) => observedSide(calls) ?? []),
      'unknown',
    );
  if (!shown) return expected;
  const evidence = [...shown.evidence, ...expected.evidence];
  const since = latest([shown.since, expected.since]);
  if (expected.era !== 'unknown' && agreesWith(expected, shown)) {
    return shown.era === 'unknown' ? expected : { ...expected, basis: shown.basis, evidence, since };
  }
  return { ...shown, transports: expected.transports, evidence, since };
}

/** Clients opt in for HTTP and for stdio apart, so a test of one says nothing of the other. */
export function madeOver(test: Seen<'client-test'> | null, transport: Transport | null): Seen<'client-test'> | null {
  return transport === null || (transport === 'stdio') === (test?.body.transport === 'stdio') ? test : null;
}

function nothingKnown({ declared }: Parts): string {
  return declared.repository
    ? `No MCP client has been found in ${declared.repository}: run an audit, or test the client.`
    : 'Give it a repository, test it, or enter its era.';
}
