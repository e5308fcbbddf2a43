import { legacyCases } from '../../knowledge/client-cases.ts';
import { resultOf } from '../../model/reply.ts';
import type { Run } from '../../model/stage.ts';
import type { Era } from '../../model/vocabulary.ts';
import { endedWell, isModern, isOpening, requestsIn, type Trial, workIn } from './runs.ts';

export interface ClientEra {
  era: Era;
  reason: string;
}

/** The era in which the client did its work, where it ended well. One that only connects counts by its last opening. */
export function workedIn(run: Run | undefined): 'modern' | 'legacy' | undefined {
  if (!run || !endedWell(run)) return undefined;
  const opened = run.ending.kind === 'finished' ? requestsIn(run).filter(resultOf) : [];
  const accepted = run.turns.findLast(({ facts }) => facts?.method === 'notifications/initialized');
  return (workIn(run).at(-1) ?? accepted ?? opened.at(-1))?.facts?.era;
}

/** It opened as it does in the control. A host that kept its old connection has not tried this server. */
export function hasOpened({ runs }: Trial, run: Run | undefined): run is Run {
  if (!run || run.ending.kind === 'killed') return false;
  const [usual] = runs.dual.turns.filter(({ facts }) => facts);
  if (run.ending.kind !== 'left' || !usual || !isOpening(usual)) return run.turns.some(({ facts }) => facts);
  return requestsIn(run).some(isOpening);
}

function whyNotJudged(control: Run): string {
  const { ending, turns } = control;
  const last = requestsIn(control).at(-1);
  const strayed = turns.length > 0 ? ' It reached the address, but sent no MCP request there.' : '';
  if (ending.kind === 'left')
    return last ? 'The client has connected, and asked for nothing yet.' : `The client has not connected.${strayed}`;
  if (!last) return `The client never connected: it ${ending.words}.${strayed}`;
  const method = /^[\w/]{1,60}$/.test(last.facts?.method ?? '') ? last.facts?.method : 'request';
  return `The client ${ending.words}, against a server with nothing amiss. Its last request was a ${last.facts?.era} ${method}.`;
}

export function eraOfClient(trial: Trial): ClientEra {
  const { runs } = trial;
  const first = workedIn(runs.dual);
  if (!first) return { era: 'unknown', reason: whyNotJudged(runs.dual) };
  return first === 'modern' ? eraOfModernOpener(trial) : eraOfLegacyOpener(trial);
}

function eraOfLegacyOpener(trial: Trial): ClientEra {
  const run = trial.runs['modern-only'];
  if (!hasOpened(trial, run))
    return { era: 'unknown', reason: 'It speaks a legacy revision, and has not tried a modern-only server.' };
  if (workedIn(run) === 'modern')
    return { era: 'dual', reason: 'It prefers initialize, and speaks 2026-07-28 where that is refused.' };
  return requestsIn(run).some(isModern)
    ? { era: 'legacy', reason: 'It sends a modern request, but works only after initialize.' }
    : { era: 'legacy', reason: 'It opens with initialize, and cannot use a modern-only server.' };
}

function eraOfModernOpener(trial: Trial): ClientEra {
  const tried = legacyCases.map((id) => trial.runs[id]).filter((run) => hasOpened(trial, run));
  const working = tried.filter((run) => workedIn(run) === 'legacy');
  if (working.length > 0) {
    const which = tried.some((run) => !working.includes(run) && run.ending.kind === 'failed')
      ? 'some legacy servers, though not all'
      : 'a legacy server';
    return { era: 'dual', reason: `It speaks 2026-07-28, and falls back to initialize on ${which}.` };
  }
  if (!hasOpened(trial, trial.runs.legacy))
    return { era: 'unknown', reason: 'It speaks 2026-07-28, and has not tried a legacy server.' };
  return tried.some((run) => requestsIn(run, 'initialize').length > 0)
    ? { era: 'modern', reason: 'It speaks 2026-07-28. It sends initialize to a legacy server, but then fails.' }
    : { era: 'modern', reason: 'It speaks 2026-07-28, and does not fall back on a legacy server.' };
}
