import type { Finding } from '../../model/gate.ts';
import type { Cell } from '../../model/matrix.ts';
import { type Evidence, type Status, type Verdict, verdicts } from '../../model/vocabulary.ts';
import { counted, listed } from '../../model/wording.ts';
import { untested, weakestBasis } from './findings.ts';

export const statusOfVerdict = {
  breaks: 'fail',
  unknown: 'unknown',
  'at-risk': 'warn',
  works: 'pass',
} as const satisfies Record<Verdict, Status>;

const leads: Record<Verdict, [today: string, supposed: string]> = {
  breaks: ['Breaks', 'Would break'],
  unknown: ['Unknown', 'Would be unknown'],
  'at-risk': ['At risk', 'Would be at risk'],
  works: ['Works', 'Would work'],
};

const noPairings = untested(
  'No client of this server is known.',
  'Register its clients or import its traffic, or attest that it has none.',
);

/** An unknown pairing cannot be attested here: a person's word on it is the era that they enter for the client. */
export function pairingsFinding(cells: readonly Cell[], supposed: boolean): Finding {
  const verdict = verdicts.find((each) => cells.some((cell) => cell.verdict === each));
  if (!verdict) return noPairings;
  const worst = cells.filter((cell) => cell.verdict === verdict);
  const restsOn = verdict === 'at-risk' ? cells : worst;
  const clients = listed(worst.map(({ client }) => client));
  return {
    status: statusOfVerdict[verdict],
    basis: verdict === 'unknown' ? null : weakestBasis(restsOn),
    detail: `${leads[verdict][supposed ? 1 : 0]} with ${clients} (${worst.length} of ${counted(cells.length, 'pairing')}).`,
    next: worst[0]?.fix ? `${worst[0][worst[0].fix.side]}: ${worst[0].fix.change}` : null,
    evidence: restsOn.flatMap(({ basis, at, client, reason }): Evidence[] =>
      at ? [{ basis, at, summary: `${client}: ${reason}` }] : [],
    ),
    attestable: false,
  };
}
