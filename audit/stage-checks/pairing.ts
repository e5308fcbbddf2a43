import type { Outcome } from '../../model/recording.ts';
import type { Ending } from '../../model/stage.ts';
import type { PairingTestReport } from '../../model/trial.ts';

/** One request that was passed on to the real server. */
export interface Passage {
  method: string;
  era: 'modern' | 'legacy';
  revision: string | null;
  outcome: Outcome;
}

export type PairingVerdict = Pick<PairingTestReport, 'revision' | 'reason'> & {
  outcome: PairingTestReport['outcome'] | 'unknown';
};

const obstacles: Partial<Record<Outcome, string>> = {
  authorization: 'The server wants a credential that the client did not send, or refused the one it sent.',
  outage: 'The server could not be reached, or is throttling.',
  stream: 'A reply of the server was cut short.',
};

const isOpening = ({ method }: Passage): boolean => method === 'initialize' || method === 'server/discover';
const isRefused = ({ outcome }: Passage): boolean => outcome === 'negotiation' || outcome === 'rejected';
const unknown = (reason: string): PairingVerdict => ({ outcome: 'unknown', revision: null, reason });

/** Only a refusal breaks a pairing. A crash, a hang, an outage or a missing credential leaves it unknown. */
export function judgePairing(passages: readonly Passage[], ending: Ending, heldCalls: number): PairingVerdict {
  const last = passages.at(-1);
  if (!last && heldCalls > 0)
    return unknown('The client sent only tool calls, which were held back: allow one to test the pairing.');
  if (!last) return unknown(`The client never connected: it ${ending.words}.`);
  if (ending.kind !== 'finished' && ending.kind !== 'failed') return unknown(`The client ${ending.words}.`);
  const served = passages.findLast(({ outcome }) => outcome === 'served');
  const obstacle = passages.slice(served ? passages.indexOf(served) : 0).find(({ outcome }) => obstacles[outcome]);
  if (obstacle) return unknown(obstacles[obstacle.outcome] ?? '');
  // A refusal is made good only by the same method being served later, or by another opening.
  const refused = passages.findLast(
    (each, index) =>
      isRefused(each) &&
      !passages
        .slice(index)
        .some((later) => later.outcome === 'served' && (isOpening(each) || later.method === each.method)),
  );
  if (refused)
    return {
      outcome: 'breaks',
      revision: refused.revision,
      reason: `The server refused the client’s ${refused.era} ${refused.method}.`,
    };
  if (!served) return unknown('The server answered no request of the client with a result in the client’s era.');
  const unserved = isOpening(served) && !isOpening(last);
  if (unserved) return unknown(`The two connected, but the server did not serve ${last.method}.`);
  // A client may well fail on the answer to a call that was held back.
  if (ending.kind === 'failed' && heldCalls === 0)
    return unknown(`The client ${ending.words}, though the server had served its ${served.method}.`);
  const held = heldCalls > 0 ? ' Tool calls were held back.' : '';
  return {
    outcome: 'works',
    revision: served.revision,
    reason: `The server served the client under ${served.revision ?? `a ${served.era} revision`}.${held}`,
  };
}
