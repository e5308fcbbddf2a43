import { judgeClient } from '../../audit/stage-checks/judge-client.ts';
import type { Trial } from '../../audit/stage-checks/runs.ts';
import { caseIds } from '../../knowledge/client-cases.ts';
import type { ClientFindings } from '../../model/trial.ts';
import type { Exchange } from '../../model/wire.ts';
import { storableExchange } from '../../scanners/stage/storable.ts';
import type { Redactor } from '../../scanners/wire/record.ts';

export interface Judged {
  findings: ClientFindings;
  exchanges: Exchange[];
}

const longestName = 200;
const longestSentence = 1_500;
/** Of each case, beyond those that a finding rests on. */
const keptTurns = 30;

export function storableIdentity(identity: ClientFindings['identity'], redactor: Redactor): ClientFindings['identity'] {
  const name = (text: string): string => redactor.fact(text).trim().slice(0, longestName);
  return identity && { name: name(identity.name), version: name(identity.version) };
}

/** The findings and the exchanges behind them, fit to be shown and stored. */
export function judged(trial: Trial, redactor: Redactor): Judged {
  const findings = judgeClient(trial);
  const cited = new Set([
    ...findings.checks.flatMap(({ exchanges }) => exchanges),
    ...findings.credentialTrace.map(({ exchange }) => exchange),
  ]);
  const turns = caseIds.flatMap(
    (id) => trial.runs[id]?.turns.filter((turn, index) => index < keptTurns || cited.has(turn.id)) ?? [],
  );
  return {
    findings: {
      ...findings,
      identity: storableIdentity(findings.identity, redactor),
      checks: findings.checks.map((check) => ({
        ...check,
        detail: redactor.fact(check.detail).slice(0, longestSentence),
      })),
    },
    exchanges: turns.map((turn) => storableExchange(turn, redactor)),
  };
}
