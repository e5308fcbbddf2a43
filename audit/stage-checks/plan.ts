import { type CaseId, caseIds, clientCases } from '../../knowledge/client-cases.ts';
import { workedIn } from './era.ts';
import { declaresTasks } from './flows.ts';
import { requestsIn, type Trial } from './runs.ts';
import { grantsIn } from './sign-in.ts';

/** The cases still to play. One that the client could not reach is left out, since every run costs a start of it. */
export function dueCases(trial: Trial): CaseId[] {
  return workedIn(trial.runs.dual) ? caseIds.filter((id) => !trial.runs[id] && isWorthPlaying(id, trial)) : [];
}

function isWorthPlaying(id: CaseId, { runs, transport }: Trial): boolean {
  const asks = (...methods: string[]): boolean => methods.some((method) => requestsIn(runs.dual, method).length > 0);
  if (id === 'sign-in') return transport === 'http';
  if (id === 'new-issuer-again') {
    const before = runs['new-issuer'];
    return grantsIn(before).length > 0 && !before?.turns.some(({ party }) => party === 'second issuer');
  }
  if (clientCases[id].signIn) return grantsIn(runs['sign-in']).length > 0;
  if (id === 'modern-only') return true;
  if (workedIn(runs.dual) !== 'modern') return false;
  if (id === 'input') return asks('tools/call', 'resources/read', 'prompts/get');
  if (id === 'cut-write') return asks('tools/call');
  if (id === 'drop-write') return asks('tools/call') && transport === 'http';
  if (id === 'tasks') return asks('tools/call') && declaresTasks(runs.dual);
  return id !== 'restart' || (transport === 'stdio' && asks('subscriptions/listen'));
}
