import type { Side } from '../../model/estate.ts';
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
    return byBehaviour(sinceReplaced(expected, parts), transport === 'stdio' ? null : test, traffic, now);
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
  const shown = tested ?? observedSide(traffic.filter(({ lastAt }) => stands(lastAt)));
  if (!shown) return expected;
  const evidence = [...shown.evidence, ...expected.evidence];
  const since = latest([shown.since, expected.since]);
  if (expected.era !== 'unknown' && agreesWith(expected, shown)) {
    return shown.era === 'unknown' ? expected : { ...expected, basis: shown.basis, evidence, since };
  }
  return { ...shown, transports: expected.transports, evidence, since };
}

function nothingKnown({ declared }: Parts): string {
  return declared.repository
    ? `No MCP client has been found in ${declared.repository}: run an audit, or test the client.`
    : 'Give it a repository, test it, or enter its era.';
}
